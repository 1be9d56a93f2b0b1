"""Controllers whose pods the API server refuses."""

from typing import NamedTuple

from fleettui.analysis.diagnosis.base import (
    RULE,
    Check,
    Explainer,
    Stage,
    Verdicts,
    evidence,
    with_detail,
)
from fleettui.analysis.diagnosis.quotas import spent_quota, still_exceeded
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause, EvidenceSource
from fleettui.model.messages.admission import Refusal, parse_refusal
from fleettui.model.objects import Object, ObjectKey, mappings_at, text_at
from fleettui.model.problem import CLUSTER
from fleettui.model.reasons import Reason
from fleettui.model.times import parse_instant
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record

# The controller retries a refused pod with a back-off of up to about 17 minutes.
_REFUSAL_LASTS_SECONDS = 20 * 60
# Deployments and ReplicaSets say so in their status. These have only events.
_WITHOUT_CONDITION = frozenset({kinds.STATEFUL_SET, kinds.DAEMON_SET, kinds.JOB})
_FULL_OF_PODS = (("pods", 0), ("count/pods", 0))
_WORDS = {
    Reason.LIMIT_RANGE_REFUSED: "a LimitRange refuses the pods",
    Reason.WEBHOOK_UNAVAILABLE: "admission webhook not answering",
    Reason.ADMISSION_REFUSED: "admission webhook refuses the pods",
    Reason.POD_CREATION_FAILED: "cannot create pods",
}


class _Answer(NamedTuple):
    """One refusal by the API server, and where it is recorded."""

    refusal: Refusal
    source: EvidenceSource
    message: str


def explain_refusal(view: ClusterView, workload: Record, obj: Object) -> Cause | None:
    for condition in mappings_at(obj, "status", "conditions"):
        failing = (condition.get("type"), condition.get("status")) == ("ReplicaFailure", "True")
        if failing and condition.get("reason") != "FailedDelete":
            return _cause_now(view, workload, _answers(view, workload, condition))
    return _refusal_in_events(view, workload)


def _answers(view: ClusterView, workload: Record, condition: Object) -> list[_Answer]:
    """Newest first. The condition keeps the first refusal's message, and events have the later."""
    began = parse_instant(condition.get("lastTransitionTime")) or 0
    below = view.children(workload) if workload.group_kind == kinds.DEPLOYMENT else [workload]
    short = [each for each in below if each.ready and each.ready[0] < each.ready[1]]
    events = sorted((e for each in short for e in view.warnings(each)), key=lambda e: -e.at)
    message = text_at(condition, "message")
    later = (
        _Answer(event.meaning, "event", event.message)
        for event in events
        if isinstance(event.meaning, Refusal) and event.at > began
    )
    return [*later, _Answer(parse_refusal(message), "condition", message)]


def _refusal_in_events(view: ClusterView, workload: Record) -> Cause | None:
    if workload.group_kind not in _WITHOUT_CONDITION:
        return None
    event = next((e for e in view.warnings(workload) if isinstance(e.meaning, Refusal)), None)
    if event is None or not isinstance(event.meaning, Refusal):
        return None
    if not view.from_files and view.has_passed(event.at + _REFUSAL_LASTS_SECONDS):
        return None
    pods = [pod for pod in view.children(workload) if pod.group_kind == kinds.POD]
    # Times are whole seconds, and the first retry comes within one. A lasting refusal is repeated.
    got_through = any((pod.created or 0) >= event.at for pod in pods)
    if got_through or (workload.ready and len(pods) >= workload.ready[1]):
        return None
    return _cause_now(view, workload, [_Answer(event.meaning, "event", event.message)])


def refusal_cause(workload: Record, refusal: Refusal, message: str) -> Cause:
    """The cause that one Event gives."""
    return _cause(workload, _Answer(refusal, "event", message))


def _cause_now(view: ClusterView, workload: Record, answers: list[_Answer]) -> Cause:
    """The newest refusal, unless the objects show that it no longer holds."""
    for answer in answers:
        if refusal := _as_it_holds(view, workload, answer.refusal):
            return _cause(workload, answer._replace(refusal=refusal))
        if answer.refusal.reason is Reason.QUOTA_EXCEEDED:
            break  # quotas are checked last, so whatever refused earlier has been mended
    past, chain = answers[0], (workload.key,)
    told = evidence((past.source, past.message))
    if spent := view.memo(spent_quota, workload.namespace, _FULL_OF_PODS):
        quota, usage = spent
        text = f"quota {quota.name} likely refuses the pods: {usage}"
        seen = evidence(("condition", f"{quota.name}: {usage}"))
        return Cause(Reason.QUOTA_EXCEEDED, text, chain, evidence=(*seen, *told), culprit=quota)
    is_quota = past.refusal.reason is Reason.QUOTA_EXCEEDED
    what = "quota {} no longer refuses them" if is_quota else "service account {} now exists"
    return Cause(
        Reason.POD_CREATION_FAILED,
        f"pods await the controller's next try: {what.format(past.refusal.name)}",
        chain,
        evidence=told,
        next_step="wait for the next try, which may take 17 minutes, or restart the rollout",
        vague=True,
    )


def _as_it_holds(view: ClusterView, workload: Record, refusal: Refusal) -> Refusal | None:
    if refusal.reason is Reason.SERVICE_ACCOUNT_MISSING:
        account = view.find(kinds.SERVICE_ACCOUNT, workload.namespace, refusal.name)
        return None if account and account.body else refusal
    if refusal.reason is Reason.QUOTA_EXCEEDED:
        excesses = view.memo(still_exceeded, workload.namespace, refusal.name, refusal.excesses)
        return None if excesses is None else refusal._replace(excesses=excesses)
    return refusal


def _cause(workload: Record, answer: _Answer) -> Cause:
    refusal, culprit, qualifier, step = answer.refusal, None, "", ""
    reason, name, detail = refusal.reason, refusal.name, refusal.detail
    if reason is Reason.SERVICE_ACCOUNT_MISSING:
        text = f"service account {name} not found"
    elif reason is Reason.QUOTA_EXCEEDED:
        culprit = ObjectKey(workload.cluster, *kinds.QUOTA, workload.namespace, name)
        amounts = "; ".join(
            f"{each.resource} {each.used} of {each.limit} used, {each.requested} more asked"
            for each in refusal.excesses
        )
        text = with_detail(f"quota {name} exceeded", amounts)
        if not amounts:
            text = with_detail(f"quota {name} refuses the pods", detail)
        if detail.startswith("must specify"):
            step = "set the requests and limits that the quota counts, or give defaults for them"
    elif call := refusal.call:
        # One problem for all that it blocks, even where its backend cannot be seen to fail.
        text = f"webhook {call.webhook} does not answer: {call.error}"
        culprit = ObjectKey(workload.cluster, *kinds.SERVICE, call.namespace, call.service)
        if not call.service:
            qualifier = call.webhook
            culprit = ObjectKey(workload.cluster, "", CLUSTER, "", workload.cluster)
    elif reason is Reason.POD_SECURITY_REFUSED:
        text = with_detail(f"pod security level {name} refuses the pods", detail)
    elif reason is Reason.ADMISSION_REFUSED and name:
        refuser, qualifier = "policy" if refusal.by_policy else "webhook", name
        text = with_detail(f"admission {refuser} {name} refuses the pods", detail)
    else:
        text = with_detail(_WORDS[reason], detail)
    return Cause(
        reason,
        text,
        (workload.key,),
        qualifier=qualifier,
        evidence=evidence((answer.source, answer.message)),
        next_step=step,
        culprit=culprit,
        webhook=refusal.call.webhook if refusal.call else "",
    )


def degrade_refused(view: ClusterView, workload: Record) -> Verdicts:
    if workload.own and (cause := _refusal_in_events(view, workload)):
        yield workload, Verdict(Status.DEGRADED, cause.text, RULE, workload.own.since)


REFUSAL = Explainer(
    kinds=kinds.WORKLOADS - {kinds.CRON_JOB},
    run=explain_refusal,
    reads={kinds.EVENT, kinds.QUOTA, kinds.SERVICE_ACCOUNT},
)
REFUSED_PODS = Check(
    kinds=_WITHOUT_CONDITION,
    applies=lambda w: w.own and w.own.status is Status.PROGRESSING and not w.deleting,
    run=degrade_refused,
    stage=Stage.WORKLOAD_VERDICTS,
    reads={kinds.EVENT},
)
