"""Ways in which a gate could pass that it should not, on simulated clusters."""

import asyncio

import pytest

from fleettui.analysis.gate.request import GateRequest
from fleettui.cli.gate import wait_at_gate
from fleettui.kube.timing import Timing
from fleettui.model.errors import InputError
from tests.management.shop import OF_RELEASE, SETTINGS, assert_ends, shop, web
from tests.support import objects
from tests.support.gating import monitor_of
from tests.support.sveltos import (
    APPLY,
    EXCLUDE,
    INCLUDE,
    Rollout,
    check,
    listed,
    provisioned,
    resource,
    sveltos_cluster,
    validation,
)
from tests.support.waiting import eventually

OF_PROFILE = {
    "projectsveltos.io/owner-kind": "ClusterProfile",
    "projectsveltos.io/owner-name": "shop",
}
TWO_REPLICAS = "resource.spec.replicas >= 2"


async def test_objects_without_a_verdict_count_when_they_exist(healthy):
    assert_ends(await healthy.gate("shop", kinds=("cm",)), 0, "1 object")
    assert_ends(await healthy.gate(managed_only=True), 0, "2 objects")


async def test_the_management_cluster_may_be_one_of_several_contexts(healthy):
    assert_ends(await healthy.gate("shop", management="hub", all_contexts=True), 0)
    with pytest.raises(InputError, match="--management"):
        await healthy.gate("shop", all_contexts=True)


async def test_nothing_matched_is_not_a_pass(healthy):
    healthy.record(Rollout("idle", "edge").profile())
    assert_ends(await healthy.gate("shpo"), 3, "there is no profile shpo", "shop")
    assert_ends(await healthy.gate("idle"), 3, "matches no cluster")
    assert_ends(await healthy.gate("shop", namespaces=("other",)), 3, "nothing matched")
    assert_ends(await healthy.gate(selector="app=none"), 3, "nothing matched")
    assert_ends(await healthy.gate("shop", management="edge"), 3, "edge has no Sveltos profiles")


async def test_a_missing_object_holds_only_a_gate_that_has_it_in_scope(healthy):
    healthy.edge.delete(SETTINGS)
    node = objects.node("gone")
    healthy.record(*provisioned(shop(web(), SETTINGS, node)))
    assert_ends(await healthy.gate("shop"), 1, "cm shop/settings is Missing", "gone is Missing")
    assert_ends(await healthy.gate(kinds=("cm",)), 1, "cm shop/settings is Missing")
    assert_ends(await healthy.gate("shop", kinds=("deploy",)), 0)
    assert_ends(await healthy.gate("shop", selector="app=web"), 0)
    healthy.deploy(SETTINGS)
    assert_ends(await healthy.gate("shop", namespaces=("shop",)), 0)


@pytest.mark.parametrize(
    ("cluster", "plural", "code"),
    [
        ("edge", "configmaps", 3),
        ("edge", "pods", 3),
        ("edge", "cronjobs", 0),
        ("hub", "clusterconfigurations", 3),
        ("hub", "sveltosclusters", 3),
        ("hub", "clusters", 0),
        ("hub", "globalhealthvalidations", 0),
    ],
)
async def test_a_forbidden_kind_matters_if_the_profile_rests_on_it(healthy, cluster, plural, code):
    getattr(healthy, cluster).fail(plural, 403)
    outcome = await healthy.gate("shop")
    assert_ends(outcome, code, f"{cluster}: forbidden" if code else "passed")
    assert "Missing" not in outcome.text


async def test_rules_that_would_block_must_be_readable_and_load(healthy):
    healthy.record(validation("broken", "1 +"))
    assert_ends(await healthy.gate("shop"), 0)
    healthy.record(shop(web()).profile({APPLY: "true"}))
    assert_ends(await healthy.gate("shop"), 3, "rule broken does not load")
    healthy.hub.fail("globalhealthvalidations", 403)
    assert_ends(await healthy.gate("shop"), 3, "forbidden: GlobalHealthValidation")


async def test_a_blocking_rule_that_can_never_run_is_pointed_out(healthy):
    healthy.record(validation("typo", "false", resourceSelector={"kind": "Deployment"}))
    assert_ends(await healthy.gate("shop", include=("typo",)), 0, "rule typo checks nothing")


async def test_a_deployed_kind_that_is_not_served_is_named(healthy):
    healthy.record(*provisioned(shop(web(), resource("acme.test/v1", "Widget", "w", "shop"))))
    for profile in ("shop", ""):
        assert_ends(await healthy.gate(profile), 3, "edge does not serve Widget")


async def test_a_cluster_that_cannot_be_reached_is_named(healthy):
    far = Rollout("shop", "far", resources=[listed(web())])
    healthy.record(far.summary())
    assert_ends(await healthy.gate("shop"), 3, "fleet/far is not in the inventory")
    healthy.record(sveltos_cluster("far"))
    assert_ends(await healthy.gate("shop"), 3, "fleet/far is Unreachable", "--use-cluster-secrets")


async def test_a_release_must_have_left_an_object(world):
    world.deploy(SETTINGS, web())
    world.record(*provisioned(shop(SETTINGS, releases=[("shop", "web")])))
    assert_ends(await world.gate("shop"), 3, "no object of Helm release shop/web")
    world.deploy(web(OF_RELEASE))
    assert_ends(await world.gate("shop"), 0, "2 objects")


async def test_without_a_list_the_marks_and_the_deployed_kinds_tell(world):
    kinds = [{"deployedGroupVersionKind": ["ServiceAccount.v1.", "Deployment.v1.apps"]}]
    account = resource("v1", "ServiceAccount", "web", "shop", {"annotations": OF_PROFILE})
    world.deploy(account, web(OF_PROFILE))
    world.record(shop().profile(), shop().summary(status={"deployedGVKs": kinds}))
    assert_ends(await world.gate("shop"), 0, "2 objects", "a deletion would go unnoticed")
    world.edge.fail("deployments", 403)
    assert_ends(await world.gate("shop"), 3, "forbidden: Deployment")


async def test_a_half_filled_configuration_affects_only_its_own_profile(healthy):
    torn = Rollout("torn", "edge", resources=[{"kind": "Deployment"}])
    healthy.record(*provisioned(shop(web()), torn))
    assert_ends(await healthy.gate("torn"), 3, "a resource with no kind or name")
    assert_ends(await healthy.gate("shop"), 0)


async def test_an_object_that_two_profiles_list_holds_both(world):
    world.deploy(web(ready=0), SETTINGS)
    other = Rollout("zoo", "edge", resources=[listed(web())])
    world.record(*provisioned(shop(web(), SETTINGS), other))
    for profile in ("shop", "zoo"):
        assert_ends(await world.gate(profile), 1, "deploy shop/web")


@pytest.mark.parametrize(
    ("written", "state"),
    [
        (shop().summary("Failed", failureMessage="no such chart"), "Failed, not Provisioned: no s"),
        (shop().summary(status={"failureMessage": "no access"}), "Failed"),
        (shop().summary(None), "Pending"),
        (shop(releases=[("shop", "added")]).profile(), "Provisioning"),
        (shop().profile() | {"spec": {"policyRefs": [{"name": "edited"}]}}, "Provisioning"),
        (shop(syncMode="DryRun").profile(), "DryRun"),
    ],
)
async def test_healthy_objects_do_not_pass_before_sveltos_has_finished(healthy, written, state):
    healthy.record(written)
    assert_ends(await healthy.gate("shop"), 1, f"ClusterProfile/shop is {state}")


@pytest.mark.parametrize(
    ("fields", "code", "text"),
    [
        ({"evaluateCEL": [{"name": "two", "rule": TWO_REPLICAS}]}, 1, "two is false"),
        ({"script": "function evaluate() return {message = 'nope'} end"}, 1, "nope"),
        ({"script": "function ("}, 1, "check own"),
        ({"labelFilters": [{"key": "app", "operation": "Equal", "value": "web"}]}, 0, "passed"),
        ({"labelFilters": [{"key": "app", "operation": "DoesNotHave"}]}, 1, "no Deployment match"),
        ({"jobCheck": {"name": "smoke"}}, 0, "not evaluated: it runs a Job"),
        ({"metricQueries": [{"name": "up"}]}, 0, "not evaluated: it queries metrics"),
    ],
)
async def test_a_profiles_own_checks(healthy, fields, code, text):
    healthy.record(shop(validateHealths=[check("own", "Resources", **fields)]).profile())
    assert_ends(await healthy.gate("shop"), code, text)


async def test_advice_does_not_mask_a_profiles_own_check(healthy):
    own = check("own", "Resources", evaluateCEL=[{"name": "two", "rule": TWO_REPLICAS}])
    healthy.record(shop(validateHealths=[own]).profile(), validation("strict", TWO_REPLICAS))
    assert_ends(await healthy.gate(exclude=("strict",)), 1, "ClusterProfile/shop/own")


async def test_spec_fields_and_flags_choose_the_rules_too(healthy):
    healthy.record(validation("strict", TWO_REPLICAS), validation("lax", "true"))
    healthy.record(shop(applyGlobalHealthValidation=True).profile({APPLY: "false"}))
    assert_ends(await healthy.gate("shop"), 1, "(strict)")
    assert_ends(await healthy.gate("shop", exclude=("strict",)), 0, "advice")
    assert_ends(await healthy.gate("shop", include=("lax",)), 0, "advice")
    healthy.record(shop().profile({APPLY: "true", EXCLUDE: "strict"}))
    assert_ends(await healthy.gate("shop", exclude=("lax",)), 1, "(strict)")


@pytest.mark.parametrize("annotations", [{INCLUDE: "typo"}, {EXCLUDE: "typo"}, {APPLY: "typo"}])
async def test_a_mistyped_opt_in_is_an_error(healthy, annotations):
    healthy.record(shop().profile(annotations))
    with pytest.raises(InputError, match="typo"):
        await healthy.gate("shop")


async def test_a_server_that_has_just_gone_silent_does_not_pass(healthy, capsys):
    healthy.record(shop().summary("Provisioning"))
    with monitor_of(healthy.kubeconfig) as monitor:
        waiting = asyncio.create_task(wait_at_gate(monitor, GateRequest("shop"), 60, 0))
        await eventually(lambda: "is Provisioning" in capsys.readouterr().err)
        monitor.source.client("edge").timing = Timing(probe_timeout=0.5)
        healthy.edge.outage("freeze")
        healthy.record(shop().summary())
        await eventually(lambda: waiting.done() or monitor.fleet.clusters["edge"].connection.lost)
        assert not waiting.done()
        monitor.source.client("edge").timing = Timing()
        healthy.edge.outage(None)
        assert await waiting == 0
