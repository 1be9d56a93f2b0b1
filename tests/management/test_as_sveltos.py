"""A profile's gate reads checks, pauses and marks as Sveltos means them."""

import pytest

from tests.management.shop import RELEASES, SETTINGS, assert_ends, shop, web
from tests.support.sveltos import Rollout, check, provisioned

MARKS = {"projectsveltos.io/owner-kind": "ClusterProfile", "projectsveltos.io/owner-name": "shop"}
PAUSED = {"status": {"reconciliationSuspended": True, "suspensionReason": "change freeze"}}


def returning(result, feature="Resources", **fields):
    return check("own", feature, script=f"function evaluate() return {result} end", **fields)


@pytest.mark.parametrize(
    ("own", "code", "text"),
    [
        (returning('{healthy = false, status = "Healthy", message = "no"}'), 1, "Degraded: no"),
        (returning('{status = "Suspended"}'), 1, "is Degraded"),
        (returning('{healthy = true, status = "Degraded"}'), 0, "passed"),
        (returning('{healthy = true, status = "all fine"}'), 0, "passed"),
        (returning('{message = "no"}', kind="deployment"), 1, "Degraded: no"),
        (returning("{healthy = true}", kind="statefulset"), 1, "no StatefulSet matches"),
        (returning('require("related/Secret").list()'), 1, "cannot look up related objects"),
        (returning('{healthy = require("sprig").semverCompare(">1", "2.0.0")}'), 0, "passed"),
        (returning("{healthy = false}", "Helm"), 0, "Sveltos never runs it"),
    ],
)
async def test_a_check_counts_as_it_does_in_sveltos(healthy, own, code, text):
    healthy.record(shop(validateHealths=[own]).profile())
    assert_ends(await healthy.gate("shop"), code, text)


async def test_a_paused_profile_holds_its_gate(healthy):
    healthy.record(shop(web(), SETTINGS).profile() | PAUSED)
    healthy.record(Rollout("new", "edge", RELEASES).profile() | PAUSED)
    for name in ("shop", "new"):
        outcome = await healthy.gate(name)
        assert_ends(outcome, 1)
        [held] = [line for line in outcome.text.splitlines() if line.startswith("held by:")]
        assert "paused: change freeze" in held


def rendered(feature, **more):
    obj = web(MARKS, **more)
    obj["metadata"]["labels"] = {"projectsveltos.io/reason": feature}
    return obj


async def test_a_release_that_is_applied_in_pull_mode(world):
    world.record(*provisioned(Rollout("shop", "edge", RELEASES)))
    world.deploy(rendered("Helm"))
    assert_ends(await world.gate("shop"), 0)
    world.deploy(rendered("Helm", ready=0))
    assert_ends(await world.gate("shop"), 1, "shop/web")
    world.deploy(rendered("Resources"))
    assert_ends(await world.gate("shop"), 3, "no object of Helm release shop/web")


async def test_one_release_does_not_stand_for_another_in_pull_mode(world):
    world.record(*provisioned(Rollout("shop", "edge", [*RELEASES, ("data", "db")])))
    world.deploy(rendered("Helm"))
    outcome = await world.gate("shop")
    assert_ends(outcome, 3, "no object of Helm release data/db")
    assert "release shop/web" not in outcome.text
