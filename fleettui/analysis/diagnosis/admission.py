"""Controllers whose pods the API server refuses."""

from fleettui.analysis.diagnosis.base import (
    RULE,
    Check,
    Explainer,
    Stage,
    Verdicts,
    evidence,
    with_detail,
)
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause, EvidenceSource
from fleettui.model.messages.admission import Refusal, parse_refusal
from fleettui.model.objects import Object, mappings_at, text_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record

# The controller retries a refused pod with a back-off of up to about 17 minutes.
_REFUSAL_LASTS_SECONDS = 20 * 60
# Deployments and ReplicaSets say so in their status. These have only events.
_WITHOUT_CONDITION = frozenset({kinds.STATEFUL_SET, kinds.DAEMON_SET, kinds.JOB})
_WORDS = {
    Reason.QUOTA_EXCEEDED: "quota refuses the pods",
    Reason.POD_SECURITY_REFUSED: "pod security refuses the pods",
    Reason.WEBHOOK_UNAVAILABLE: "admission webhook not answering",
    Reason.ADMISSION_REFUSED: "admission webhook refuses the pods",
    Reason.POD_CREATION_FAILED: "cannot create pods",
}


def explain_refusal(view: ClusterView, workload: Record, obj: Object) -> Cause | None:
    for condition in mappings_at(obj, "status", "conditions"):
        failing = (condition.get("type"), condition.get("status")) == ("ReplicaFailure", "True")
        if failing and condition.get("reason") != "FailedDelete":
            message = text_at(condition, "message")
            return _cause(workload, parse_refusal(message), "condition", message)
    return _refusal_in_events(view, workload)


def _refusal_in_events(view: ClusterView, workload: Record) -> Cause | None:
    if workload.group_kind not in _WITHOUT_CONDITION:
        return None
    event = next((e for e in view.warnings(workload) if isinstance(e.meaning, Refusal)), None)
    if event is None or not isinstance(event.meaning, Refusal):
        return None
    if not view.from_files and view.has_passed(event.at + _REFUSAL_LASTS_SECONDS):
        return None
    pods = [pod for pod in view.children(workload) if pod.group_kind == kinds.POD]
    got_through = any((pod.created or 0) > event.at for pod in pods)
    if got_through or (workload.ready and len(pods) >= workload.ready[1]):
        return None
    return _cause(workload, event.meaning, "event", event.message)


def _cause(workload: Record, refusal: Refusal, source: EvidenceSource, message: str) -> Cause:
    if account := refusal.service_account:
        text = f"service account {account} not found"
    else:
        text = with_detail(_WORDS[refusal.reason], refusal.detail)
    return Cause(refusal.reason, text, (workload.key,), evidence=evidence((source, message)))


def degrade_refused(view: ClusterView, workload: Record) -> Verdicts:
    if workload.own and (cause := _refusal_in_events(view, workload)):
        yield workload, Verdict(Status.DEGRADED, cause.text, RULE, workload.own.since)


REFUSAL = Explainer(
    kinds=kinds.WORKLOADS - {kinds.CRON_JOB}, run=explain_refusal, reads={kinds.EVENT}
)
REFUSED_PODS = Check(
    kinds=_WITHOUT_CONDITION,
    applies=lambda w: w.own and w.own.status is Status.PROGRESSING and not w.deleting,
    run=degrade_refused,
    stage=Stage.WORKLOAD_VERDICTS,
    reads={kinds.EVENT},
)
