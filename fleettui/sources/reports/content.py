"""Reads the verdicts and problems of one ResourceHealthReport. Anyone may have written it."""

from collections import Counter
from collections.abc import Iterator

from fleettui.kube.resources import Discovery
from fleettui.model import reports
from fleettui.model.clusters import ConnectionState
from fleettui.model.kinds import aliases
from fleettui.model.objects import (
    GroupKind,
    GroupVersionKind,
    Name,
    Object,
    count_at,
    mappings_at,
    text_at,
    value_at,
)
from fleettui.model.problem import PROBLEMS_CHECK, NotChecked, Problem
from fleettui.model.problem_format import read_problem
from fleettui.model.text import counted
from fleettui.model.times import parse_instant
from fleettui.model.verdict import PASSING, Status, Verdict
from fleettui.sources.base import ReportedVerdict
from fleettui.sources.reports.heading import Heading
from fleettui.sources.settings import Scope
from fleettui.store.coverage import Coverage, Gap
from fleettui.store.records import TrackingId
from fleettui.store.reported import ReportSummary

_STATUSES = {status.value: status for status in Status}
_BELOW_THE_PROBLEMS = (
    "its report's problems name workloads, which --kind may leave out, "
    "so these are derived from its verdicts, with less detail"
)


class ReportContent:
    """One report's status, as far as it is in scope."""

    def __init__(
        self,
        name: str,
        heading: Heading,
        status: object,
        scope: Scope,
        served: Discovery,
        skew: float,
    ) -> None:
        """`name` is the cluster's name here, and `skew` is the report's clock less ours."""
        self._name = name
        self._heading = heading
        self._status = status
        self._scope = scope
        self._served = served
        self._skew = skew
        self._entries = mappings_at(status, "resourceStatuses")
        summary = value_at(status, "summary")
        counts = Counter({each: count_at(summary, f"{each.lower()}Resources") for each in Status})
        self._omitted = counts - Counter(_status(text_at(e, "status")) for e in self._entries)

    def verdicts(self) -> Iterator[ReportedVerdict]:
        for entry in self._entries:
            resource = entry.get("resource")
            kind = GroupVersionKind(*(text_at(resource, key) for key in GroupVersionKind._fields))
            name = text_at(resource, "namespace"), text_at(resource, "name")
            if self._in_scope(kind.group_kind, name[0]):
                yield ReportedVerdict(
                    kind,
                    name,
                    outline=_outline(kind, name, entry),
                    verdict=self._verdict(entry),
                    tracking_id=_tracking_id(text_at(entry, "deployedBy")),
                    first_seen=self._time(entry, "firstSeen"),
                    judged_at=self._time(entry, "lastEvaluationTime"),
                )

    def summary(self) -> ReportSummary:
        written, entries = self._heading.written, value_at(self._status, "problems")
        problems = [
            read_problem(entry, self._skew, self._local_name)
            for entry in mappings_at(self._status, "problems")
        ]
        carried, not_checked = (
            isinstance(entries, list),
            [
                NotChecked(text_at(entry, "check"), text_at(entry, "why"))
                for entry in mappings_at(self._status, "notChecked")
            ],
        )
        if carried and self._scope.kinds and any(map(self._is_owned_and_failing, self._entries)):
            carried = False
            not_checked.append(NotChecked(PROBLEMS_CHECK, _BELOW_THE_PROBLEMS))
        return ReportSummary(
            written=written and written - self._skew,
            omitted=Counter() if self._scope.narrowed else self._omitted,
            problems=list(filter(self._concerns_scope, problems)) if carried else None,
            not_checked=not_checked,
        )

    def notes(self) -> dict[str, str]:
        left_out, narrowed = (
            counted(self._omitted.total(), "object"),
            text_at(self._status, "scope"),
        )
        return {
            "omitted": f"its report counts {left_out} that it does not list"
            if self._omitted
            else "",
            "scope": f"its report covers only {narrowed}" if narrowed else "",
        }

    def coverage(self) -> Coverage:
        """What the report says could be seen, taking it to be current."""
        state, message = self._heading.state, self._heading.message
        summarized = value_at(self._status, "summary") is not None
        unhealthy = sum(count for status, count in self._omitted.items() if status not in PASSING)
        cut = {"unhealthy object": unhealthy, "problem": count_at(self._status, "omittedProblems")}
        left_out = " and ".join(counted(count, noun) for noun, count in cut.items() if count > 0)
        if state.up and not summarized:
            state, message = ConnectionState.UNREACHABLE, "its report has no summary"
        elif state.up and left_out:
            message = "; ".join(filter(None, (message, f"its report leaves out {left_out}")))
            state = ConnectionState.PARTIAL
        return Coverage(
            state=state,
            message=message,
            loading=False,
            discovered=True,
            completed=summarized or bool(self._entries),
            listed=summarized or bool(self._entries),
            gaps=[
                Gap(
                    GroupKind(text_at(gap, "group"), text_at(gap, "kind")),
                    text_at(gap, "reason"),
                    forbidden="forbidden" in text_at(gap, "reason"),
                )
                for gap in mappings_at(self._status, "unreadable")
            ],
        )

    def _local_name(self, cluster: str) -> str:
        return self._name if cluster == self._heading.name else cluster

    def _time(self, entry: Object, field: str) -> float | None:
        instant = parse_instant(entry.get(field))
        return instant and instant - self._skew

    def _verdict(self, entry: Object) -> Verdict:
        status, message = _status(text_at(entry, "status")), text_at(entry, "message")
        if self._heading.state.lost and message.startswith(reports.STALE_PREFIX):
            # The store marks it stale again, and keeps the last verdict to show.
            was, _, message = message.removeprefix(reports.STALE_PREFIX).partition(": ")
            status = _status(was)
        return Verdict(
            status,
            message,
            text_at(entry, "globalHealthValidationName"),
            self._time(entry, "since"),
            inferred=entry.get("inferred") is True,
            open_ended=entry.get("openEnded") is True,
        )

    def _in_scope(self, kind: GroupKind, namespace: str) -> bool:
        if self._scope.kinds:
            resource = self._served.find(kind)
            if not self._scope.takes_kind(resource.names if resource else aliases(kind)):
                return False
        return self._scope.takes_namespace(namespace)

    def _is_owned_and_failing(self, entry: Object) -> bool:
        """Whether it is in scope, and its problem goes by an owner that may not be."""
        if not entry.get("owner") or _status(text_at(entry, "status")) in PASSING:
            return False
        group, kind, namespace = (
            text_at(entry, "resource", k) for k in ("group", "kind", "namespace")
        )
        return self._in_scope(GroupKind(group, kind), namespace)

    def _concerns_scope(self, problem: Problem) -> bool:
        keys = (problem.culprit, *(each.key for each in problem.affected))
        return not problem.clusters or any(self._in_scope(k.group_kind, k.namespace) for k in keys)


def _status(text: str) -> Status:
    return _STATUSES.get(text, Status.UNKNOWN)


def _tracking_id(deployed_by: str) -> TrackingId | None:
    kind, _, name = deployed_by.partition("/")
    return TrackingId(kind, name) if deployed_by else None


def _outline(kind: GroupVersionKind, name: Name, entry: Object) -> Object:
    """A stand-in for the object, with just what ties it to its owner and its node."""
    metadata: Object = {"name": name[1]} | ({"namespace": name[0]} if name[0] else {})
    if isinstance(owner := entry.get("owner"), dict):
        api_version = GroupVersionKind(text_at(owner, "group"), "v1", "").api_version
        reference = {key: text_at(owner, key) for key in ("kind", "name")}
        metadata["ownerReferences"] = [reference | {"apiVersion": api_version}]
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
