"""Why one object has its verdict."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from fleettui.analysis.diagnosis.cause import Cause
from fleettui.analysis.diagnosis.causes import diagnose
from fleettui.analysis.explanation.differences import fleet_sections, rollout_section
from fleettui.analysis.explanation.entries import Entry, Section
from fleettui.analysis.explanation.tree import chain_entries
from fleettui.model.objects import mappings_at, text_at
from fleettui.model.secrets import redact_strings, secrets_of
from fleettui.model.times import parse_instant
from fleettui.model.verdict import PASSING, Status
from fleettui.query.columns import age
from fleettui.store.cluster import Cluster
from fleettui.store.fleet import Fleet
from fleettui.store.records import Record
from fleettui.store.warnings import Event

MOST_EVENTS = 8
MOST_CONDITIONS = 50
_INFERRED = "inferred from conventions, as no rule knows this kind"


class FetchedEvents(Struct, frozen=True):
    events: Sequence[Event] = ()
    problem: str = ""  # why they are not here, or not yet


def explain(fleet: Fleet, record: Record, fetched: FetchedEvents, now: float) -> list[Section]:
    cluster = fleet.clusters[record.cluster]
    cause = diagnose(cluster, record, now)
    chain = chain_entries(fleet, cluster, cause)
    rules = list(_rules(record))
    sections = [
        Section("", list(_headline(fleet, cluster, cause, now))),
        Section("Chain", chain if len(chain) > 1 else []),
        Section("Rules" if len(rules) > 1 else "Deciding rule", rules),
        Section("Conditions", list(_conditions(cluster, record, now))),
        Section("Events", list(_events(fleet, cluster, cause, fetched, now))),
        *rollout_section(cluster, record),
        *fleet_sections(fleet, record),
    ]
    return [section for section in sections if section.entries]


def _headline(fleet: Fleet, cluster: Cluster, cause: Cause, now: float) -> Iterator[Entry]:
    record = cause.chain[0]
    verdict, facts = record.verdict, [f"in {cluster.name}"]
    if verdict and record.stale_since is None and (record.since_known or not record.was(*PASSING)):
        # Where the object does not say since when, what it suffers from may.
        dated = next((each for each in cause.chain if each.since_known), record)
        facts.append(f"for {age(dated.since, now, known=dated.since_known)}")
    if record.is_stuck(now, fleet.stuck_after):
        facts.append("stuck")
    if fleet.timeline.is_flapping(record.key, now):
        facts.append("flapping")
    if verdict is None:
        facts.append("no rule has a verdict on it")
    yield Entry(f"{record.kind.kind} {record.path}", record.status or "", ", ".join(facts))
    if record.stale_since is not None:
        was = f"it was {verdict.status}, and " if verdict else ""
        reason = cluster.connection_message
        detail = f"{was}all below is {age(record.stale_since, now)} old: {reason}"
        yield Entry("Stale:", detail=detail, alarming=True)
    if cause.text:
        passing = record.was(*PASSING)
        yield Entry(
            "" if passing else "Cause:",
            detail=cause.text,
            alarming=record.was(Status.DEGRADED, Status.MISSING),
        )


def _rules(record: Record) -> Iterator[Entry]:
    decided = record.verdict
    results = [
        record.own if record.own and r.rule == record.own.rule else r for r in record.results
    ]
    if record.derived and record.derived not in results:
        results.insert(0, record.derived)
    for result in results:
        notes = [_INFERRED] if result.inferred else []
        if result.profile and result.profile != record.deployed_by:
            notes.append("counts for that profile, not for this object")
        decides = result == decided and len(results) > 1
        # The deciding message is the cause, shown above already.
        message = result.message.partition(": ")[0] if result is record.derived else result.message
        detail = " ".join([message, *(f"({note})" for note in ["decides"] * decides + notes)])
        yield Entry(result.rule, result.status, detail.strip())


def _conditions(cluster: Cluster, record: Record, now: float) -> Iterator[Entry]:
    status = redact_strings((obj := record.open()).get("status"), secrets_of(obj))
    found = mappings_at(status, "conditions") or mappings_at(
        status, "conditionStatus", "conditions"
    )
    # Ready says most, and kubelets put it last.
    for condition in sorted(found, key=lambda c: c.get("type") != "Ready")[:MOST_CONDITIONS]:
        since = parse_instant(condition.get("lastTransitionTime"))
        said = ": ".join(
            filter(None, (text_at(condition, "reason"), text_at(condition, "message")))
        )
        when = f"for {age(since - cluster.clock_skew, now)}" if since else ""
        name = f"{condition.get('type')}={condition.get('status')}"
        yield Entry(name, detail=", ".join(filter(None, (when, said))))


def _events(
    fleet: Fleet, cluster: Cluster, cause: Cause, fetched: FetchedEvents, now: float
) -> Iterator[Entry]:
    subject = cause.chain[0]
    found = {
        (e.subject, e.reason, e.message): (e, r)
        for r in cause.chain
        for e in cluster.warnings.about(r)
    }
    found |= {(e.subject, e.reason, e.message): (e, subject) for e in fetched.events}
    ordered = sorted(found.values(), key=lambda pair: (not pair[0].warning, -pair[0].at))
    if fetched.problem:
        yield Entry(detail=fetched.problem, alarming=True)
    for event, record in ordered[:MOST_EVENTS]:
        yield event_entry(event, now, "" if record is subject else fleet.short_name(record))
    if len(ordered) > MOST_EVENTS:
        yield Entry(detail=f"and {len(ordered) - MOST_EVENTS} more")
    elif not ordered and not fetched.problem:
        yield Entry(detail="none")


def event_entry(event: Event, now: float, about: str = "") -> Entry:
    times = f" x{event.count}" if event.count > 1 else ""
    when = f"{age(event.at, now)} ago" if event.at else "undated"
    name = " ".join(filter(None, (when, about, "Warning" * event.warning, event.reason + times)))
    return Entry(name, detail=event.message, alarming=event.warning)
