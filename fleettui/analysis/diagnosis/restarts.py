"""Containers that are ready now, but restart often.

A pod's status has only a count and the last run, so "often" must show in those.
"""

from msgspec.structs import replace

from fleettui.analysis.diagnosis.base import Risk, evidence
from fleettui.analysis.diagnosis.containers import Container, containers_of
from fleettui.analysis.diagnosis.crashes import crash_cause
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.messages.probes import ProbeFailure
from fleettui.model.objects import count_at, text_at
from fleettui.model.reasons import Reason
from fleettui.model.times import format_age, format_instant, parse_instant
from fleettui.store.records import Record
from fleettui.store.warnings import Event

_HOUR = 3600
_FEWEST_RESTARTS = 3
_LONGEST_INTERVAL_HOURS = 6
_MANY_RESTARTS = 10
_QUIET_RUNS = 3  # it has recovered once it has outlasted so many of its runs


def restarts_often(view: ClusterView, pod: Record) -> Cause | None:
    obj = pod.open()
    began = parse_instant(text_at(obj, "status", "startTime")) or pod.created
    for container in sorted(containers_of(obj), key=lambda each: -each.restarts):
        if began and _keeps_restarting(view, container, began):
            kill = _probe_kill(view, pod, container)
            # A worker may end on purpose, to start afresh.
            if kill or container.last_run_failed:
                return _cause(pod, container, began, kill)
    return None


def _keeps_restarting(view: ClusterView, container: Container, began: float) -> bool:
    count, ended, lasted = container.restarts, container.finished_at, container.last_run_seconds
    if not container.running or count < _FEWEST_RESTARTS or ended is None or lasted is None:
        return False
    if text_at(container.last_run, "reason") == "Unknown":
        return False  # it was lost when its node restarted
    mean = (ended - began) / count
    # The fewer restarts there are, the closer together they must be.
    longest = min(count - _FEWEST_RESTARTS + 1, _LONGEST_INTERVAL_HOURS) * _HOUR
    # In an old pod, the mean hides what began lately.
    often = max(mean, lasted) <= longest or (count >= _MANY_RESTARTS and lasted <= _HOUR)
    quiet = _QUIET_RUNS * lasted
    if count >= _MANY_RESTARTS:  # the last run may have been shorter than most
        quiet = max(quiet, min(_QUIET_RUNS * mean, _HOUR / 2))
    return often and not view.has_passed(ended - view.clock_skew + quiet)


def _probe_kill(view: ClusterView, pod: Record, container: Container) -> Event | None:
    """A failure of the liveness probe in the last run, if the kubelet ended that run."""
    began = container.started_at(last_run=True) - view.clock_skew
    failures = (
        event
        for event in (view.warnings(pod) if container.was_stopped else ())
        if isinstance(event.meaning, ProbeFailure) and event.meaning.probe == "Liveness"
    )
    return next(
        (e for e in failures if e.container in ("", container.name) and e.at >= began), None
    )


def _cause(pod: Record, container: Container, began: float, kill: Event | None) -> Cause:
    crash, ended = crash_cause(pod, container, quote=False), container.finished_at or began
    how, step = f"with exit {count_at(container.last_run, 'exitCode')}", ""
    if container.out_of_memory:
        limit = container.memory_limit
        how = f"OOM-killed at its {limit} limit" if limit else "OOM-killed with no memory limit set"
        step = crash.next_step or "raise its memory limit, or find what makes it use more"
    elif kill:
        how, step = "likely by its liveness probe", "check the probe's timing, and why it fails"
    times = f"{container.restarts:,} times in {format_age(ended - began, precise=True)}"
    lasted = format_age(container.last_run_seconds or 0, precise=True)
    return replace(
        crash,
        reason=Reason.RESTARTS_OFTEN,
        text=f"{container.label} restarted {times}, last {how}",
        evidence=evidence(
            *crash.evidence,
            ("condition", f"its last run ended at {format_instant(ended)}, after {lasted}"),
            ("event", kill.message if kill else ""),
        ),
        next_step=step,
    )


FREQUENT_RESTARTS = Risk(
    kinds={kinds.POD},
    applies=lambda pod: (pod.restarts or 0) >= _FEWEST_RESTARTS and not pod.finished,
    run=restarts_often,
)
