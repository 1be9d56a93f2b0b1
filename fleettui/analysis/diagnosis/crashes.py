"""Containers that crash, run out of memory, cannot start or are not ready."""

from fleettui.analysis.diagnosis.base import Explainer, evidence, with_detail
from fleettui.analysis.diagnosis.containers import (
    STABLE_SECONDS,
    Container,
    containers_of,
    suspect,
)
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause, Evidence
from fleettui.model.messages.config import parse_absent_source
from fleettui.model.messages.runtime import (
    denied_paths,
    is_read_only,
    is_runtime_timeout,
    start_error,
    starved_at_start,
    telling_line,
)
from fleettui.model.objects import Object, count_at, mappings_at, text_at
from fleettui.model.reasons import Reason
from fleettui.model.secrets import redact
from fleettui.model.verdict import Status
from fleettui.store.records import Record

LOOP_RESTARTS = 2  # for a running container: the kubelet first delays the second
_START_ERRORS = ("StartError", "ContainerCannotRun")
# By the conventions of shells, in which a code above 128 is that plus a signal's number.
_EXIT_CODES = {
    0: "its command ends, though it should keep running",
    126: "likely a command that is not executable",
    127: "likely a command that is not found",
    132: "illegal instruction (SIGILL)",
    134: "aborted (SIGABRT)",
    135: "bus error (SIGBUS)",
    136: "arithmetic error (SIGFPE)",
    137: "killed (SIGKILL)",
    139: "segmentation fault (SIGSEGV)",
    143: "told to stop (SIGTERM)",
}


def explain_container(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    container = suspect(containers_of(obj))
    # The containers of an evicted or timed-out pod were only stopped with it.
    if container is None or (pod.finished and text_at(obj, "status", "reason")):
        return None
    if container.waiting_for not in ("", "CrashLoopBackOff"):
        return _cannot_start(pod, container, container.waiting_for, container.waiting_message)
    ending = text_at(container.last_run, "reason")
    if ending in _START_ERRORS and _has_crashed(view, pod, container):
        return _cannot_start(pod, container, ending, text_at(container.last_run, "message"))
    if _has_crashed(view, pod, container):
        return crash_cause(pod, container)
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


def explain_starved_sandbox(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    """A pod's sandbox runs under the sum of its containers' limits, and can be killed by that."""
    containers = containers_of(obj) if pod.pod_phase == "Pending" else []
    if not containers or not all(each.never_started for each in containers):
        return None
    told = next((e.message for e in view.warnings(pod) if starved_at_start(e.message)), "")
    limited = [each for each in containers if each.memory_limit] or containers
    container = min(limited, key=lambda each: each.init)
    return _starved(pod, container, evidence(("event", told))) if told else None


def _starved(pod: Record, container: Container, observed: tuple[Evidence, ...]) -> Cause:
    limit = container.memory_limit
    detail = f"its {limit} memory limit is too low" if limit else ""
    return Cause(
        Reason.OUT_OF_MEMORY,
        with_detail(f"{container.label} is OOM-killed as it starts", detail),
        (pod.key,),
        qualifier=container.name,
        container=container.name,
        evidence=observed + evidence(("spec", f"memory limit {limit or 'not set'}")),
    )


def _cannot_start(pod: Record, container: Container, code: str, message: str) -> Cause:
    observed = evidence(("condition", with_detail(code, message)))
    if starved_at_start(message):
        return _starved(pod, container, observed)
    qualifier, step = container.name, ""
    reason, text = Reason.CONTAINER_CANNOT_START, f"{container.label} cannot start"
    if absent := parse_absent_source(message):
        what = f"{absent.kind} {absent.name}"
        lack = f"{what} has no key {absent.key}" if absent.key else f"{what} not found"
        reason, text, qualifier = Reason.CONFIG_MISSING, f"{lack}, {text}", what
    elif is_runtime_timeout(message):
        text += ": the container runtime does not answer in time"
        step = "check the load on the pod's node, and read its container runtime's log"
    else:
        text = with_detail(text, start_error(redact(message)) or code)
    return Cause(
        reason,
        text,
        (pod.key,),
        qualifier=qualifier,
        container=container.name,
        secret=absent.secret if absent else "",
        evidence=observed,
        next_step=step,
    )


def has_settled(view: ClusterView, container: Container) -> bool:
    """Whether it has been running for so long that its last run explains nothing."""
    finished = container.finished_at if container.running else None
    if container.last_run_lost:
        finished = container.started_at(last_run=False)
    return finished is not None and view.has_passed(finished - view.clock_skew + STABLE_SECONDS)


def _has_crashed(view: ClusterView, pod: Record, container: Container) -> bool:
    """Whether a failed run explains the container, be it waiting, running or terminated now."""
    if not container.running:
        return True
    recent = not has_settled(view, container)
    if container.ready:
        return recent and pod.was(Status.DEGRADED)
    failed = container.last_run_failed or container.restarts > 1
    return failed and recent and container.ran_briefly


def crash_cause(pod: Record, container: Container, *, quote: bool = True) -> Cause:
    """How a container's last run ended, with its termination message if that may be quoted."""
    run, label, limit = container.last_run, container.label, container.memory_limit
    restarts = LOOP_RESTARTS if container.running else 1
    loops = container.crash_loops or (container.restarts >= restarts and container.ran_briefly)
    # Redacted as a whole, as one line of a key no longer looks like a secret.
    said = redact(container.termination_message) if quote else ""
    detail, step = telling_line(said), ""
    if container.out_of_memory:
        reason = Reason.OUT_OF_MEMORY
        text = f"{label} crash-loops, OOM-killed" if loops else f"{label} was OOM-killed"
        text += f" at its {limit} limit" if limit else " with no memory limit set"
        step = "" if limit else "request the memory that it needs, as its node likely ran out"
    else:
        reason, text = Reason.CONTAINER_CRASHED, f"{label} {'crash-loops' if loops else 'failed'}"
        if run:
            code = count_at(run, "exitCode")
            text, detail = f"{text}, exit {code}", detail or _EXIT_CODES.get(code, "")
        if denied := _denied_on_volume(container, said or (container.log_tail if quote else "")):
            detail, step = denied
    return Cause(
        reason,
        with_detail(text, detail),
        (pod.key,),
        qualifier=container.name,
        container=container.name,
        evidence=evidence(
            ("condition", f"{label} of pod {pod.name}: {container.state}"),
            ("condition", said.strip()),
            ("spec", f"memory limit {limit or 'not set'}" if container.out_of_memory else ""),
        ),
        next_step=step,
    )


def _denied_on_volume(container: Container, said: str) -> tuple[str, str] | None:
    """The words and the next step for a program that may not use a path on one of its volumes."""
    mounts = mappings_at(container.spec, "volumeMounts")
    mounts.sort(key=lambda mount: -len(text_at(mount, "mountPath")))
    for path in denied_paths(said):
        for mount in mounts:
            root, name = text_at(mount, "mountPath").rstrip("/"), text_at(mount, "name")
            if not root or not f"{path}/".startswith(f"{root}/"):
                continue
            # Volumes such as ConfigMaps are read-only whatever the mount says.
            shown = root if container.log_tail else path
            if mount.get("readOnly") is True or is_read_only(said, path):
                text = f"no permission for {shown}, as volume {name} is mounted read-only"
                return text, "mount the volume writable, or have the program write elsewhere"
            text = f"permission denied on volume {name}, at {shown}"
            return text, "set the pod's fsGroup or runAsUser to match the volume's owner"
    return None


CONTAINER_FAILURE = Explainer(kinds={kinds.POD}, run=explain_container)
STARVED_SANDBOX = Explainer(kinds={kinds.POD}, run=explain_starved_sandbox, reads={kinds.EVENT})
