"""Pods that no node fits."""

from fleettui.analysis.diagnosis.base import Explainer, evidence, with_detail
from fleettui.analysis.diagnosis.links import claims_of
from fleettui.analysis.diagnosis.volumes import unbound_claim
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.messages.scheduling import parse_scheduling
from fleettui.model.objects import Object, mappings_at, text_at
from fleettui.model.reasons import Reason
from fleettui.store.records import Record

_NOT_SCHEDULED = ("PodScheduled", "False")
_WORDS = {
    "TooManyPods": "nodes are full",
    "VolumeBinding": "volume claim not bound",
    "VolumeZone": "volume is out of reach",
    "NodePorts": "host port in use",
    "InterPodAffinity": "anti-affinity",
    "PodTopologySpread": "topology spread",
    "NodeUnschedulable": "nodes cordoned",
    "NodeAffinity": "no node matches",
    "TaintToleration": "nodes tainted",
}


def explain_unscheduled(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    conditions = mappings_at(obj, "status", "conditions")
    refusals = (c for c in conditions if (c.get("type"), c.get("status")) == _NOT_SCHEDULED)
    if (refusal := next(refusals, None)) is None:
        return None
    message = text_at(refusal, "message")
    obstacle = parse_scheduling(message)
    for claim in claims_of(view, pod):
        blamed = view.warnings(claim) or obstacle.plugin == "VolumeBinding"
        if blamed and (cause := unbound_claim(view, claim, claim.open())):
            return Cause(
                cause.reason,
                f"claim {claim.name} not bound: {cause.text}",
                (pod.key, claim.key),
                evidence=(*cause.evidence, *evidence(("condition", message))),
            )
    words = f"not enough {obstacle.resource}" if obstacle.resource else _WORDS.get(obstacle.plugin)
    return Cause(
        Reason.UNSCHEDULABLE,
        with_detail(f"unschedulable, {words}" if words else "unschedulable", obstacle.clause),
        (pod.key,),
        qualifier=obstacle.resource or obstacle.plugin,
        evidence=evidence(("condition", message)),
    )


UNSCHEDULED = Explainer(kinds={kinds.POD}, run=explain_unscheduled, reads={kinds.CLAIM})
