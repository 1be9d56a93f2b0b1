"""Sveltos' word on a profile in a cluster, beside the real health of what it deployed."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from msgspec import Struct

from fleettui.analysis.applications.checks import CheckState, check_states
from fleettui.analysis.applications.managed_resources import (
    calm_footprints,
    caveats,
    cluster_of,
    records_of,
    unreadable,
    vanished,
)
from fleettui.analysis.diagnosis.causes import diagnose
from fleettui.analysis.visibility import describe_loading
from fleettui.integrations.sveltos.profiles import PROVISIONED, Application, Profile, short_name
from fleettui.model.text import counted
from fleettui.model.verdict import PASSING, RANK, Status
from fleettui.store.cluster import Cluster
from fleettui.store.fleet import Fleet
from fleettui.store.records import Record

# A diagnosis can depend on the time.
_SECONDS_BETWEEN_LOOKS = 30

_status_of = attrgetter("status")


class Health(Struct, frozen=True):
    status: Status | None  # None with nothing to judge
    counts: Counter[Status]
    checks: Sequence[CheckState] = ()
    blind: Sequence[str] = ()  # why the status may not be the whole truth
    note: str = ""


class ApplicationStatus(Struct, frozen=True):
    profile: Profile
    application: Application | None  # None for a profile that matches no cluster
    cluster: str
    found: Health

    @property
    def state(self) -> str:
        return self.application.state if self.application else "-"

    @property
    def health(self) -> Status | None:
        return self.found.status

    @property
    def misleading(self) -> bool:
        """Sveltos says that all is well, and it is not."""
        return self.state == PROVISIONED and self.health in (Status.DEGRADED, Status.MISSING)


def standings(fleet: Fleet, now: float) -> list[ApplicationStatus]:
    return [
        each for profile in fleet.profiles.values() for each in standings_of(fleet, profile, now)
    ]


def standings_of(fleet: Fleet, profile: Profile, now: float) -> list[ApplicationStatus]:
    found = [standing(fleet, profile, each, now) for each in profile.applications.values()]
    return found or [
        ApplicationStatus(profile, None, "", Health(None, Counter(), note="matches no cluster"))
    ]


def standing(
    fleet: Fleet, profile: Profile, application: Application, now: float
) -> ApplicationStatus:
    cluster = cluster_of(fleet, application)
    if cluster is None:
        found = _health(fleet, profile, application, None, now)
        return ApplicationStatus(profile, application, str(application.member), found)
    management = fleet.clusters.get(fleet.management, cluster)
    checks = profile.spec.get("validateHealths")
    cache_key = (
        # In a large fleet, something changes in every cluster between two frames.
        (not checks and calm_footprints(cluster).get(profile.name)) or cluster.revision,
        application.has_local and management.revision,
        management.connection_message,
        cluster.tick(now, _SECONDS_BETWEEN_LOOKS),
        application,
        checks,
    )
    # Emptied as profiles come and go, or those that went would stay for ever.
    known: dict[object, tuple[object, Health]]
    known = cluster.remember("health of profiles", cluster.provenance.profiles, dict)
    key = profile.name, application.member
    if key not in known or known[key][0] != cache_key:
        known[key] = cache_key, _health(fleet, profile, application, cluster, now)
    return ApplicationStatus(profile, application, cluster.name, known[key][1])


def _health(
    fleet: Fleet, profile: Profile, application: Application, cluster: Cluster | None, now: float
) -> Health:
    records = records_of(fleet, application)
    counts = Counter(filter(None, map(_status_of, records)))
    if cluster and cluster.coverage.loading:
        checks, blind = [], [describe_loading(cluster)]
    else:
        # Before anything is deployed, a check that finds no object says nothing.
        begun = application.features or records
        checks = list(check_states(fleet, profile, cluster)) if cluster and begun else []
        blind = unreadable(fleet, application) or vanished(fleet, application, records)
    statuses = {*counts, *(check.status for check in checks if check.status)}
    if blind:
        statuses.add(Status.UNKNOWN)
    # Objects without a verdict have only to exist. Suspended ones do not spoil the rest.
    if Status.HEALTHY in counts or (records and not counts):
        statuses = statuses - {Status.SUSPENDED} | {Status.HEALTHY}
    notes = [*application.failures, *blind]
    if application.waits_on:
        notes.insert(0, f"waits on {', '.join(map(short_name, application.waits_on))}")
    if worst := _worst(records) if counts.keys() - PASSING else None:
        cause = diagnose(fleet.clusters[worst.cluster], worst, now)
        notes.append(f"{fleet.title(worst)}: {cause.text}")
    notes += [
        f"check {check.name}: {check.message}"
        for check in checks
        if check.fails and not (check.blind and blind) and not (worst and check.culprit is worst)
    ]
    notes += caveats(application)
    if skipped := sum(check.status is None for check in checks):
        notes.append(f"{counted(skipped, 'check')} not evaluated")
    status = min(statuses, key=RANK.__getitem__, default=None)
    return Health(status, counts, checks, blind, "; ".join(n.rstrip(".") for n in notes))


def worst_first(record: Record) -> tuple[int, bool, bool]:
    """Of equals, workloads come before the Services in front of them and the pods below."""
    rank = RANK[record.status] if record.status else len(RANK)
    return rank, bool(record.owner), record.ready is None


def _worst(records: list[Record]) -> Record | None:
    failing = (r for r in records if r.stale_since is None and r.status not in (None, *PASSING))
    return min(failing, key=lambda record: (worst_first(record), record.name), default=None)
