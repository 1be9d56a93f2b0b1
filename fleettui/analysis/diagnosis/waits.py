"""Objects that wait for a controller: for a load balancer, a resize or a finalizer, say."""

from fleettui.analysis.diagnosis.base import RULE, Check, Explainer, Stage, Verdicts, evidence
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import Object, text_at, value_at
from fleettui.model.reasons import Reason
from fleettui.model.text import counted
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record
from fleettui.store.warnings import Event

_REFUSALS = 3
_PATIENCE_SECONDS = 60  # a controller's first retries come within a second
_LONGEST_RETRY_SECONDS = 1200  # controller-runtime backs off for up to 1,000 s
# Their waits have checks of their own.
_EXPLAINED_ELSEWHERE = kinds.WORKLOADS | {kinds.POD, kinds.NODE, kinds.AUTOSCALER}
# Policy engines put these on whatever they audit, and they hold nothing up.
_AUDIT_REASONS = ("PolicyViolation", "AuditViolation", "DryrunViolation", "WarningAdmission")
_FINALIZER_WAITS = {
    "kubernetes.io/pvc-protection": "a pod still uses it",
    "kubernetes.io/pv-protection": "a claim is still bound to it",
    "service.kubernetes.io/load-balancer-cleanup": "its load balancer has yet to be deleted",
    "snapshot.storage.kubernetes.io/pvc-as-source-protection": "a snapshot of it is being taken",
    "foregroundDeletion": "objects that it owns still exist",
}


def _waits(record: Record) -> bool:
    own = record.own
    if own is None or own.status is not Status.PROGRESSING:
        return False
    return record.group_kind not in _EXPLAINED_ELSEWHERE and (own.is_base or record.deleting)


def _warnings(view: ClusterView, record: Record) -> list[Event]:
    """The warnings since the wait began, newest first."""
    began = (record.own.since if record.own else None) or record.waiting_since or 0
    # In files, a wait that the object does not date begins when they are read.
    began = 0 if view.from_files and record.own and not record.own.since else began
    events = view.warnings(record)
    return [each for each in events if each.at >= began - 1 and each.reason not in _AUDIT_REASONS]


def _refusal(warnings: list[Event]) -> Event | None:
    """The latest warning that is still being repeated or, failing that, the latest."""
    recent = [each for each in warnings if each.at >= warnings[0].at - _LONGEST_RETRY_SECONDS]
    return min(recent, key=lambda each: each.count < _REFUSALS, default=None)


def _is_unbound_claim(record: Record, obj: Object) -> bool:
    is_bound = text_at(obj, "status", "phase") == "Bound"
    return record.group_kind == kinds.CLAIM and not is_bound and not record.deleting


def explain_wait(view: ClusterView, record: Record, obj: Object) -> Cause | None:
    own = record.own
    if not (own and _waits(record)) or _is_unbound_claim(record, obj):
        return None
    refusal = _refusal(warnings := _warnings(view, record))
    observed = evidence(("event", refusal.message if refusal else ""), ("condition", own.message))
    if record.deleting:
        finalizers = value_at(obj, "metadata", "finalizers")
        names = map(str, finalizers if isinstance(finalizers, list) else ())
        known = next(filter(None, map(_FINALIZER_WAITS.get, names)), "")
        if not (why := refusal.message if refusal else known):
            return None
        text = f"its deletion waits: {why}"
        return Cause(Reason.DELETION_BLOCKED, text, (record.key,), evidence=observed)
    if refusal is None or record.verdict is None:
        return None
    if record.verdict.reason == Reason.RECONCILE_FAILING:
        reason = Reason.RECONCILE_FAILING
    elif record.verdict.status is Status.PROGRESSING and not record.verdict.reason:
        reason = Reason.STUCK
    else:
        return None
    # Not the latest's reason, as several may take turns.
    qualifier = min(each.reason for each in warnings)
    return Cause(reason, _text(own, refusal), (record.key,), qualifier, evidence=observed)


def _text(own: Verdict, refusal: Event) -> str:
    return f"{own.message}: {refusal.message}" if own.message else refusal.message


def degrade_refused(view: ClusterView, record: Record) -> Verdicts:
    own, refusal = record.own, _refusal(_warnings(view, record))
    if own is None or refusal is None or refusal.count < _REFUSALS:
        return
    if _is_unbound_claim(record, record.open()):
        return
    began = own.since or record.created or 0
    lasts = view.has_passed(began + _PATIENCE_SECONDS)
    if lasts and not view.has_passed(refusal.at + _LONGEST_RETRY_SECONDS):
        message = f"{own.message}; {refusal.reason}, {counted(refusal.count, 'time')}"
        yield (
            record,
            Verdict(Status.DEGRADED, message, RULE, own.since, reason=Reason.RECONCILE_FAILING),
        )


WAIT = Explainer(kinds=None, run=explain_wait)
REFUSED_WAIT = Check(kinds=None, applies=_waits, run=degrade_refused, stage=Stage.OTHER_VERDICTS)
