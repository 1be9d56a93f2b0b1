"""Gathers the objects of one cluster that suffer from the same thing."""

from collections import defaultdict

from msgspec import Struct, field

from fleettui.analysis.diagnosis.cause import Cause
from fleettui.analysis.diagnosis.causes import diagnose
from fleettui.analysis.diagnosis.links import claims_of
from fleettui.analysis.diagnosis.pods import node_cause, stranding_node
from fleettui.analysis.node_groups.kinds import CHECK_KINDS
from fleettui.model import kinds
from fleettui.model.verdict import PASSING, Status
from fleettui.store.cluster import Cluster
from fleettui.store.records import Record


class Group(Struct):
    anchor: Record  # the object that the row is named after
    cause: Cause
    members: list[Record] = field(default_factory=list)


def group_by_cause(cluster: Cluster, troubled: list[Record], now: float) -> list[Group]:
    groups: dict[Record, dict[str, Group]] = defaultdict(dict)
    alike: dict[tuple[object, ...], Group] = {}
    awaited: dict[Record, Group] = {}  # claims, by the group of a pod that waits with them
    has_claims = any(record.group_kind == kinds.CLAIM for record in troubled)
    # Workloads first, so that a row's cause is the one that its workload's drill-down shows.
    for record in sorted(troubled, key=lambda record: _order(cluster, record)):
        group = awaited.get(record) or alike.get(likeness := _likeness(cluster, record))
        if group is None:
            group = alike[likeness] = _group_for(cluster, diagnose(cluster, record, now), groups)
        group.members.append(record)
        if has_claims and record.group_kind == kinds.POD and not record.node:
            for claim in claims_of(cluster, record):
                held = group.cause.culprit.group_kind == kinds.CLAIM
                if held or claim.was(Status.PROGRESSING):
                    awaited[claim] = group
    return [group for by_cause in groups.values() for group in by_cause.values()]


def _likeness(cluster: Cluster, record: Record) -> tuple[object, ...]:
    """Sibling pods that say the same need only one diagnosis between them."""
    if record.group_kind != kinds.POD or not (record.owner and record.verdict):
        return (record,)
    headline = record.verdict.message.partition(": ")[0]
    return record.namespace, record.owner, stranding_node(cluster, record), headline


def _group_for(cluster: Cluster, cause: Cause, groups: dict[Record, dict[str, Group]]) -> Group:
    anchor = _anchor(cluster, cause)
    known = groups[anchor]
    if anchor.group_kind == kinds.NODE and anchor is not cause.chain[0]:
        cause = node_cause(anchor)
    # Only a fault that is known, and of a different nature, earns an object a second row.
    nature = cause.nature if cause.chain[0].was(Status.DEGRADED) else ""
    if known and not nature:
        return next(iter(known.values()))
    return known.setdefault(nature, Group(anchor, cause))


def _order(cluster: Cluster, record: Record) -> tuple[int, int, str, str]:
    kind = record.group_kind
    stage = 0 if kind in kinds.WORKLOADS or kind == kinds.NODE else 1 if kind == kinds.POD else 2
    return stage, len(cluster.relations.owners(record)), record.namespace, record.name


def _anchor(cluster: Cluster, cause: Cause) -> Record:
    if cause.culprit.group_kind == kinds.NODE:
        return cause.culprit
    running = [
        r for r in cause.chain if r.group_kind == kinds.POD or r.group_kind in kinds.WORKLOADS
    ]
    return _top(cluster, running[-1] if running else cause.culprit)


def _top(cluster: Cluster, record: Record) -> Record:
    if record.group_kind in CHECK_KINDS:
        return record  # each blocked group is a row of its own
    top = record
    for owner in cluster.relations.owners(record):
        # An operator's resource may own several workloads, each with troubles of its own.
        above_workload = top.group_kind in kinds.WORKLOADS - {kinds.REPLICA_SET}
        is_well = not owner.verdict or owner.was(*PASSING)
        if owner.group_kind not in kinds.WORKLOADS and (is_well or above_workload):
            break
        top = owner
    return top
