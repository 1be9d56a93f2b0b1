"""Takes what one ResourceHealthReport says into the store. Anyone may have written it."""

from collections import Counter
from dataclasses import dataclass

import msgspec

from fleettui.kube.resources import Discovery
from fleettui.model import reports
from fleettui.model.bodies import pack
from fleettui.model.kinds import aliases
from fleettui.model.objects import (
    GroupKind,
    GroupVersionKind,
    Object,
    count_at,
    mappings_at,
    text_at,
    value_at,
)
from fleettui.model.text import counted
from fleettui.model.times import format_instant, parse_instant
from fleettui.model.verdict import PASSING, Judgement, Status, Verdict
from fleettui.sources.settings import Scope
from fleettui.store.cluster import ClusterIdentity
from fleettui.store.coverage import ConnectionState, Gap
from fleettui.store.records import Record
from fleettui.store.reported import ReportedCluster

MISSED_HEARTBEATS = 3
# Clocks that differ by less than this are taken to agree.
CLOCK_TOLERANCE_SECONDS = 10

_STATUSES = {status.value: status for status in Status}
_CONNECTIONS = {state.value: state for state in ConnectionState}


@dataclass(frozen=True, slots=True)
class Heading:
    """All but the list of resources, which stays compressed until it is needed."""

    version: tuple[str, str]
    name: str
    identity: ClusterIdentity
    aliases: tuple[str, ...]
    of_management: bool
    state: ConnectionState
    message: str
    written: float | None  # by the clock of the server that holds it
    since: float | None  # of a state other than Live, by the same clock
    heartbeat: int

    @classmethod
    def of(cls, record: Record) -> "Heading":
        report = record.open()
        spec, status = report.get("spec"), report.get("status")
        identity = ClusterIdentity(
            *(text_at(spec, f"cluster{k}") for k in ("Type", "Namespace", "Name"))
        )
        notes = value_at(report, "metadata", "annotations")
        state = _CONNECTIONS.get(text_at(status, "connection", "state"))
        return cls(
            (record.uid, record.version),
            text_at(spec, "displayName") or identity.name or record.name,
            identity,
            tuple(text_at(notes, reports.ALIASES_ANNOTATION).split(",")),
            text_at(notes, reports.MANAGEMENT_ANNOTATION) == "true",
            state or ConnectionState.UNREACHABLE,
            text_at(status, "connection", "message") if state else "its report has no status",
            parse_instant(value_at(status, "lastEvaluationTime")),
            parse_instant(value_at(status, "connection", "since")),
            count_at(status, "heartbeatSeconds") or reports.DEFAULT_HEARTBEAT_SECONDS,
        )

    def doubt(self, server_now: float) -> str:
        """Why the report cannot be taken as current."""
        if self.written is None:
            return "" if self.state.lost else "its report has no date"
        allowed = MISSED_HEARTBEATS * self.heartbeat + CLOCK_TOLERANCE_SECONDS
        if server_now - self.written > allowed:
            return f"no report since {format_instant(self.written)}: is its exporter running?"
        if self.written - server_now > allowed:
            return f"its report is dated {format_instant(self.written)}, in the future"
        return ""


def take_report(
    cluster: ReportedCluster,
    status: object,
    scope: Scope,
    discovery: Discovery,
    skew: float,
    now: float,
) -> None:
    """`catalog` lends kinds their short names. `skew` is the report's clock less ours."""
    state = _CONNECTIONS.get(text_at(status, "connection", "state"), ConnectionState.UNREACHABLE)
    entries = mappings_at(status, "resourceStatuses")
    cluster.provenance.profile_namespace = cluster.identity.namespace
    wanted = (entry for entry in entries if _is_in_scope(entry.get("resource"), scope, discovery))
    kept = {_take(cluster, entry, state.lost, skew, now) for entry in wanted}
    for record in [r for r in cluster.in_name_order() if r not in kept]:
        cluster.remove(record, now)
    for kind_store in cluster.kind_stores.values():
        kind_store.listed = True
        if served := discovery.find(kind_store.kind):
            kind_store.plural, kind_store.short_names = served.plural, served.short_names

    summary = value_at(status, "summary")
    counts = Counter({each: count_at(summary, f"{each.lower()}Resources") for each in Status})
    omitted = counts - Counter(_status(text_at(entry, "status")) for entry in entries)
    cluster.omitted = Counter() if scope.narrowed else omitted
    cluster.summarized = cluster.hearsay.completed = summary is not None
    cluster.hearsay.listed = cluster.summarized or bool(entries)
    cluster.hearsay.unreadable = [
        Gap(
            GroupKind(text_at(gap, "group"), text_at(gap, "kind")),
            text_at(gap, "reason"),
            "forbidden" in text_at(gap, "reason"),
        )
        for gap in mappings_at(status, "unreadable")
    ]
    cluster.omitted_problems = sum(n for each, n in omitted.items() if each not in PASSING)
    left_out = counted(omitted.total(), "object")
    cluster.note("omitted", f"its report counts {left_out} that it does not list" * bool(omitted))
    narrowed = text_at(status, "scope")
    cluster.note("scope", narrowed and f"its report covers only {narrowed}")


def _status(text: str) -> Status:
    return _STATUSES.get(text, Status.UNKNOWN)


def _is_in_scope(resource: object, scope: Scope, discovery: Discovery) -> bool:
    if scope.kinds:
        kind = GroupKind(text_at(resource, "group"), text_at(resource, "kind"))
        if not scope.takes_kind(
            served.names if (served := discovery.find(kind)) else aliases(kind)
        ):
            return False
    return scope.takes_namespace(text_at(resource, "namespace"))


def _take(cluster: ReportedCluster, entry: Object, lost: bool, skew: float, now: float) -> Record:
    resource = entry.get("resource")
    kind = GroupVersionKind(*(text_at(resource, key) for key in GroupVersionKind._fields))
    name = text_at(resource, "namespace"), text_at(resource, "name")
    status, message = _status(text_at(entry, "status")), text_at(entry, "message")
    if lost and message.startswith(reports.STALE_PREFIX):
        # The store marks it stale again, and keeps the last verdict to show.
        was, _, message = message.removeprefix(reports.STALE_PREFIX).partition(": ")
        status = _status(was)
    since = parse_instant(entry.get("since"))
    rule = text_at(entry, "globalHealthValidationName")
    verdict = Verdict(
        status,
        message,
        rule,
        since and since - skew,
        inferred=entry.get("inferred") is True,
        open_ended=entry.get("openEnded") is True,
    )
    record = cluster.relations.find(kind.group_kind, *name)
    if record is None or record.own != verdict or not _has_ties(record, entry):
        outline = _outline(kind, name, entry)
        body = b"" if status is Status.MISSING else pack(msgspec.json.encode(outline))
        record = cluster.put(kind, name, outline, body, Judgement((verdict,)), now)
    if verdict.since:
        record.since, record.since_known = verdict.since, True
    elif first_seen := parse_instant(entry.get("firstSeen")):
        record.since, record.since_known = first_seen - skew, False
    record.judged_at = (parse_instant(entry.get("lastEvaluationTime")) or now + skew) - skew
    return record


def _has_ties(record: Record, entry: Object) -> bool:
    known = record.owner.name if record.owner else "", record.deployed_by, record.node, record.phase
    told = (text_at(entry, key) for key in ("deployedBy", "strandedOn", "nodeReady"))
    return known == (text_at(entry, "owner", "name"), *told)


def _outline(kind: GroupVersionKind, name: tuple[str, str], entry: Object) -> Object:
    """Stands for the object, with just what ties it to its owner, profile and node."""
    metadata: Object = {"name": name[1]} | ({"namespace": name[0]} if name[0] else {})
    if isinstance(owner := entry.get("owner"), dict):
        api_version = GroupVersionKind(text_at(owner, "group"), "v1", "").api_version
        reference = {key: text_at(owner, key) for key in ("kind", "name")}
        metadata["ownerReferences"] = [reference | {"apiVersion": api_version}]
    if deployer := text_at(entry, "deployedBy"):
        metadata["annotations"] = {
            "projectsveltos.io/owner-kind": deployer.partition("/")[0],
            "projectsveltos.io/owner-name": deployer.rpartition("/")[2],
        }
    outline: Object = {
        reports.NOT_FETCHED: "a report has only the verdict; the cluster has not answered yet",
        "apiVersion": kind.api_version,
        "kind": kind.kind,
        "metadata": metadata,
    }
    if node := text_at(entry, "strandedOn"):
        outline["spec"] = {"nodeName": node}
    if ready := text_at(entry, "nodeReady"):
        outline["status"] = {"conditions": [{"type": "Ready", "status": ready}]}
    return outline
