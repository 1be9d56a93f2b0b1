"""What a gate rests on, and what is none of its business."""

import asyncio

import pytest

from fleettui.analysis.gate.request import GateRequest
from fleettui.cli.gate import wait_at_gate
from tests.management.conftest import definition
from tests.management.shop import OF_RELEASE, RELEASES, SETTINGS, assert_ends, shop, web
from tests.support.gating import monitor_of
from tests.support.sveltos import (
    Rollout,
    check,
    listed,
    provisioned,
    resource,
    sveltos_cluster,
    validation,
)
from tests.support.waiting import eventually

CHART = Rollout("shop", "edge", RELEASES)


@pytest.mark.parametrize(
    "selector", [{"group": "apps", "version": "v2", "kind": "Deployment"}, {"kind": "Secret"}]
)
async def test_what_only_one_rule_needs_blocks_only_if_that_rule_does(world, selector):
    world.deploy(web(OF_RELEASE))
    world.edge.fail("secrets", 403)
    world.record(*provisioned(CHART), validation("odd", "true", resourceSelector=selector))
    assert_ends(await world.gate("shop"), 0)
    assert_ends(await world.gate(exclude=("odd",), managed_only=True), 0)
    assert_ends(await world.gate("shop", include=("odd",)), 3, selector["kind"])
    assert_ends(await world.gate(managed_only=True), 3, selector["kind"])


async def test_what_only_another_profile_needs_does_not_block(world):
    world.deploy(web(OF_RELEASE))
    world.edge.fail("secrets", 403)
    key, checks = (
        listed(resource("v1", "Secret", "key", "shop")),
        [check("new", "Resources", kind="StatefulSet", version="v2")],
    )
    world.record(*provisioned(CHART, Rollout("keys", "edge", (), [key], validateHealths=checks)))
    assert_ends(await world.gate("shop"), 0)
    for profile in ("keys", ""):
        assert_ends(await world.gate(profile), 3, "forbidden: Secret")


async def test_narrowing_does_not_excuse_a_check_that_it_leaves_whole(healthy):
    wanted = check("db", "Resources", kind="StatefulSet", namespace="shop")
    healthy.record(shop(validateHealths=[wanted]).profile())
    assert_ends(await healthy.gate("shop", namespaces=("shop",)), 1, "no StatefulSet matches")
    assert_ends(await healthy.gate("shop", kinds=("sts", "cm")), 1, "no StatefulSet matches")
    assert_ends(await healthy.gate("shop", selector="app=web"), 0, "not evaluated")
    healthy.record(shop(validateHealths=[wanted | {"namespace": ""}]).profile())
    assert_ends(await healthy.gate("shop", namespaces=("shop",)), 0, "not evaluated")


async def test_narrowing_does_not_excuse_a_release_that_is_gone(world):
    world.deploy(SETTINGS)
    world.record(*provisioned(shop(SETTINGS, releases=RELEASES)))
    assert_ends(await world.gate("shop", namespaces=("shop",)), 3, "no object of Helm release")


async def test_one_cluster_does_not_pass_for_another_on_which_nothing_matches(world):
    world.deploy(web(OF_RELEASE))
    at_home = Rollout("shop", "hub", RELEASES)
    world.record(sveltos_cluster("hub"), *provisioned(CHART), *provisioned(at_home))
    assert_ends(await world.gate("shop", kinds=("deploy",)), 3, "hub: nothing matched")


@pytest.mark.parametrize("options", [{"managed_only": True}, {"namespaces": ("shop", "fleet")}])
async def test_a_profile_that_failed_to_deploy_holds_a_gate_on_all_of_them(healthy, options):
    broken = Rollout("broken", "edge", RELEASES)
    healthy.record(broken.profile(), broken.summary("Failed", failureMessage="no such chart"))
    assert_ends(await healthy.gate(**options), 1, "no such chart")


async def test_a_profile_named_in_full_needs_no_sight_of_the_other_kind(healthy):
    healthy.hub.fail("profiles", 403)
    assert_ends(await healthy.gate("ClusterProfile/shop"), 0)
    assert_ends(await healthy.gate("shop"), 3, "forbidden: Profile")


async def test_a_kind_that_arrives_with_the_release_is_read_before_the_gate_passes(world, capsys):
    world.deploy(web(OF_RELEASE))
    world.record(*provisioned(CHART), CHART.summary("Provisioning"))
    broken = {"conditions": [{"type": "Ready", "status": "False", "message": "no licence"}]}
    crd = definition("acme.test/v1", "Widget", "widgets", "Namespaced")
    crd["spec"]["versions"][0]["subresources"] = {"status": {}}
    widget = resource("acme.test/v1", "Widget", "w", "shop", {"annotations": OF_RELEASE})

    def has_said(text):
        return text in capsys.readouterr().err

    with monitor_of(world.kubeconfig) as monitor:
        waiting = asyncio.create_task(wait_at_gate(monitor, GateRequest("shop"), 60, 0))
        await eventually(lambda: has_said("is Provisioning"))
        world.deploy(crd, widget | {"status": broken})
        world.record(CHART.summary())
        await eventually(lambda: waiting.done() or has_said("no licence"))
        assert not waiting.done()
        world.edge.delete(widget)
        assert await waiting == 0
