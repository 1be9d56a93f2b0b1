"""Containers that crash, run out of memory, cannot start or are not ready."""

from fleettui.analysis.diagnosis.base import Explainer, evidence, with_detail
from fleettui.analysis.diagnosis.containers import Container, containers_of, suspect
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.messages.config import parse_absent_source
from fleettui.model.messages.wording import innermost_error
from fleettui.model.objects import Object, count_at, text_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status
from fleettui.store.records import Record

_STABLE_SECONDS = 600  # a run this long makes the kubelet forget earlier crashes
_LOOP_RESTARTS = 3  # for a container that is ready between its crashes


def explain_container(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    container = suspect(containers_of(obj))
    # The containers of an evicted or timed-out pod were only stopped with it.
    if container is None or (pod.finished and text_at(obj, "status", "reason")):
        return None
    if container.waiting_for not in ("", "CrashLoopBackOff"):
        return _cannot_start(pod, container)
    if _has_crashed(view, pod, container):
        return _crash(pod, container)
    if container.ready or container.init or pod.verdict is None:
        return None
    return Cause(
        Reason.CONTAINER_NOT_READY,
        pod.verdict.message,
        (pod.key,),
        qualifier=container.name,
        container=container.name,
        evidence=evidence(("condition", f"{container.label}: {container.state}")),
        vague=True,
    )


def _cannot_start(pod: Record, container: Container) -> Cause:
    message, qualifier = container.waiting_message, container.name
    reason, text = Reason.CONTAINER_CANNOT_START, f"{container.label} cannot start"
    if absent := parse_absent_source(message):
        what = f"{absent.kind} {absent.name}"
        lack = f"{what} has no key {absent.key}" if absent.key else f"{what} not found"
        reason, text, qualifier = Reason.CONFIG_MISSING, f"{lack}, {text}", what
    else:
        text = with_detail(text, _gist(message) or container.waiting_for)
    said = with_detail(container.waiting_for, message)
    return Cause(
        reason,
        text,
        (pod.key,),
        qualifier=qualifier,
        container=container.name,
        evidence=evidence(("condition", said)),
    )


def _gist(message: str) -> str:
    """A runtime's error without the layers above it, where there are many."""
    return innermost_error(message) if message.count(": ") > 2 else message


def _has_crashed(view: ClusterView, pod: Record, container: Container) -> bool:
    """Whether a failed run explains the container, be it waiting, running or terminated now."""
    if not container.running:
        return True
    if container.ready:
        return pod.was(Status.DEGRADED)
    finished = container.finished_at
    recent = finished is None or not view.has_passed(finished - view.clock_skew + _STABLE_SECONDS)
    return (container.last_run_failed or container.restarts > 1) and recent and _brief(container)


def _brief(container: Container) -> bool:
    started, finished = container.started_at(last_run=True), container.finished_at
    return not (started and finished) or finished - started < _STABLE_SECONDS


def _crash(pod: Record, container: Container) -> Cause:
    run, label = container.last_run, container.label
    restarts = (_LOOP_RESTARTS if container.ready else 2) if container.running else 1
    loops = container.crash_loops or (container.restarts >= restarts and _brief(container))
    limit = text_at(container.spec, "resources", "limits", "memory")
    said = text_at(run, "message")
    if container.out_of_memory:
        reason = Reason.OUT_OF_MEMORY
        text = f"{label} crash-loops, OOM-killed" if loops else f"{label} was OOM-killed"
        text += f" at its {limit} limit" if limit else ""
    else:
        reason, text = Reason.CONTAINER_CRASHED, f"{label} {'crash-loops' if loops else 'failed'}"
        text += f", exit {count_at(run, 'exitCode')}" if run else ""
    return Cause(
        reason,
        with_detail(text, said),
        (pod.key,),
        qualifier=container.name,
        container=container.name,
        evidence=evidence(
            ("condition", f"{label} of pod {pod.name}: {container.state}"),
            ("condition", said),
            ("spec", f"memory limit {limit or 'not set'}" if container.out_of_memory else ""),
        ),
    )


CONTAINER_FAILURE = Explainer(kinds={kinds.POD}, run=explain_container)
