"""Claims that do not bind, and the pods that wait for them."""

from msgspec.structs import replace

from fleettui.analysis.diagnosis.base import RULE, Check, Explainer, Stage, Verdicts, evidence
from fleettui.analysis.diagnosis.binding import binding_fault
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import Object, mappings_at, text_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.facts import PodFacts
from fleettui.store.records import Record

_READS = frozenset({kinds.EVENT, kinds.VOLUME, kinds.STORAGE_CLASS, kinds.CSI_NODE})


def unbound_claim(view: ClusterView, claim: Record, obj: Object) -> Cause | None:
    if text_at(obj, "status", "phase") in ("Bound", "Lost"):
        return None
    if fault := view.memo(binding_fault, claim):
        return fault.cause
    told = next((event.message for event in view.warnings(claim)), "")
    said = claim.verdict.message if claim.verdict else "pending"
    observed = evidence(("event", told), ("condition", said))
    return Cause(Reason.CLAIM_NOT_BOUND, told or said, (claim.key,), evidence=observed)


def _lasting_cause(view: ClusterView, claim: Record) -> Cause | None:
    fault = view.memo(binding_fault, claim)
    if fault is None or fault.settling is None:
        return None
    return fault.cause if view.has_passed((claim.created or 0) + fault.settling) else None


def _awaited_claims(view: ClusterView, pod: Record) -> list[Record]:
    names = pod.facts.awaited_claims if isinstance(pod.facts, PodFacts) else ()
    return [claim for name in names if (claim := view.find(kinds.CLAIM, pod.namespace, name))]


def _for_pod(pod: Record, claim: Record, cause: Cause) -> Cause:
    # A shared culprit's row is about many claims, and so names none.
    text = cause.text if cause.culprit else f"claim {claim.name} not bound: {cause.text}"
    return replace(cause.through(pod.key), text=text)


def _lasting_wait(view: ClusterView, pod: Record) -> Cause | None:
    for claim in _awaited_claims(view, pod):
        if cause := view.memo(_lasting_cause, claim):
            return _for_pod(pod, claim, cause)
    return None


def explain_waiting_pod(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    if cause := _lasting_wait(view, pod):
        return cause
    conditions = mappings_at(obj, "status", "conditions")
    said = next((text_at(c, "message") for c in conditions if c.get("type") == "PodScheduled"), "")
    # What may pass is to blame only if the scheduler got as far as the pod's volumes.
    for claim in _awaited_claims(view, pod) if "volume" in said.lower() else ():
        if fault := view.memo(binding_fault, claim):
            observed = (*fault.cause.evidence, *evidence(("condition", said)))
            return _for_pod(pod, claim, replace(fault.cause, evidence=observed))
    return None


def _awaits_claims(pod: Record) -> bool:
    if not (isinstance(pod.facts, PodFacts) and pod.facts.awaited_claims) or pod.deleting:
        return False
    return pod.own is not None and pod.own.status is Status.PROGRESSING


def degrade_waiting_pod(view: ClusterView, pod: Record) -> Verdicts:
    if pod.own and (cause := _lasting_wait(view, pod)):
        yield pod, Verdict(Status.DEGRADED, cause.text, RULE, pod.own.since)


def _may_be_pending(claim: Record) -> bool:
    own = claim.own
    return own is not None and own.is_base and own.status in (Status.PROGRESSING, Status.SUSPENDED)


def degrade_claim(view: ClusterView, claim: Record) -> Verdicts:
    if cause := view.memo(_lasting_cause, claim):
        yield claim, Verdict(Status.DEGRADED, cause.text, RULE, claim.created)


UNBOUND_CLAIM = Explainer(kinds={kinds.CLAIM}, run=unbound_claim, reads=_READS)
WAITING_POD = Explainer(kinds={kinds.POD}, run=explain_waiting_pod, reads={kinds.CLAIM})
UNBINDABLE_CLAIM = Check(
    kinds={kinds.CLAIM},
    applies=_may_be_pending,
    run=degrade_claim,
    stage=Stage.OTHER_VERDICTS,
    reads=_READS,
)
POD_WITHOUT_VOLUME = Check(
    kinds={kinds.POD},
    applies=_awaits_claims,
    run=degrade_waiting_pod,
    stage=Stage.POD_VERDICTS,
    reads={kinds.CLAIM},
)
