"""A saved object may hold anything in any field."""

import copy

import pytest

from fleettui.analysis.node_groups import pools
from fleettui.analysis.node_groups.policy import NodePolicy
from fleettui.integrations.cluster_api import machine_health_checks as cluster_api
from fleettui.integrations.cozystack import rendering as cozystack
from fleettui.integrations.medik8s import node_health_checks as medik8s
from fleettui.model.nodes.members import State
from fleettui.model.nodes.targets import HealthCheckTarget
from tests.nodes import builders as b

JUNK = (None, "", "x", -1, 1.5, 10**30, True, [], [None], ["x"], {}, {"x": []})
STATUS = {
    "conditions": [b.condition("StormCooldownActive", "True")],
    "unhealthyNodes": [{"name": "n", "remediations": [b.remediation("Reboot", 5)]}],
    "observedNodes": 1,
    "expectedMachines": 1,
}
DELAYS = {"healthyDelay": "1m", "stormCooldownDuration": "1m", "pauseRequests": []}
STEPS = [b.step(1, "Reboot", "1m"), b.step(2, "Fence", "1m")]
SOUND = {
    "node": b.node("n", "False"),
    "machine": b.machine("m", "n"),
    "cluster": b.cluster(),
    "nhc": b.nhc(minHealthy=0, escalatingRemediations=STEPS, status=STATUS, **DELAYS),
    "mhc": b.mhc(most=1, between="[0-1]", startup=60, status=STATUS),
    "cozystack": b.cozystack({"a": {"maxUnhealthy": "1"}}, nodeHealthCheck={"maxUnhealthy": "1"}),
}


def spoiled(value):
    """Copies in which one value, at any depth, is junk."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        for replacement in (*JUNK, *spoiled(value[key])):
            changed = copy.copy(value)
            changed[key] = replacement
            yield changed


@pytest.mark.parametrize("which", SOUND)
def test_junk_in_any_field_still_gives_a_consistent_verdict(which):
    for obj in spoiled(SOUND[which]):
        given = SOUND | {which: obj}
        node, machines = (
            HealthCheckTarget.of(given["node"]),
            [HealthCheckTarget.of(given["machine"])],
        )
        groups = [
            medik8s.assess(given["nhc"], [node], b.NOW),
            cluster_api.assess(given["mhc"], machines, {"n": node}, given["cluster"], b.NOW),
            *pools.assess([node], [], NodePolicy(), b.NOW),
        ]
        for rendering in cozystack.render(given["cozystack"]):
            cozystack.explain(groups[1], given["mhc"], rendering)
        for group in groups:
            assert group.reason(b.NOW)
            if group.allowed:
                assert group.count(State.HEALTHY) >= group.required, obj
