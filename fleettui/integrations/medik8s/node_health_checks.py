"""What medik8s' controller makes of a NodeHealthCheck, worked out from the live nodes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from fleettui.analysis.node_groups import specs
from fleettui.integrations.medik8s.escalation import Step, progress, read_steps
from fleettui.model.errors import InputError
from fleettui.model.nodes.conditions import (
    DEFAULT_RULES,
    ConditionRule,
    Conditions,
    describe_rules,
    holding,
    read_conditions,
    symptoms,
)
from fleettui.model.nodes.members import Countdown, Member, State
from fleettui.model.nodes.targets import HealthCheckTarget
from fleettui.model.nodes.thresholds import Threshold
from fleettui.model.objects import (
    GroupKind,
    Object,
    count_at,
    mappings_at,
    name_of,
    text_at,
    value_at,
)
from fleettui.model.selectors import Selector
from fleettui.model.times import parse_duration, parse_instant
from fleettui.store.node_groups import NodeGroup, Reported, Setting

NODE_HEALTH_CHECK = GroupKind("remediation.medik8s.io", "NodeHealthCheck")

_EXCLUDED = "remediation.medik8s.io/exclude-from-remediation"
_CONFIRMED = "remediation.medik8s.io/manually-confirmed-healthy"
_MACHINE_CONFIG = "machineconfiguration.openshift.io"


def assess(
    check: Object, nodes: Iterable[HealthCheckTarget], now: float, *, upgrading: bool = False
) -> NodeGroup:
    spec, status = check.get("spec"), check.get("status")
    group = NodeGroup(name_of(check)[1], NODE_HEALTH_CHECK.kind)
    listed = {text_at(entry, "name"): entry for entry in mappings_at(status, "unhealthyNodes")}
    _note_phase(group, spec, status, listed)
    with group.noting_mistakes():
        _select(group, spec, nodes, listed, now)
    with group.noting_mistakes():
        group.tolerated = _tolerated(group, spec)
    with group.noting_mistakes():
        _note_storm(group, spec, read_conditions(check), now)
    if upgrading or any(map(_is_upgrading, group.members)):
        group.hold, group.hold_ends = "the cluster is upgrading", None
    elif not (group.paused or group.disabled) and count_at(status, "observedNodes"):
        # A check that has stopped reports 0 of 0, which is no opinion.
        group.reported = Reported(
            count_at(status, "observedNodes"), count_at(status, "healthyNodes")
        )
    with group.noting_mistakes():
        _follow_remediations(group, read_steps(spec), listed, now)
    return group


def _note_phase(group: NodeGroup, spec: Any, status: Any, listed: Mapping[str, Object]) -> None:
    for condition in mappings_at(status, "conditions"):
        if (condition.get("type"), str(condition.get("status"))) == ("Disabled", "True"):
            words = (text_at(condition, "reason"), text_at(condition, "message"))
            group.disabled = ": ".join(filter(None, words)) or "no reason given"
    if not group.disabled and text_at(status, "phase") == "Disabled":
        group.disabled = text_at(status, "reason") or "no reason given"
    if requests := value_at(spec, "pauseRequests"):
        reasons = requests if isinstance(requests, list) else [requests]
        group.paused = ", ".join(str(each) for each in reasons if each) or "no reason given"
    phases = {
        "Disabled": group.disabled,
        "Paused": group.paused,
        "Remediating": any(entry.get("remediations") for entry in listed.values()),
    }
    group.phase = next((phase for phase, holds in phases.items() if holds), "Enabled")


def _select(
    group: NodeGroup,
    spec: Any,
    nodes: Iterable[HealthCheckTarget],
    listed: Mapping[str, Object],
    now: float,
) -> None:
    selector = specs.named("selector", value_at(spec, "selector"), Selector.from_object)
    # The default is the CRD's, so it does not fill a list that is there but empty.
    rules: Sequence[ConditionRule] = DEFAULT_RULES
    if value_at(spec, "unhealthyConditions") is not None:
        rules = specs.condition_rules(spec, "unhealthyConditions", "duration")
    delay = specs.optional(spec, "healthyDelay", parse_duration) or 0
    for node in nodes:
        if selector.matches(node.labels):
            member = Member.judged(node, symptoms(rules, node.conditions), now)
            member.excluded = node.labels.get(_EXCLUDED) == "true"
            entry = listed.get(node.name, {})
            recovered = member.state is State.HEALTHY and entry.get("remediations")
            if recovered and delay and _CONFIRMED not in node.annotations:
                _delay_recovery(member, _recovered_at(node, entry, rules), delay, now)
            group.members.append(member)
    group.assessed = True
    group.settings.append(Setting("unhealthyConditions", describe_rules(rules)))
    if delay:
        group.settings.append(Setting("healthyDelay", text_at(spec, "healthyDelay")))


def _recovered_at(node: HealthCheckTarget, entry: Object, rules: Sequence[ConditionRule]) -> float:
    changes = (found.since or 0 for rule in rules if (found := node.conditions.get(rule.type)))
    return parse_instant(entry.get("conditionsHealthyTimestamp")) or max(changes, default=0)


def _delay_recovery(member: Member, recovered_at: float, delay: float, now: float) -> None:
    """Keeps a recovered node Pending: while its remediation is kept, it uses up the budget."""
    if delay < 0:
        member.state = State.PENDING
        member.detail = Countdown(f"recovered, but held until it is annotated {_CONFIRMED}")
    elif now < recovered_at + delay:
        member.state = State.PENDING
        member.detail = Countdown("healthy in ", recovered_at + delay, ": held by healthyDelay")


def _tolerated(group: NodeGroup, spec: Any) -> int:
    given = [name for name in ("minHealthy", "maxUnhealthy") if value_at(spec, name) is not None]
    if not given:
        raise InputError("neither minHealthy nor maxUnhealthy is set: set one")
    if given[1:]:
        raise InputError("minHealthy and maxUnhealthy are both set: keep one")
    name, total = given[0], len(group.members)
    threshold = specs.named(name, spec[name], Threshold.parse)
    rounding = "rounded up" if threshold.percent else ""
    group.settings.insert(0, Setting(name, str(threshold), rounding))
    if threshold.percent and threshold.amount > 100:
        raise InputError(f"{name}: {threshold} is more than 100%")
    amount = threshold.rounded_up(total)
    if name == "minHealthy":
        return total - amount
    if amount > total > 0:
        raise InputError(
            f"maxUnhealthy: {amount} is more than the {total} selected, so nothing is remediated"
        )
    return amount


def _note_storm(group: NodeGroup, spec: Any, conditions: Conditions, now: float) -> None:
    cooldown = specs.optional(spec, "stormCooldownDuration", specs.timeout)
    if cooldown is None:
        return
    group.settings.append(Setting("stormCooldownDuration", str(spec["stormCooldownDuration"])))
    cooling = holding(conditions, "StormCooldownActive")
    if group.headroom < 0:
        group.notes.append("A storm: once enough nodes are healthy, the cooldown must pass too.")
    elif cooling and now < (ends := (cooling.since or 0) + cooldown):
        group.hold, group.hold_ends = "cooling down after a storm", ends
    elif not cooling and holding(conditions, "StormActive"):
        # The controller looks at a storm only while some node is unhealthy.
        when = "now" if group.count(State.UNHEALTHY) else "with the next unhealthy node"
        group.hold = f"a storm is active, and its cooldown starts {when}"


def _is_upgrading(member: Member) -> bool:
    annotations = member.node.annotations if member.node else {}
    wanted = annotations.get(f"{_MACHINE_CONFIG}/desiredConfig")
    behind = bool(wanted) and wanted != annotations.get(f"{_MACHINE_CONFIG}/currentConfig")
    return behind and member.state is State.UNHEALTHY


def _follow_remediations(
    group: NodeGroup, steps: Sequence[Step], listed: Mapping[str, Object], now: float
) -> None:
    group.settings.append(Setting("remediation", ", then ".join(map(str, steps)) or "not set"))
    made = {name: mappings_at(entry, "remediations") for name, entry in listed.items()}
    control_plane = [m for m in group.members if m.node and m.node.control_plane]
    # One control-plane node at a time: the one under way, or else the first in line.
    in_line = [m for m in control_plane if made.get(m.name) and m.state is not State.HEALTHY]
    in_line += [m for m in control_plane if m.state is State.UNHEALTHY and not m.excluded]
    for member in group.members:
        own = made.get(member.name, [])
        if member.state is State.HEALTHY:
            continue
        if member.excluded:
            member.remediation = Countdown("excluded from remediation by its label")
        elif member.state is State.UNHEALTHY or (own and member.symptom):
            obstacle = "" if group.allowed else "is paused" if group.paused else "is blocked"
            if not (obstacle or own) and member in control_plane and member is not in_line[0]:
                obstacle = f"waits for {in_line[0].name}: one control-plane node at a time"
            member.remediation, member.exhausted = progress(steps, own, now, obstacle)
