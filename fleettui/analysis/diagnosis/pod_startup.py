"""Pods that get no volumes or no sandbox. Only their events tell; their status does not."""

from fleettui.analysis.diagnosis.base import (
    RULE,
    SETTLING_SECONDS,
    Check,
    Explainer,
    Stage,
    Verdicts,
    evidence,
)
from fleettui.analysis.diagnosis.containers import containers_of
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.messages.config import AbsentSource
from fleettui.model.objects import Object
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record
from fleettui.store.warnings import Event

_NO_VOLUME = Reason.VOLUME_MOUNT_FAILED, "cannot mount a volume"
_FAILURES = {
    "FailedMount": _NO_VOLUME,
    "FailedAttachVolume": _NO_VOLUME,
    "FailedCreatePodSandBox": (Reason.SANDBOX_FAILED, "cannot create its sandbox"),
}
_TRIES = 3


def _failures(view: ClusterView, pod: Record) -> list[Event]:
    found = view.warnings(pod) if pod.pod_phase == "Pending" else ()
    return [event for event in found if event.reason in _FAILURES]


def explain_start_failure(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    events = _failures(view, pod)
    # Once any container has started, the volumes and the sandbox are there.
    if not events or not all(each.never_started for each in containers_of(obj)):
        return None
    for event in events:
        if isinstance(absent := event.meaning, AbsentSource):
            what, observed = f"{absent.kind} {absent.name}", evidence(("event", event.message))
            text = f"{what} not found, so a volume cannot be mounted"
            return Cause(Reason.CONFIG_MISSING, text, (pod.key,), qualifier=what, evidence=observed)
    (reason, headline), told = _FAILURES[events[0].reason], events[0].message
    return Cause(reason, f"{headline}: {told}", (pod.key,), evidence=evidence(("event", told)))


def _is_pending(pod: Record) -> bool:
    waiting = pod.own is not None and pod.own.status is Status.PROGRESSING
    return waiting and pod.pod_phase == "Pending" and not pod.deleting


def degrade_lasting_failure(view: ClusterView, pod: Record) -> Verdicts:
    events = _failures(view, pod)
    if events and pod.own and (cause := explain_start_failure(view, pod, pod.open())):
        repeated = any(event.count >= _TRIES for event in events)
        if repeated or view.has_passed((pod.created or 0) + SETTLING_SECONDS):
            yield pod, Verdict(Status.DEGRADED, cause.text, RULE, pod.own.since)


START_FAILURE = Explainer(kinds={kinds.POD}, run=explain_start_failure, reads={kinds.EVENT})
LASTING_START_FAILURE = Check(
    kinds={kinds.POD},
    applies=_is_pending,
    run=degrade_lasting_failure,
    stage=Stage.POD_VERDICTS,
    reads={kinds.EVENT},
)
