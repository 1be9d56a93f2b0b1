"""Verdicts that come from conventions say so, whichever rule gave them."""

import pytest

from fleettui.engine.library import RuleLibrary
from fleettui.model.objects import GroupVersionKind

READY = {"conditions": [{"type": "Ready", "status": "True"}]}


@pytest.mark.parametrize(
    ("api_version", "kind", "inferred"),
    [
        ("example.com/v1", "Widget", True),
        ("k8s.keycloak.org/v2alpha1", "Keycloak", True),
        ("cert-manager.io/v1", "Issuer", False),
    ],
)
def test_only_the_generic_logic_is_marked_as_inferred(api_version, kind, inferred):
    obj = {"apiVersion": api_version, "kind": kind, "status": READY}
    checks = RuleLibrary().rules.checks_for(GroupVersionKind.of(obj).group_kind, {})
    assert checks.judge(obj, 0).verdict.inferred is inferred


def test_a_failure_is_found_among_thousands_of_conditions():
    def member(number):
        conditions = [
            {"type": f"{part}Ready", "status": "True", "message": f"{part} {number} is fine. " * 9}
            for part in ("Disk", "Network", "Runtime", "Agent", "Proxy", "Log", "Clock", "Cache")
        ]
        return {"name": f"node-{number}", "conditions": conditions}

    members = [member(number) for number in range(400)]
    members[190]["conditions"][0] |= {"status": "False", "reason": "DiskFull", "message": "full"}
    obj = {"apiVersion": "example.com/v1", "kind": "Widget", "status": READY | {"nodes": members}}
    verdict = (
        RuleLibrary()
        .rules.checks_for(GroupVersionKind.of(obj).group_kind, {})
        .judge(obj, 0)
        .verdict
    )
    assert (verdict.status.value, verdict.message) == ("Degraded", "nodes: node-190: full")
