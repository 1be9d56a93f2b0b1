"""The drill-down on one application in one cluster."""

from collections.abc import Iterator

from fleettui.analysis.applications.managed_resources import records_of, worst_first
from fleettui.analysis.explanation.entries import Entry, Section
from fleettui.analysis.view import FleetView
from fleettui.model.filter_terms import in_cluster
from fleettui.model.verdict import PASSING
from fleettui.store.applications import Application, ApplicationStatus, held_up_by
from fleettui.store.fleet import Fleet
from fleettui.store.records import Record

MOST_RESOURCES = 300


def explain_application(fleet: Fleet, status: ApplicationStatus, now: float) -> list[Section]:
    if (app := status.application) is None:
        return [Section("", [Entry(status.name, detail=status.note)])]
    records = records_of(FleetView.untracked(fleet, now), app)
    records.sort(key=lambda r: (worst_first(r), r.cluster, r.namespace, r.name, r.kind))
    resources = [
        Entry(
            fleet.title(record)
            + (f" in {record.cluster}" if record.cluster != status.cluster else ""),
            record.status or "",
            _detail(fleet, record),
            record=record,
            culprit=record is records[0],
        )
        for record in records[:MOST_RESOURCES]
    ]
    if len(records) > MOST_RESOURCES:
        where = f"profile:{app.name} {in_cluster(status.cluster)}"
        resources.append(Entry(f"{len(records) - MOST_RESOURCES} more", filter=where))
    said = f"on {status.cluster}; {app.terms.title}: {app.state}"
    headline = [Entry(app.name, status.health or "", said)]
    headline += [Entry(detail=each, alarming=True) for each in (*app.failures, *status.blind)]
    headline += [Entry(detail=caveat) for caveat in app.caveats]
    sections = [
        Section("", headline),
        Section("Features", list(_features(app))),
        Section("Dependencies", list(_dependencies(fleet, app))),
        Section(
            "Its own checks", [Entry(c.name, c.status or "", c.message) for c in status.checks]
        ),
        Section("Resources", resources or [Entry(detail="none found")]),
    ]
    return [section for section in sections if section.entries]


def _detail(fleet: Fleet, record: Record) -> str:
    if record.stale_since is not None:
        return record.message or "stale"
    if record.status is None:
        return "exists"
    # The cause is given once, for the top of each chain of owners.
    cause = None if record.owner or record.status in PASSING else fleet.cause_of(record)
    return cause.text + cause.ending if cause else record.message


def _features(app: Application) -> Iterator[Entry]:
    releases = ", ".join("/".join(release) for release in sorted(app.releases))
    for name, state in app.features.items():
        detail = f"{state}: {releases}" if name == "Helm" and releases else state
        yield Entry(name, detail=detail, alarming=state in app.terms.failed)


def _dependencies(fleet: Fleet, app: Application) -> Iterator[Entry]:
    groups = fleet.application_groups
    for name in groups[app.name].depends_on if app.name in groups else ():
        theirs = groups[name].applications.get(app.member) if name in groups else None
        waiting = name in app.waits_on
        state = theirs.state if theirs else "not on this cluster"
        yield Entry(f"{'waits on' if waiting else 'needs'} {name}", detail=state, alarming=waiting)
    for other in held_up_by(groups, app):
        yield Entry(f"holds up {other.name}", detail=other.state, alarming=True)
