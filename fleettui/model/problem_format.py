"""Problems as JSON: as `fleettui problems` prints them, and as published reports carry them."""

from collections.abc import Callable
from typing import Any, get_args

from fleettui.model.cause import Evidence, EvidenceSource
from fleettui.model.objects import Object, ObjectKey, count_at, mappings_at, text_at, value_at
from fleettui.model.problem import MOST_EVIDENCE, Affected, Impact, Problem, Subject, summarize
from fleettui.model.times import format_instant, parse_instant
from fleettui.model.verdict import Status

MOST_AFFECTED_IN_A_REPORT = 500

_STATUSES = {status.value: status for status in Status}
_IMPACTS = {impact.value: impact for impact in Impact}


def problem_document(problem: Problem, skew: float = 0.0) -> Object:
    """The public fields. `skew` is added to the time."""
    since = problem.since if problem.since_known else None
    return {
        "id": problem.id,
        "status": str(problem.status),
        "impact": str(problem.impact),
        "reason": problem.reason,
        "summary": problem.summary,
        "culprit": problem.culprit._asdict(),
        "affected": [
            each.key._asdict() | {"ready": each.ready, "desired": each.desired}
            for each in problem.affected
        ],
        **({"omittedAffected": problem.more_affected} if problem.more_affected else {}),
        "clusters": list(problem.clusters),
        "since": format_instant(since + skew) if since else None,
        "evidence": [each._asdict() for each in problem.evidence],
        "next": problem.next_step,
    }


def reported_problem(problem: Problem, skew: float) -> Object:
    """The public fields, and those that the screen needs besides. Empty values are left out."""
    listed = problem.affected[:MOST_AFFECTED_IN_A_REPORT]
    first_seen = None if problem.since_known else problem.since
    document = problem_document(problem, skew) | {
        "affected": [
            _given(each.key._asdict(), ready=each.ready, desired=each.desired, down=each.down)
            for each in listed
        ]
    }
    return _given(
        document,
        omittedAffected=problem.more_affected + len(problem.affected) - len(listed) or None,
        title=problem.title,
        subject=problem.subject._asdict(),
        focus=problem.focus and problem.focus._asdict(),
        ready=problem.ready and problem.ready[0],
        desired=problem.ready and problem.ready[1],
        firstSeen=first_seen and format_instant(first_seen + skew),
        stale=problem.stale,
        managed=problem.managed,
    )


def _given(fields: Object, **more: Any) -> Object:
    return {k: v for k, v in (fields | more).items() if v is not None and v is not False}


def read_problem(entry: Object, skew: float, local_name: Callable[[str], str]) -> Problem:
    """A report's problem. Anyone may have written it, so no field is taken on trust.

    `skew` is the report's clock less ours, and `local_name` gives a cluster's name here.
    """

    def key(value: object) -> ObjectKey:
        cluster, *rest = (text_at(value, field) for field in ObjectKey._fields)
        return ObjectKey(local_name(cluster), *rest)

    culprit, clusters = key(entry.get("culprit")), entry.get("clusters")
    known = parse_instant(entry.get("since"))
    since = known or parse_instant(entry.get("firstSeen"))
    subject = Subject(*key(entry.get("subject") or entry.get("culprit"))[1:])
    ready, desired = _count(entry, "ready"), _count(entry, "desired")
    names = clusters if isinstance(clusters, list) else ()
    return Problem(
        id=text_at(entry, "id"),
        subject=subject,
        status=_STATUSES.get(text_at(entry, "status"), Status.UNKNOWN),
        impact=_IMPACTS.get(text_at(entry, "impact"), Impact.UNKNOWN),
        reason=text_at(entry, "reason"),
        summary=summarize(text_at(entry, "summary")),
        title=text_at(entry, "title") or f"{culprit.kind.lower()} {culprit.path}",
        culprit=culprit,
        clusters=tuple(local_name(name) for name in names if isinstance(name, str)),
        affected=tuple(
            Affected(key(e), _count(e, "ready"), _count(e, "desired"), e.get("down") is True)
            for e in mappings_at(entry, "affected")
        ),
        more_affected=max(0, count_at(entry, "omittedAffected")),
        ready=None if desired is None else (ready or 0, desired),
        since=since and since - skew,
        since_known=known is not None,
        evidence=tuple(
            Evidence(each["source"], text_at(each, "text"))
            for each in mappings_at(entry, "evidence")[:MOST_EVIDENCE]
            if each.get("source") in get_args(EvidenceSource)
        ),
        next_step=text_at(entry, "next"),
        focus=key(entry["focus"]) if entry.get("focus") else None,
        stale=entry.get("stale") is True,
        managed=entry.get("managed") is True,
    )


def _count(entry: Object, field: str) -> int | None:
    value = value_at(entry, field)
    return value if type(value) is int else None
