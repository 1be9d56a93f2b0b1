"""Containers that the kubelet kills because their postStart hook fails."""

from fleettui.analysis.diagnosis.base import Explainer, evidence, with_detail
from fleettui.analysis.diagnosis.containers import (
    STABLE_SECONDS,
    Container,
    containers_of,
    suspect,
)
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.messages.runtime import hook_error
from fleettui.model.objects import Object, value_at
from fleettui.model.reasons import Reason
from fleettui.model.secrets import redact
from fleettui.store.records import Record


def explain_hook(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    container = suspect(containers_of(obj))
    if container is None:
        return None
    # The hook's output is in the status for only a moment of each round.
    said = container.waiting_message if container.waiting_for == "PostStartHookError" else ""
    told = "" if said else _failure_event(view, pod, container)
    if not (said or told):
        return None
    return Cause(
        Reason.POST_START_HOOK_FAILED,
        with_detail(f"postStart hook of {container.name} fails", hook_error(redact(said))),
        (pod.key,),
        qualifier=container.name,
        container=container.name,
        evidence=evidence(
            ("condition", said),
            ("event", told),
            ("condition", f"{container.label} of pod {pod.name}: {container.state}"),
        ),
    )


def _failure_event(view: ClusterView, pod: Record, container: Container) -> str:
    hooked = value_at(container.spec, "lifecycle", "postStart") is not None
    between_runs = not container.running and container.waiting_for in ("", "CrashLoopBackOff")
    if not (hooked and between_runs) or container.out_of_memory:
        return ""
    # A hook also fails when its container crashes under it, which the exit code then shows.
    if not container.was_stopped:
        return ""
    # Repeated events are throttled, so the last one can be from an earlier run.
    earliest = container.started_at(last_run=True) - view.clock_skew - 2 * STABLE_SECONDS
    for event in view.warnings(pod):
        about_it = event.container in ("", container.name) and event.at >= earliest
        if about_it and event.reason == "FailedPostStartHook":
            return event.message
    return ""


HOOK_FAILURE = Explainer(kinds={kinds.POD}, run=explain_hook, reads={kinds.EVENT})
