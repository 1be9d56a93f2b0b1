"""What is wrong with a finished application and has no object to show it."""

from typing import NamedTuple

from fleettui.analysis.applications.checks import check_states
from fleettui.analysis.applications.managed_resources import records_of, unreadable, vanished
from fleettui.analysis.view import ClusterView
from fleettui.model.clusters import ClusterIdentity
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status


class Absence(NamedTuple):
    """A check that matches nothing, or a release that has left nothing."""

    application: str
    status: Status
    reason: Reason
    qualifier: str  # which check or release
    text: str


def absences(view: ClusterView) -> list[Absence]:
    if view.coverage.loading or not view.connection.up:
        return []
    members = [m for m, name in view.fleet.membership.members.items() if name == view.name]
    return [
        absence
        for name in sorted(view.provenance.applications)
        for member in members
        for absence in view.memo(_of_application, name, member)
    ]


def _of_application(view: ClusterView, name: str, member: ClusterIdentity) -> list[Absence]:
    group, app = view.fleet.application(name, member)
    if group is None or app is None or not app.done:
        return []
    found = [
        Absence(
            name,
            Status.DEGRADED,
            Reason.CHECK_MATCHES_NOTHING,
            qualifier=check.name,
            text=f"check {check.name}: {check.message}",
        )
        for check in check_states(view, group)
        if check.empty
    ]
    if app.releases and not unreadable(view.fleet, app):
        gone = vanished(view.fleet, app, records_of(view.fleet, app))
        found += [Absence(name, Status.UNKNOWN, Reason.RELEASE_MISSING, *e) for e in gone.items()]
    return found
