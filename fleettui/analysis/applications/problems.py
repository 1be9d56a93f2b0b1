"""Turns the problems of ClusterSummaries into problems of their profiles."""

import time
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fleettui.analysis.applications.checks import check_states
from fleettui.analysis.applications.managed_resources import records_of, unreadable, vanished
from fleettui.integrations.sveltos.profiles import PROVISIONED, held_up_by, short_name
from fleettui.model.problem import Problem
from fleettui.model.verdict import Status
from fleettui.store.cluster import Cluster
from fleettui.store.fleet import Fleet


def by_profile(fleet: Fleet, cluster: Cluster, problems: Sequence[Problem]) -> Iterator[Problem]:
    """So that one failure on many clusters is one row, which also names what waits for it."""
    yield from _absences(fleet, cluster)
    if cluster.name != fleet.management:
        yield from problems
        return
    applications = {
        application.summary: application
        for profile in fleet.profiles.values()
        for application in profile.applications.values()
    }
    found = [(p, applications.get(p.records[0]) if p.records else None) for p in problems]
    troubled = {
        (application.profile, application.member) for _, application in found if application
    }
    for problem, application in found:
        if application is None:
            yield problem
            continue
        if problem.stuck and any((n, application.member) in troubled for n in application.waits_on):
            continue
        waiting = [short_name(other.profile) for other in held_up_by(fleet.profiles, application)]
        yield replace(
            problem,
            identity=("profile", "", "", application.profile, *problem.identity[4:]),
            what=f"profile {short_name(application.profile)}",
            why=problem.why + (f"; holds up {', '.join(waiting)}" if waiting else ""),
            clusters=(fleet.members.get(application.member, str(application.member)),),
            managed=True,
        )


def _absences(fleet: Fleet, cluster: Cluster) -> list[Problem]:
    """They take a look at all of its objects, so each cluster has its own moment for that."""
    if not cluster.provenance.profiles or cluster.coverage.loading or not cluster.connection.up:
        return []
    return cluster.remember(
        "absences",
        (cluster.tick(time.time()), cluster.provenance),
        lambda: [
            Problem(
                ("profile", "", "", profile, why),
                status,
                f"profile {short_name(profile)}",
                why,
                (cluster.name,),
                since_known=False,
            )
            for profile, status, why in absences(fleet, cluster)
        ],
    )


def absences(fleet: Fleet, cluster: Cluster) -> Iterator[tuple[str, Status, str]]:
    """What is wrong with Provisioned profiles there, and has no object to show it."""
    members = [member for member, name in fleet.members.items() if name == cluster.name]
    for profile in fleet.profiles.values():
        for application in filter(None, map(profile.applications.get, members)):
            if application.state != PROVISIONED:
                continue
            for check in check_states(fleet, profile, cluster):
                if check.empty:
                    yield profile.name, Status.DEGRADED, f"check {check.name}: {check.message}"
            if application.releases and not unreadable(fleet, application):
                for why in vanished(fleet, application, records_of(fleet, application)):
                    yield profile.name, Status.UNKNOWN, why
