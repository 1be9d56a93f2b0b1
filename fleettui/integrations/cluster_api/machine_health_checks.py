"""What Cluster API makes of a MachineHealthCheck, from its Machines and their Nodes."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from fleettui.analysis.node_groups import specs
from fleettui.integrations.cluster_api.kinds import MACHINE_HEALTH_CHECK
from fleettui.model.errors import InputError
from fleettui.model.nodes.conditions import (
    ConditionRule,
    Symptom,
    describe_rules,
    describe_timeout,
    holding,
    read_conditions,
    symptoms,
)
from fleettui.model.nodes.members import Countdown, Member, State
from fleettui.model.nodes.targets import HealthCheckTarget
from fleettui.model.nodes.thresholds import Threshold
from fleettui.model.objects import GroupVersionKind, Object, count_at, name_of, text_at, value_at
from fleettui.model.selectors import Selector
from fleettui.store.node_groups import NodeGroup, Reported, Setting

CLUSTER_NAME = "cluster.x-k8s.io/cluster-name"
DEFAULT_STARTUP_TIMEOUT = 600.0

_PAUSED = "cluster.x-k8s.io/paused"
_LEFT_OUT = frozenset({_PAUSED, "cluster.x-k8s.io/skip-remediation"})
_REMEDIATE = "cluster.x-k8s.io/remediate-machine"
_CONTROL_PLANE = "cluster.x-k8s.io/control-plane"
_MILESTONES = ("InfrastructureReady", "ControlPlaneInitialized")
_RANGE = re.compile(r"\[([0-9]{1,9})-([0-9]{1,9})\]")


class _Layout(NamedTuple):
    """Where one version of the API keeps each setting."""

    node_rules: str
    machine_rules: str
    rule_timeout: str
    startup: str
    most: str
    range: str
    template: str


_V1BETA1 = _Layout(
    "unhealthyConditions",
    "unhealthyMachineConditions",
    "timeout",
    "nodeStartupTimeout",
    "maxUnhealthy",
    "unhealthyRange",
    "remediationTemplate",
)
_V1BETA2 = _Layout(
    "checks.unhealthyNodeConditions",
    "checks.unhealthyMachineConditions",
    "timeoutSeconds",
    "checks.nodeStartupTimeoutSeconds",
    "remediation.triggerIf.unhealthyLessThanOrEqualTo",
    "remediation.triggerIf.unhealthyInRange",
    "remediation.templateRef",
)


class _Checks(NamedTuple):
    """What makes a Machine unhealthy under one check."""

    node_rules: Sequence[ConditionRule]
    machine_rules: Sequence[ConditionRule]
    startup: float
    unmet: Sequence[str]  # the milestones that the Cluster has not reached
    cluster_ready_at: float


def assess(
    check: Object,
    machines: Iterable[HealthCheckTarget],
    nodes: Mapping[str, HealthCheckTarget],
    cluster: Object | None,
    now: float,
) -> NodeGroup:
    """The check's group. A Cluster that is absent, as from a partial dump, counts as long ready."""
    namespace, name = name_of(check)
    group, spec = NodeGroup(name, MACHINE_HEALTH_CHECK.kind, namespace), check.get("spec")
    layout = _layout(check)
    group.paused = _paused(check, cluster)
    with group.noting_mistakes():
        checks = _read_checks(group, spec, layout, cluster)
        group.members = [
            _judge(machine, nodes.get(machine.node_name), checks, now)
            for machine in _targets(group, spec, machines)
        ]
        group.members.sort(key=lambda member: member.name)
        group.assessed = True
    with group.noting_mistakes():
        _set_budget(group, spec, layout)
    if not group.paused:
        group.reported = _reported(check)
    kind = text_at(spec, *layout.template.split("."), "kind").removesuffix("Template")
    group.settings.append(Setting("remediation", kind or "replacement by the Machine's owner"))
    for member in group.members:
        if member.state is State.UNHEALTHY and member.machine:
            member.remediation = Countdown(_remediation(group, member.machine, kind))
    return group


def limits(check: Object) -> tuple[Threshold, float]:
    """A check's maxUnhealthy and nodeStartupTimeout, with their defaults."""
    spec, layout = check.get("spec"), _layout(check)
    return _most(spec, layout), _startup(spec, layout)


def _layout(check: Object) -> _Layout:
    return (
        _V1BETA1
        if GroupVersionKind.of(check).version in ("v1alpha3", "v1alpha4", "v1beta1")
        else _V1BETA2
    )


def _most(spec: Any, layout: _Layout) -> Threshold:
    return specs.optional(spec, layout.most, Threshold.parse) or Threshold(100, percent=True)


def _startup(spec: Any, layout: _Layout) -> float:
    parse = specs.timeout if layout is _V1BETA1 else specs.whole_seconds
    seconds = specs.optional(spec, layout.startup, parse)
    return DEFAULT_STARTUP_TIMEOUT if seconds is None else seconds


def _paused(check: Object, cluster: Object | None) -> str:
    if value_at(cluster, "spec", "paused") is True:
        return "its Cluster is paused"
    if value_at(check, "metadata", "annotations", _PAUSED) is not None:
        return f"it is annotated {_PAUSED}"
    return "the controller says so" if holding(read_conditions(check), "Paused") else ""


def _read_checks(group: NodeGroup, spec: Any, layout: _Layout, cluster: Object | None) -> _Checks:
    conditions = read_conditions(cluster or {})
    reached = {name: found for name in _MILESTONES if (found := holding(conditions, name))}
    checks = _Checks(
        specs.condition_rules(spec, layout.node_rules, layout.rule_timeout),
        specs.condition_rules(spec, layout.machine_rules, layout.rule_timeout),
        _startup(spec, layout),
        [name for name in _MILESTONES if cluster and name not in reached],
        max((found.since or 0 for found in reached.values()), default=0),
    )
    if checks.unmet:
        group.waiting = f"not checking until the Cluster is {checks.unmet[0]}"
    group.settings += [
        Setting("nodeStartupTimeout", describe_timeout(checks.startup)),
        Setting("unhealthyConditions", describe_rules(checks.node_rules)),
    ]
    if checks.machine_rules:
        rules = describe_rules(checks.machine_rules)
        group.settings.append(Setting("unhealthyMachineConditions", rules))
    return checks


def _targets(
    group: NodeGroup, spec: Any, machines: Iterable[HealthCheckTarget]
) -> list[HealthCheckTarget]:
    selector = specs.named("selector", value_at(spec, "selector"), Selector.from_object)
    home = group.namespace, text_at(spec, "clusterName")
    selected = [
        machine
        for machine in machines
        if (machine.namespace, machine.labels.get(CLUSTER_NAME)) == home
        and selector.matches(machine.labels)
    ]
    if left_out := [m.name for m in selected if not _LEFT_OUT.isdisjoint(m.annotations)]:
        group.notes.append(f"Not counted, as skipped or paused: {', '.join(left_out)}.")
    return [machine for machine in selected if _LEFT_OUT.isdisjoint(machine.annotations)]


def _judge(
    machine: HealthCheckTarget, node: HealthCheckTarget | None, checks: _Checks, now: float
) -> Member:
    exempt = "ControlPlaneInitialized" if _CONTROL_PLANE in machine.labels else ""
    found = [Symptom(f"annotated {_REMEDIATE}")] if _REMEDIATE in machine.annotations else []
    if all(milestone == exempt for milestone in checks.unmet):
        found += _symptoms(machine, node, checks)
    # These use up the budget, but never call for remediation.
    if machine.deleting:
        found.append(Symptom("its Machine is being deleted", deadline=None))
    if node is None:
        found.append(Symptom("no Node yet", machine.created, None))
    return Member.judged(node, found, now, machine)


def _symptoms(
    machine: HealthCheckTarget, node: HealthCheckTarget | None, checks: _Checks
) -> list[Symptom]:
    found = [Symptom(f"its Machine failed: {machine.failure}")] if machine.failure else []
    found += [
        symptom._replace(text=f"Machine {symptom.text}")
        for symptom in symptoms(checks.machine_rules, machine.conditions)
    ]
    if node:
        found += symptoms(checks.node_rules, node.conditions)
    elif machine.node_name:
        found.append(Symptom("its Node is gone"))
    elif checks.startup:
        provisioned = holding(machine.conditions, "InfrastructureReady")
        starts = machine.created, checks.cluster_ready_at, provisioned and provisioned.since
        start = max(instant or 0 for instant in starts)
        text = f"no Node within {describe_timeout(checks.startup)}"
        found.append(Symptom(text, start or None, start + checks.startup))
    return found


def _parse_range(value: object) -> tuple[int, int]:
    found = _RANGE.fullmatch(value) if isinstance(value, str) else None
    if found is None or int(found[1]) > int(found[2]):
        raise InputError(f"{value!r} is not a range from low to high: write it like [2-4]")
    return int(found[1]), int(found[2])


def _set_budget(group: NodeGroup, spec: Any, layout: _Layout) -> None:
    if bounds := specs.optional(spec, layout.range, _parse_range):
        least, group.tolerated = bounds
        group.settings.insert(0, Setting("unhealthyRange", f"[{least}-{group.tolerated}]"))
        if sum(member.state is not State.HEALTHY for member in group.members) < least:
            group.hold = f"its range starts at {least} unhealthy"
    else:
        most = _most(spec, layout)
        group.tolerated = most.rounded_down(len(group.members))
        rounding = "rounded down" if most.percent else ""
        group.settings.insert(0, Setting("maxUnhealthy", str(most), rounding))


def _reported(check: Object) -> Reported | None:
    status, condition = check.get("status"), read_conditions(check).get("RemediationAllowed")
    if value_at(status, "expectedMachines") is None:
        return None
    return Reported(
        count_at(status, "expectedMachines"),
        count_at(status, "currentHealthy"),
        {"True": True, "False": False}.get(condition.status) if condition else None,
    )


def _remediation(group: NodeGroup, machine: HealthCheckTarget, kind: str) -> str:
    what = kind or "replacement"
    if machine.deleting:
        return "its Machine is being deleted"
    for name in ("OwnerRemediated", "ExternallyRemediated"):
        if (found := machine.conditions.get(name)) and found.status == "False":
            return f"{what} requested" + (f": {found.reason}" if found.reason else "")
    return f"{what} is {'due' if group.allowed else 'paused' if group.paused else 'blocked'}"
