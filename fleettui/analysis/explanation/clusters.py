"""What can and cannot be seen of one cluster, and how one profile stands on it."""

from collections.abc import Iterator

from fleettui.analysis.applications.managed_resources import caveats, records_of
from fleettui.analysis.applications.status import ApplicationStatus, worst_first
from fleettui.analysis.diagnosis.causes import diagnose
from fleettui.analysis.explanation.entries import Entry, Section
from fleettui.integrations.sveltos.profiles import FAILURES, Application, Profile, held_up_by
from fleettui.model.verdict import PASSING
from fleettui.query.columns import age, in_name_order
from fleettui.query.filters import in_cluster
from fleettui.store.cluster import Cluster
from fleettui.store.fleet import Fleet
from fleettui.store.records import Record

MOST_RESOURCES = 300


def explain_cluster(fleet: Fleet, cluster: Cluster, now: float) -> list[Section]:
    headline = [
        Entry(
            f"Cluster {cluster.name}",
            cluster.connection,
            f"for {age(cluster.connection_since, now)}",
        )
    ]
    if cluster.connection_message:
        headline.append(Entry("Cause:", detail=cluster.connection_message, alarming=True))
    identity = cluster.identity
    facts = {
        "server": cluster.server,
        "context": cluster.context,
        "managed as": f"{identity.type} {identity}" if identity.namespace else "",
        "role": "management cluster" if cluster.name == fleet.management else "",
        "labels": ", ".join(f"{key}={value}" for key, value in sorted(cluster.labels.items())),
    }
    notes = (*cluster.notes.values(), *fleet.notices)
    sections = [
        Section("", headline),
        Section("About", [Entry(name, detail=text) for name, text in facts.items() if text]),
        Section("Notes", [Entry(detail=note) for note in notes]),
        Section("Cannot be read", list(_unreadable(cluster))),
        Section("Watched", list(_watched(cluster))),
    ]
    return [section for section in sections if section.entries]


def _unreadable(cluster: Cluster) -> Iterator[Entry]:
    if cluster.coverage.outage:
        return
    for gap in cluster.coverage.gaps():
        within = f" (read in {', '.join(gap.readable_in)})" if gap.readable_in else ""
        yield Entry(gap.subject, detail=gap.reason + within, alarming=True)
    for key, watch in cluster.coverage.watches.items():
        if watch.problem and not watch.required:
            yield Entry(key.kind.kind, detail=f"diagnosis has less to go on: {watch.problem}")


def _watched(cluster: Cluster) -> Iterator[Entry]:
    polled = {
        key.kind.group_kind for key, watch in cluster.coverage.watches.items() if watch.polled
    }
    for kind, kind_store in sorted(cluster.kind_stores.items(), key=lambda item: item[0].kind):
        if kind_store.listed:
            yield Entry(
                str(kind),
                detail=f"{len(kind_store.records):,}" + (", polled" if kind in polled else ""),
                filter=f"{in_cluster(cluster.name)} kind:{kind}" if kind_store.counts else "",
            )


def explain_standing(fleet: Fleet, standing: ApplicationStatus, now: float) -> list[Section]:
    profile, application = standing.profile, standing.application
    if application is None:
        return [Section("", [Entry(profile.name, detail=standing.found.note)])]
    said = f"on {standing.cluster}; Sveltos: {application.state}"
    problems = (*application.failures, *standing.found.blind)
    records = in_name_order(records_of(fleet, application))
    records.sort(key=worst_first)
    resources = [
        Entry(
            fleet.title(record)
            + (f" in {record.cluster}" if record.cluster != standing.cluster else ""),
            record.status or "",
            _detail(fleet, record, now),
            record=record,
            culprit=record is records[0],
        )
        for record in records[:MOST_RESOURCES]
    ]
    if len(records) > MOST_RESOURCES:
        where = f"profile:{profile.name} {in_cluster(standing.cluster)}"
        resources.append(Entry(f"{len(records) - MOST_RESOURCES} more", filter=where))
    headline = [Entry(profile.name, standing.health or "", said)]
    headline += [Entry(detail=problem, alarming=True) for problem in problems]
    headline += [Entry(detail=caveat) for caveat in caveats(application)]
    checks = [Entry(c.name, c.status or "", c.message) for c in standing.found.checks]
    sections = [
        Section("", headline),
        Section("Features", list(_features(application))),
        Section("Dependencies", list(_dependencies(fleet, profile, application))),
        Section("Its own checks", checks),
        Section("Resources", resources or [Entry(detail="none found")]),
    ]
    return [section for section in sections if section.entries]


def _detail(fleet: Fleet, record: Record, now: float) -> str:
    if record.stale_since is not None:
        return record.message or "stale"
    if record.status is None:
        return "exists"
    # The cause is given once, for the top of each chain of owners.
    cause = None if record.owner else diagnose(fleet.clusters[record.cluster], record, now)
    return cause.text if cause and record.status not in PASSING else record.message


def _features(application: Application) -> Iterator[Entry]:
    releases = ", ".join("/".join(release) for release in sorted(application.releases))
    for name, state in application.features.items():
        detail = f"{state}: {releases}" if name == "Helm" and releases else state
        yield Entry(name, detail=detail, alarming=state in FAILURES)


def _dependencies(fleet: Fleet, profile: Profile, application: Application) -> Iterator[Entry]:
    member = application.member
    for name in profile.depends_on:
        theirs = fleet.profiles[name].applications.get(member) if name in fleet.profiles else None
        waiting = name in application.waits_on
        state = theirs.state if theirs else "not on this cluster"
        yield Entry(f"{'waits on' if waiting else 'needs'} {name}", detail=state, alarming=waiting)
    for other in held_up_by(fleet.profiles, application):
        yield Entry(f"holds up {other.profile}", detail=other.state, alarming=True)
