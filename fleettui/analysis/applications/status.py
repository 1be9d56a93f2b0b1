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
from fleettui.integrations.sveltos.profiles import PROVISIONED, Placement, Profile, short_name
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


class Standing(Struct, frozen=True):
    profile: Profile
    placement: Placement | None  # None for a profile that matches no cluster
    cluster: str
    found: Health

    @property
    def state(self) -> str:
        return self.placement.state if self.placement else "-"

    @property
    def health(self) -> Status | None:
        return self.found.status

    @property
    def misleading(self) -> bool:
        """Sveltos says that all is well, and it is not."""
        return self.state == PROVISIONED and self.health in (Status.DEGRADED, Status.MISSING)


def standings(fleet: Fleet, now: float) -> list[Standing]:
    return [
        each for profile in fleet.profiles.values() for each in standings_of(fleet, profile, now)
    ]


def standings_of(fleet: Fleet, profile: Profile, now: float) -> list[Standing]:
    found = [standing(fleet, profile, each, now) for each in profile.placements.values()]
    return found or [
        Standing(profile, None, "", Health(None, Counter(), note="matches no cluster"))
    ]


def standing(fleet: Fleet, profile: Profile, placement: Placement, now: float) -> Standing:
    cluster = cluster_of(fleet, placement)
    if cluster is None:
        found = _health(fleet, profile, placement, None, now)
        return Standing(profile, placement, str(placement.member), found)
    management = fleet.clusters.get(fleet.management, cluster)
    checks = profile.spec.get("validateHealths")
    premises = (
        # In a large fleet, something changes in every cluster between two frames.
        (not checks and calm_footprints(cluster).get(profile.name)) or cluster.revision,
        placement.has_local and management.revision,
        management.connection_message,
        cluster.tick(now, _SECONDS_BETWEEN_LOOKS),
        placement,
        checks,
    )
    # Emptied as profiles come and go, or those that went would stay for ever.
    known: dict[object, tuple[object, Health]]
    known = cluster.remember("health of profiles", cluster.provenance.profiles, dict)
    key = profile.name, placement.member
    if key not in known or known[key][0] != premises:
        known[key] = premises, _health(fleet, profile, placement, cluster, now)
    return Standing(profile, placement, cluster.name, known[key][1])


def _health(
    fleet: Fleet, profile: Profile, placement: Placement, cluster: Cluster | None, now: float
) -> Health:
    records = records_of(fleet, placement)
    counts = Counter(filter(None, map(_status_of, records)))
    if cluster and cluster.coverage.loading:
        checks, blind = [], [describe_loading(cluster)]
    else:
        # Before anything is deployed, a check that finds no object says nothing.
        begun = placement.features or records
        checks = list(check_states(fleet, profile, cluster)) if cluster and begun else []
        blind = unreadable(fleet, placement) or vanished(fleet, placement, records)
    statuses = {*counts, *(check.status for check in checks if check.status)}
    if blind:
        statuses.add(Status.UNKNOWN)
    # Objects without a verdict have only to exist. Suspended ones do not spoil the rest.
    if Status.HEALTHY in counts or (records and not counts):
        statuses = statuses - {Status.SUSPENDED} | {Status.HEALTHY}
    notes = [*placement.failures, *blind]
    if placement.waits_on:
        notes.insert(0, f"waits on {', '.join(map(short_name, placement.waits_on))}")
    if worst := _worst(records) if counts.keys() - PASSING else None:
        cause = diagnose(fleet.clusters[worst.cluster], worst, now)
        notes.append(f"{fleet.title(worst)}: {cause.text}")
    notes += [
        f"check {check.name}: {check.message}"
        for check in checks
        if check.fails and not (check.blind and blind) and not (worst and check.culprit is worst)
    ]
    notes += caveats(placement)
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
