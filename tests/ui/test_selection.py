"""A table that is kept in order change by change equals one that is sorted afresh."""

import random

import pytest

from fleettui.model.clusters import ClusterIdentity, ConnectionState
from fleettui.model.objects import GroupVersionKind
from fleettui.model.verdict import Judgement, Status, Verdict
from fleettui.query.columns import resource_columns
from fleettui.query.filters import Filter
from fleettui.query.selection import Criteria, Selection
from fleettui.store.cluster import ClusterInfo
from fleettui.store.coverage import Coverage
from fleettui.store.fleet import Fleet, Membership
from fleettui.store.writer import FleetWriter
from tests.support import objects


def change(store, rng):
    writer = store.clusters[rng.choice("ab")]
    cluster = writer.cluster
    name = rng.choice(["shop", "data"]), f"p{rng.randrange(8)}"
    kind = rng.choice(
        [GroupVersionKind("", "v1", "Pod"), GroupVersionKind("apps", "v1", "Deployment")]
    )
    known, roll = cluster.relations.find(kind.group_kind, *name), rng.random()
    verdict = Verdict(rng.choice(list(Status)), rng.choice("xyz"), "rule")
    if known and roll < 0.2:
        writer.remove(known, 0)
    elif known and roll < 0.4:
        writer.set_derived(known, rng.choice([verdict, None]), 0)
    elif roll > 0.97:
        writer.set_coverage(Coverage(state=ConnectionState.STALE), 1)
    else:
        status = rng.choice([objects.running, objects.crashing])()
        pod = objects.pod(name[1], name[0], status, {"tier": rng.choice("fb")})
        pod["metadata"]["creationTimestamp"] = objects.ago(rng.randrange(3) * 86400)
        writer.upsert(kind, name, pod, b"body", Judgement([verdict] * (roll < 0.9)), 0)


@pytest.mark.parametrize("seed", range(22))
def test_every_column_in_both_directions(seed):
    rng, fleet = random.Random(seed), Fleet()
    store, info = FleetWriter(fleet), ClusterInfo(ClusterIdentity.of_context("any"))
    store.set_membership(Membership(clusters=dict.fromkeys("ab", info)), 0)
    columns = resource_columns(fleet)
    text = rng.choice(["", "tier=f", "!status:healthy", "x"])
    criteria = Criteria(Filter.parse(text), columns[seed % len(columns)], seed >= len(columns))
    kept, longest = Selection(fleet), 0
    for _ in range(60):
        for _ in range(rng.randrange(5)):
            change(store, rng)
        afresh = Selection(fleet)
        for selection in (kept, afresh):
            selection.update(criteria)
        assert kept.records == afresh.records
        assert [kept.index(record) for record in kept.records] == list(range(len(kept.records)))
        longest = max(longest, len(kept.records))
    assert longest > 5
