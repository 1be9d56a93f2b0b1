"""The problem of a control plane component whose Lease has run out."""

from fleettui.analysis.diagnosis.base import evidence
from fleettui.analysis.diagnosis.control_plane import (
    DEFAULT_SCHEDULER,
    component_key,
    components_stopped_by_pods,
    stopped_components,
)
from fleettui.analysis.problems.next_steps import next_step
from fleettui.analysis.view import ClusterView
from fleettui.model import leases
from fleettui.model.leases import Lease
from fleettui.model.objects import ObjectKey
from fleettui.model.problem import Impact, Problem, ProblemId, Subject
from fleettui.model.reasons import Reason
from fleettui.model.times import format_instant
from fleettui.model.verdict import Status

_NAMES = {leases.CONTROLLER_MANAGER: "the controller manager", leases.SCHEDULER: "the scheduler"}
_OUTAGES = {
    leases.CONTROLLER_MANAGER: (
        Reason.CONTROLLER_MANAGER_DOWN,
        "",
        "the controller manager has stopped: statuses are frozen, and lost pods are not replaced",
    ),
    # With the id of the problem that its waiting pods give, so that the two are one row.
    leases.SCHEDULER: (
        Reason.SCHEDULER_DOWN,
        DEFAULT_SCHEDULER,
        "the scheduler has stopped: its Lease has expired, and no new pod gets a node",
    ),
}


def control_plane_problems(view: ClusterView) -> list[Problem]:
    # Their pods' rows say that they have stopped, and why.
    explained = view.memo(components_stopped_by_pods).values()
    stopped = view.memo(stopped_components).values()
    found = [_problem(view, lease) for lease in stopped if lease.name not in explained]
    return [each.as_stale() for each in found] if found and view.connection.lost else found


def outage_caused_by(view: ClusterView, pod: ObjectKey) -> str:
    """In words, the outage of the component that has stopped for want of this pod, if any."""
    component = view.memo(components_stopped_by_pods).get(pod)
    return f"{_NAMES[component]} has stopped" if component else ""


def _problem(view: ClusterView, lease: Lease) -> Problem:
    reason, qualifier, summary = _OUTAGES[lease.name]
    culprit = component_key(view, lease.name)
    subject = Subject(*culprit[1:])
    act = f"last renewed by {lease.holder}" if lease.holder else "given up"
    told = f"Lease {leases.NAMESPACE}/{lease.name} was {act} at {format_instant(lease.renewed)}"
    return Problem(
        id=str(ProblemId(reason, subject, qualifier, view.name)),
        subject=subject,
        status=Status.DEGRADED,
        impact=Impact.DOWN,
        reason=str(reason),
        summary=summary,
        title=f"control plane {culprit.name}",
        culprit=culprit,
        clusters=(view.name,),
        since=lease.renewed - view.clock_skew,
        evidence=evidence(("condition", told)),
        next_step=next_step(reason),
    )
