"""Claims that do not bind."""

from fleettui.analysis.diagnosis.base import Explainer, evidence
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import Object, text_at
from fleettui.model.reasons import Reason
from fleettui.store.records import Record


def unbound_claim(view: ClusterView, claim: Record, obj: Object) -> Cause | None:
    if text_at(obj, "status", "phase") in ("Bound", "Lost"):
        return None
    told = next((event.message for event in view.warnings(claim)), "")
    said = claim.verdict.message if claim.verdict else "pending"
    observed = evidence(("event", told), ("condition", said))
    return Cause(Reason.CLAIM_NOT_BOUND, told or said, (claim.key,), evidence=observed)


UNBOUND_CLAIM = Explainer(kinds={kinds.CLAIM}, run=unbound_claim, reads={kinds.EVENT})
