"""Splitting a fleet, and seeing all of it again through the reports."""

import contextlib
from collections import Counter

import pytest

from fleettui.model.errors import InputError
from fleettui.store.shards import Shard
from tests.support import objects
from tests.support.command import entry, report
from tests.support.control_plane import write_kubeconfig
from tests.support.exporter import PATIENCE, Exporter
from tests.support.reports import called, member, member_secret, published, state, writes
from tests.support.terminal import Terminal

NAMES = [f"cluster-{number}" for number in range(2000)]


def owners(count):
    found = {name: [i for i in range(count) if Shard(i, count).owns(name)] for name in NAMES}
    assert {len(indexes) for indexes in found.values()} == {1}
    return {name: indexes[0] for name, indexes in found.items()}


@pytest.mark.parametrize("count", [1, 3, 7])
def test_a_further_shard_takes_an_even_share_and_nothing_else_moves(count):
    before, after = owners(count), owners(count + 1)
    assert {after[name] for name in NAMES if after[name] != before[name]} == {count}
    for share in Counter(after.values()).values():
        assert share == pytest.approx(len(NAMES) / (count + 1), rel=0.2)


def test_the_index_may_be_the_ordinal_of_a_pod():
    assert Shard.parse("auto/12", "fleet-1-tui-11.fleettui.svc") == Shard(11, 12)
    assert Shard.parse("0/3", "fleettui-2") == Shard(0, 3)


@pytest.mark.parametrize(
    ("text", "hostname", "said"),
    [
        ("3/3", "", "they go from 0 to 2"),
        ("auto/2", "fleettui-2", "there is no shard 2"),
        ("auto/2", "laptop", "does not end in an ordinal"),
        *((text, "", "write it like 0/3") for text in ("1", "0/0", "-1/2", "a/b", "0/99999")),
    ],
)
def test_a_bad_share_is_refused(text, hostname, said):
    with pytest.raises(InputError, match=said):
        Shard.parse(text, hostname)


@pytest.mark.timeout(400)
def test_three_shards_cover_each_cluster_once_and_a_killed_one_goes_stale(
    hub, east, west, tmp_path
):
    fleet = hub.namespace("fleet")
    namespace = west.namespace(east.namespace())
    east.apply(objects.pod("web", namespace))
    west.apply(objects.pod("web", namespace, objects.crashing(exit_code=3)))
    # Each shard gets a cluster that has a context, and one that has only its Secret.
    by_context = [next(n for n in NAMES if Shard(i, 3).owns(n)) for i in range(3)]
    by_secret = [next(n for n in NAMES[100:] if Shard(i, 3).owns(f"{fleet}/{n}")) for i in range(3)]
    for name in by_secret:
        hub.apply(member_secret(name, fleet, west))
    for name in by_context + by_secret:
        hub.apply(member(name, fleet))
    hub.apply(
        {
            "apiVersion": "fleettui.io/v1alpha1",
            "kind": "GlobalHealthValidation",
            "metadata": {"name": "on-a-node"},
            "spec": {
                "resourceSelector": {"group": "", "version": "v1", "kind": "Pod"},
                "namespace": namespace,
                "script": 'return {healthy = false, status = "Suspended", message = "by the hub"}',
            },
        }
    )
    kubeconfig = write_kubeconfig(tmp_path / "config", hub, *(called(n, east) for n in by_context))
    access = ["--kubeconfig", kubeconfig, "--use-cluster-secrets"]
    options = [*access, "-n", namespace, "--publish-reports", "--report-heartbeat=1s"]

    with contextlib.ExitStack() as stack:
        shards = [
            stack.enter_context(
                Exporter(*options, "--shard=auto/3", env={"HOSTNAME": f"fleettui-{index}"})
            )
            for index in range(3)
        ]
        shares = [
            {by_context[i], f"{fleet}/{by_secret[i]}"}
            | ({"hub"} if Shard(i, 3).owns("hub") else set())
            for i in range(3)
        ]
        for shard, share in zip(shards, shares, strict=True):
            exported = {sample.labels.get("cluster") for sample in shard.ready().samples()}
            assert exported - {None} == share
        shards[0].until(lambda: [state(r) for r in published(hub).values()] == ["Live"] * 7)

        seen = report(*access, "--from-reports")
        assert seen.keys() == {"hub", *by_context, *by_secret}
        for name in by_context:
            assert entry(seen[name], "Pod", "web")["message"] == "by the hub"
        for name in by_secret:
            assert entry(seen[name], "Pod", "web")["status"] == "Degraded"

        victim = next(i for i in range(3) if "hub" not in shares[i])
        with Terminal(*access, "--from-reports", size=(160, 45)) as screen:
            screen.sees_row("Degraded", f"pod {namespace}/web", "+2", timeout=PATIENCE)
            screen.press("enter")
            # Conditions are in no report, so these came through the cluster's Secret.
            screen.sees("Ready=False", timeout=PATIENCE)
            screen.press("escape")
            shards[victim].kill()
            for name in shares[victim]:
                screen.sees_row("Stale", f"cluster {name}", "no report since", timeout=PATIENCE)

        seen = report(*access, "--from-reports", code=3)
        stale = {name for name, item in seen.items() if state(item) != "Live"}
        assert stale == {by_context[victim], by_secret[victim]}
        summary = seen[by_secret[victim]]["status"]["summary"]
        assert summary["unknownResources"] == summary["totalResources"] == 1

        # A cluster that leaves loses its report, but only at the hands of its own shard.
        survivor = (victim + 1) % 3
        before = len(writes(hub))
        hub.delete(member(by_secret[victim], fleet))
        hub.delete(member(by_secret[survivor], fleet))
        shards[survivor].until(lambda: f"sveltos--{by_secret[survivor]}" not in published(hub))
        assert f"sveltos--{by_secret[victim]}" in published(hub)
        assert [name for verb, _, name in writes(hub)[before:] if verb == "delete"] == [
            f"sveltos--{by_secret[survivor]}"
        ]
    assert {resource for _, resource, _ in writes(hub)} == {"resourcehealthreports"}
