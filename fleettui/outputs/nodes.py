"""`fleettui nodes`, as a document and as tables."""

from collections.abc import Sequence

from fleettui.model.nodes.members import Member, State
from fleettui.model.objects import Object
from fleettui.model.times import format_instant, is_instant
from fleettui.model.verdict import RANK
from fleettui.outputs.formats import grid, table
from fleettui.query.node_groups import describe_member, group_columns, workloads_on
from fleettui.store.fleet import Fleet
from fleettui.store.node_groups import ADVISORY_NOTE, NodeGroup

_ORDINARY: tuple[list[str], ...] = ([], ["control-plane"])


def groups_document(fleet: Fleet, groups: Sequence[NodeGroup], now: float) -> Object:
    return {"groups": [_group(fleet, group, now) for group in groups]}


def _group(fleet: Fleet, group: NodeGroup, now: float) -> Object:
    check, reported = group.check, group.reported
    extras = {
        "check": check and {"cluster": check.cluster, "namespace": check.namespace},
        "phase": group.phase if group.known else "",
        "controller": reported
        and {
            "total": reported.total,
            "healthy": reported.healthy,
            "remediationAllowed": reported.allowed,
        },
        "settings": {s.name: {"value": s.value, "note": s.origin} for s in group.settings},
        "notes": group.notes,
    }
    return {
        "cluster": group.cluster,
        "name": group.name,
        "source": group.source,
        "status": str(group.status),
        "total": group.count(),
        "healthy": group.count(State.HEALTHY),
        "pending": group.count(State.PENDING),
        "unhealthy": group.count(State.UNHEALTHY),
        "requiredHealthy": group.required,
        "remediationAllowed": group.allowed,
        "reason": group.reason(now),
        "advisory": group.advisory,
        **{key: value for key, value in extras.items() if value},
        "nodes": [_member(fleet, group, member, now) for member in group.members],
    }


def _member(fleet: Fleet, group: NodeGroup, member: Member, now: float) -> Object:
    state, (detail, remediation) = group.state_of(member), describe_member(group, member, now)
    deadline = member.symptom.deadline if member.symptom and state is State.PENDING else None
    extras = {
        "machine": member.machine and member.machine.name,
        "reason": detail,
        "unhealthyAt": deadline and is_instant(deadline) and format_instant(deadline),
        "remediation": remediation,
        "flags": member.flags,
        "workloads": sorted(map(fleet.title, workloads_on(fleet, group, member))),
    }
    return {"name": member.name, "state": str(state)} | {k: v for k, v in extras.items() if v}


def groups_tables(groups: Sequence[NodeGroup], now: float) -> str:
    """Every group, worst first; then the nodes that need a look; then the notes."""
    groups = sorted(groups, key=lambda group: RANK[group.status])
    nodes = [
        (
            *(member.state, group.cluster, group.name, member.name, ",".join(member.flags)),
            "; ".join(filter(None, describe_member(group, member, now))),
        )
        for group in groups
        for member in group.members
        if group.known and (member.state is not State.HEALTHY or member.flags not in _ORDINARY)
    ]
    notes = [(group.cluster, group.name, note) for group in groups for note in _notes(group)]
    tables = [table(group_columns(brief=False), groups, now)]
    if nodes:
        tables.append(grid([("STATE", "CLUSTER", "GROUP", "NODE", "FLAGS", "DETAIL"), *nodes]))
    if notes:
        tables.append(grid([("CLUSTER", "GROUP", "NOTE"), *notes]))
    return "\n".join(tables)


def _notes(group: NodeGroup) -> list[str]:
    if group.advisory:
        return [note for note in group.notes if note != ADVISORY_NOTE]  # its verdict says as much
    return [*(str(s) for s in group.settings if s.origin.startswith("from")), *group.notes]
