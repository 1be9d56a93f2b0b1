"""Causes that an object's verdict states by itself, where no explainer knows more."""

from fleettui.analysis.diagnosis.base import Explainer, evidence
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import Object, mappings_at, text_at, value_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record

_BY_KIND = {
    **dict.fromkeys(kinds.REPLICATED, Reason.PODS_UNAVAILABLE),
    **dict.fromkeys(kinds.BATCH, Reason.JOB_FAILED),
    kinds.AUTOSCALER: Reason.AUTOSCALER_FAILING,
    kinds.DISRUPTION_BUDGET: Reason.DISRUPTION_BUDGET_UNMET,
}
_BY_STATUS = {
    Status.MISSING: Reason.OBJECT_MISSING,
    Status.UNKNOWN: Reason.STATUS_UNKNOWN,
    Status.PROGRESSING: Reason.STUCK,
}


def stated_cause(record: Record, verdict: Verdict, obj: Object) -> Cause:
    """The verdict's message, under a reason that comes from values and not from that message."""
    reason: str
    qualifier, vague = "" if verdict.is_base else verdict.rule, False
    if verdict.failed:
        reason = Reason.RULE_FAILED
    elif verdict.reason:
        reason = verdict.reason
    elif not verdict.is_base:
        reason = Reason.RULE_VIOLATED
    elif record.deleting:
        reason, vague = Reason.DELETION_BLOCKED, True
    else:
        reason = _BY_STATUS.get(verdict.status) or _BY_KIND.get(record.group_kind, Reason.UNHEALTHY)
        qualifier, vague = _ready_reason(obj) if reason is Reason.UNHEALTHY else "", True
    return Cause(
        reason,
        verdict.message or f"{verdict.status}, by rule {verdict.rule}",
        (record.key,),
        qualifier=qualifier,
        evidence=evidence(("condition", verdict.message)),
        vague=vague,
    )


def _ready_reason(obj: Object) -> str:
    """The code that the object's controller gives for its not being Ready."""
    conditions = mappings_at(obj, "status", "conditions")
    unready = (c for c in conditions if (c.get("type"), c.get("status")) == ("Ready", "False"))
    return text_at(next(unready, None), "reason")


def explain_by_verdict(view: ClusterView, record: Record, obj: Object) -> Cause | None:
    """Goes by the verdict where the object is being deleted, or its rule has given a reason."""
    verdict = record.verdict
    if verdict and record.deleting and record.finished and (held := _held_pod(record, obj)):
        return held
    if verdict and (record.deleting or verdict.reason):
        return stated_cause(record, verdict, obj)
    return None


def _held_pod(pod: Record, obj: Object) -> Cause | None:
    """A pod whose containers have stopped, so that only its finalizers keep it."""
    listed = value_at(obj, "metadata", "finalizers")
    if not (listed and isinstance(listed, list)):
        return None
    names = ", ".join(map(str, listed))
    text = f"deleted pod {pod.name} is held by finalizer {names}"
    # Its replacement needs its name.
    blocks = pod.owner is not None and pod.owner.kind == kinds.STATEFUL_SET
    return Cause(
        Reason.DELETION_BLOCKED,
        f"{text}, so it is not replaced" if blocks else text,
        (pod.key,),
        evidence=evidence(("spec", f"finalizers: {names}")),
        vague=True,
    )


DELETION_OR_RULE = Explainer(kinds=None, run=explain_by_verdict)
