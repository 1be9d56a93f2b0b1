"""The problem of a control plane component whose Lease has run out."""

from fleettui.analysis.diagnosis.base import evidence
from fleettui.analysis.diagnosis.control_plane import component_key, failing_pod, stopped_components
from fleettui.analysis.diagnosis.scheduler import DEFAULT_SCHEDULER
from fleettui.analysis.problems.next_steps import next_step
from fleettui.analysis.view import ClusterView
from fleettui.model import leases
from fleettui.model.leases import Lease
from fleettui.model.problem import Impact, Problem, ProblemId, Subject
from fleettui.model.reasons import Reason
from fleettui.model.times import format_instant
from fleettui.model.verdict import Status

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
    found = []
    for component, lease in view.memo(stopped_components).items():
        pod = failing_pod(view, component)
        # Its pod's row says why it has stopped.
        if not (pod and pod.was(Status.DEGRADED)):
            found.append(_problem(view, lease))
    return [each.as_stale() for each in found] if found and view.connection.lost else found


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
