"""The rest of the controllers' behaviour, as pure functions."""

import pytest

from fleettui.analysis.node_groups.pools import pool_of
from fleettui.integrations.cozystack.rendering import render
from fleettui.model.nodes.targets import HealthCheckTarget
from fleettui.model.times import format_instant
from fleettui.model.verdict import Status
from tests.nodes.assessing import by_cluster_api, by_medik8s, counts
from tests.nodes.builders import (
    NOW,
    cluster,
    condition,
    cozystack,
    machine,
    mhc,
    node,
    nodes,
    remediation,
    step,
)

STEPS = [step(1, "Reboot", "60s"), step(2, "Fence", "5m")]


def listing(name, *remediations, **more):
    return {"unhealthyNodes": [{"name": name, "remediations": list(remediations)} | more]}


def test_an_empty_list_of_conditions_is_not_the_default_and_the_node_is_flagged():
    group = by_medik8s(nodes(1, 1), minHealthy=0, unhealthyConditions=[])
    assert (counts(group), group.members[0].flags) == ((1, 0, 0), ["NotReady"])


def test_selector_expressions_choose_the_members():
    expression = {"key": "gpu", "operator": "NotIn", "values": ["yes"]}
    some = [node("plain"), node("gpu", labels={"gpu": "yes"})]
    group = by_medik8s(some, minHealthy=0, selector={"matchExpressions": [expression]})
    assert [member.name for member in group.members] == ["plain"]


def test_a_spent_budget_is_degraded_only_once_a_node_is_unhealthy():
    early, late = (by_medik8s(nodes(3, 0, 2), now, minHealthy=2) for now in (NOW, NOW + 291))
    assert (early.status, early.allowed) == (Status.PROGRESSING, False)
    assert early.next_change(NOW) == late.blocked_since == NOW + 290
    assert late.status is Status.DEGRADED


def test_a_delay_ends_with_time_or_with_a_confirmation():
    def healthy(delay, now, **metadata):
        recovered = {"conditionsHealthyTimestamp": format_instant(NOW)}
        status = listing("n", remediation("Reboot", 500), **recovered)
        group = by_medik8s(
            [node("n", **metadata)], now, minHealthy=0, healthyDelay=delay, status=status
        )
        return counts(group) == (1, 0, 0)

    confirmed = {"remediation.medik8s.io/manually-confirmed-healthy": ""}
    assert [healthy("1m", NOW + 59), healthy("1m", NOW + 60)] == [False, True]
    assert [healthy("-1s", NOW + 10**6), healthy("-1s", NOW, annotations=confirmed)] == [
        False,
        True,
    ]
    assert healthy("0s", NOW)


def test_a_storm_outlives_its_nodes_but_only_where_there_is_a_cooldown():
    status = {"conditions": [condition("StormActive", "True")]}
    stormy = by_medik8s(nodes(3), minHealthy=2, stormCooldownDuration="1m", status=status)
    assert (stormy.status, stormy.allowed) == (Status.HEALTHY, False)
    assert "cooldown starts with the next unhealthy node" in stormy.summary
    assert by_medik8s(nodes(3), minHealthy=2, status=status).allowed


def test_escalation_runs_out():
    def group_at(now):
        first = remediation("Reboot", 200, timedOut=format_instant(NOW - 190))
        status = listing("a-0", first, remediation("Fence", 100))
        return by_medik8s(
            nodes(3, 1), now, minHealthy=1, escalatingRemediations=STEPS, status=status
        )

    running, over = group_at(NOW), group_at(NOW + 201)
    assert running.members[0].remediation.at(NOW) == "step 2/2 Fence, 3m20s left, then nothing"
    assert (running.phase, running.status) == ("Remediating", Status.PROGRESSING)
    assert running.next_change(NOW) == NOW + 200
    assert over.status is Status.DEGRADED
    assert over.summary == "gave up on a-0: every remediation timed out"


def test_control_plane_nodes_take_turns():
    role = {"node-role.kubernetes.io/master": ""}
    some = [node("c1", "False", labels=role), node("c2", "False", labels=role), node("w", "False")]
    group = by_medik8s(some, minHealthy=0, status=listing("c2", remediation("Reboot", 5)))
    assert [member.remediation.at(NOW) for member in group.members] == [
        "Reboot waits for c2: one control-plane node at a time",
        "Reboot is running",
        "Reboot is due",
    ]


def test_an_unhealthy_node_in_mid_upgrade_stops_the_whole_check():
    annotations = {"machineconfiguration.openshift.io/desiredConfig": "new"}
    group = by_medik8s([node("n", "False", annotations=annotations)], minHealthy=0)
    assert group.summary == "blocked: the cluster is upgrading"


def test_disabled_comes_before_paused():
    status = {"conditions": [condition("Disabled", "True", reason="RemediationTemplateNotFound")]}
    group = by_medik8s(nodes(3), minHealthy=1, pauseRequests=["x"], status=status)
    assert (group.phase, group.status, group.allowed) == ("Disabled", Status.DEGRADED, False)
    assert group.summary == "disabled: RemediationTemplateNotFound: set by a test"


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ({"minHealthy": 1, "maxUnhealthy": 1}, "both set"),
        ({}, "neither minHealthy nor maxUnhealthy"),
        ({"maxUnhealthy": "abc"}, "maxUnhealthy: 'abc' is not a count"),
        ({"minHealthy": -1}, "minHealthy: -1 is negative"),
        ({"minHealthy": "101%"}, "more than 100%"),
        ({"minHealthy": 1, "unhealthyConditions": "Ready"}, "expected a list"),
        ({"minHealthy": 1, "healthyDelay": "soon"}, "healthyDelay: 'soon'"),
        ({"minHealthy": 1, "unhealthyConditions": [{"duration": 300}]}, "[0].duration: 300"),
        ({"minHealthy": 1, "selector": {"matchExpressions": [{"operator": "Is"}]}}, "selector"),
    ],
)
def test_a_mistake_in_a_node_health_check_is_named(spec, cause):
    group = by_medik8s(nodes(3), **spec)
    assert (group.status, group.allowed) == (Status.DEGRADED, False)
    assert cause in group.summary


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"most": "abc"}, "maxUnhealthy: 'abc'"),
        ({"most": -2}, "maxUnhealthy: -2 is negative"),
        ({"between": "[4-2]"}, "unhealthyRange: '[4-2]'"),
        ({"startup": "10 minutes"}, "nodeStartupTimeout: '10 minutes'"),
        ({"startup": "600"}, "nodeStartupTimeout: '600'"),
    ],
)
def test_a_mistake_in_a_machine_health_check_is_named(settings, cause):
    group = by_cluster_api(nodes(3), version="v1beta1", **settings)
    assert (group.status, group.allowed) == (Status.DEGRADED, False)
    assert cause in group.summary


def test_what_makes_a_machine_unhealthy_besides_its_nodes_conditions():
    check = mhc()
    rule = {"type": "NodeHealthy", "status": "False", "timeoutSeconds": 60}
    check["spec"]["checks"]["unhealthyMachineConditions"] = [rule]
    machines = [
        machine("m0", "a-0", annotations={"cluster.x-k8s.io/remediate-machine": ""}),
        machine("m1", "a-1", conditions=[condition("NodeHealthy", "False", 61)]),
        machine("m2", "vanished"),
        machine("of-another-cluster", "a-2", of="other"),
    ]
    group = by_cluster_api(nodes(3), machines, check=check)
    assert counts(group) == (0, 0, 3)
    assert [member.detail.at(NOW) for member in group.members] == [
        "annotated cluster.x-k8s.io/remediate-machine",
        "Machine NodeHealthy=False",
        "its Node is gone",
    ]


def test_only_the_control_plane_is_checked_before_it_is_initialised():
    machines = [machine("m0", "a-0"), machine("m1", "a-1")]
    machines[0]["metadata"]["labels"]["cluster.x-k8s.io/control-plane"] = ""
    group = by_cluster_api(nodes(2, 2), machines, cluster=cluster(ready=["InfrastructureReady"]))
    assert (counts(group), group.status) == ((1, 0, 1), Status.PROGRESSING)
    assert group.summary == "not checking until the Cluster is ControlPlaneInitialized"


def test_a_paused_cluster_pauses_its_checks():
    group = by_cluster_api(nodes(3, 1), cluster=cluster(paused=True))
    assert (group.status, group.allowed) == (Status.SUSPENDED, False)


def test_the_controllers_count_is_shown_only_where_it_differs():
    same = by_cluster_api(nodes(3), most=1, status={"expectedMachines": 3, "currentHealthy": 3})
    other = by_cluster_api(nodes(3), most=1, status={"expectedMachines": 3, "currentHealthy": 2})
    assert (same.status, same.summary) == (Status.HEALTHY, "can lose 1 more")
    assert other.status is Status.PROGRESSING
    assert other.summary == "can lose 1 more; the controller says 2 of 3 healthy"


@pytest.mark.parametrize(
    ("key", "value"),
    [("maxUnhealthy", value) for value in ("", "abc", "-1", "12.5%", None, 2)]
    + [("nodeStartupTimeout", value) for value in ("0", "600", "10s", "soon", None, 600)],
)
def test_values_that_cozystack_cannot_render_spoil_only_their_own_group(key, value):
    bad, good = render(cozystack({"bad": {key: value}, "good": {}}))
    assert [f"nodeGroups.bad.{key}" in mistake for mistake in bad.mistakes] == [True]
    assert (good.mistakes, good.settings[0].value) == ([], "50%")


def test_cozystacks_names_and_oddities():
    [default] = render(cozystack({}, nodeHealthCheck={"readyFalseTimeout": "1.5h"}))
    own = {"maxUnhealthy": "010", "nodeStartupTimeout": "0s"}
    [pool] = render(cozystack(None, "demo-gpu", "KubernetesNodes", **own))
    assert (default.check_name, pool.check_name) == ("kubernetes-demo-md0", "kubernetes-demo-gpu")
    assert "nodeHealthCheck.readyFalseTimeout" in default.mistakes[0]
    assert [setting.value for setting in pool.settings] == ["8", "off"]


@pytest.mark.parametrize(
    ("labels", "pool"),
    [
        ({"eks.amazonaws.com/nodegroup": "eks", "karpenter.sh/nodepool": "spot"}, "spot"),
        ({"cloud.google.com/gke-nodepool": "gke", "node-role.kubernetes.io/x": ""}, "gke"),
        ({"kubernetes.azure.com/agentpool": "aks"}, "aks"),
        ({"kops.k8s.io/instancegroup": "kops"}, "kops"),
        (
            {"node-role.kubernetes.io/etcd": "", "node-role.kubernetes.io/master": ""},
            "control-plane",
        ),
        ({"node-role.kubernetes.io/infra": ""}, "infra"),
        ({}, "ungrouped"),
    ],
)
def test_pools_are_named_by_well_known_labels(labels, pool):
    assert pool_of(HealthCheckTarget.of(node("n", pool=None, labels=labels))) == pool
