"""Pods that look well or on their way just now, while their events show that they are neither."""

from fleettui.analysis.diagnosis.base import RULE, Check, Stage, Verdicts
from fleettui.analysis.diagnosis.containers import Container, containers_of
from fleettui.analysis.diagnosis.crashes import LOOP_RESTARTS, crash_cause
from fleettui.analysis.diagnosis.probes import FailingProbe, failing_probe
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.messages.runtime import is_restart_back_off
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record
from fleettui.store.warnings import Event

_ALARM_SECONDS = 300  # as the Pod rule counts a crash against a container
_LONGEST_BACK_OFF_SECONDS = 300
_MARGIN_SECONDS = 30


def _may_hide_a_failure(pod: Record) -> bool:
    if pod.own is None or pod.deleting or pod.finished:
        return False
    if pod.own.status is Status.PROGRESSING:
        return bool(pod.restarts) or pod.pod_phase == "Running"
    return bool(pod.restarts) and pod.own.status is Status.HEALTHY


def degrade_hidden_failure(view: ClusterView, pod: Record) -> Verdicts:
    warnings = view.warnings(pod)
    if not warnings or pod.own is None:
        return
    obj = pod.open()
    for container in containers_of(obj):
        if container.has_completed:
            continue
        found = failing_probe(view, pod, obj, container)
        if found and _will_not_pass(view, found):
            # Our words alone, as a probe's output may quote the spec.
            text = found.mistake.text if found.mistake else "fails"
            text = f"{found.failure.probe.lower()} probe of {container.name} {text}"
        elif _backs_off(view, container, warnings):
            text = crash_cause(pod, container, quote=False).text
        else:
            continue
        since = pod.own.since if pod.own.status is Status.PROGRESSING else container.finished_at
        yield pod, Verdict(Status.DEGRADED, text, RULE, since)
        return


def _will_not_pass(view: ClusterView, found: FailingProbe) -> bool:
    container, probe = found.container, found.probe
    sure_after = found.mistake.sure_after if found.mistake else None
    if found.kills:
        return (container.restarts > 1 or sure_after == 0) and _still_loops(view, container)
    if probe is None or sure_after is None or found.event.count < probe.threshold:
        return False
    started = container.started_at(last_run=False) - view.clock_skew
    return view.has_passed(started + probe.delay + sure_after)


def _backs_off(view: ClusterView, container: Container, warnings: list[Event]) -> bool:
    """Whether the kubelet has been delaying its restarts, whatever its last run's exit code."""
    if container.restarts < LOOP_RESTARTS:
        return False
    started = container.started_at(last_run=not container.running)
    # Twice the delay, as repeated events are throttled.
    earliest = started - view.clock_skew - 2 * _LONGEST_BACK_OFF_SECONDS
    return any(
        is_restart_back_off(event.message) and event.at >= earliest
        for event in warnings
        if event.container in ("", container.name)
    ) and _still_loops(view, container)


def _still_loops(view: ClusterView, container: Container) -> bool:
    """Whether its last run was brief, and the present one has not clearly outlasted that."""
    began = container.started_at(last_run=False) or container.finished_at
    if not began or not container.ran_briefly:
        return False
    wait = min(
        2 * (container.last_run_seconds or _MARGIN_SECONDS) + _MARGIN_SECONDS, _ALARM_SECONDS
    )
    return not view.has_passed(began - view.clock_skew + wait)


HIDDEN_FAILURE = Check(
    kinds={kinds.POD},
    applies=_may_hide_a_failure,
    run=degrade_hidden_failure,
    stage=Stage.POD_VERDICTS,
    reads={kinds.EVENT},
)
