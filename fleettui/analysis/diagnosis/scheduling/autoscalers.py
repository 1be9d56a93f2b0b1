"""What a node autoscaler does for a pod: it adds a node, cannot, or adds one that never joins."""

from typing import NamedTuple

from msgspec.structs import replace

from fleettui.analysis.diagnosis.base import RULE, Check, Explainer, Stage, Verdicts, evidence
from fleettui.analysis.diagnosis.scheduling.nodes import newest_node
from fleettui.analysis.view import ClusterView
from fleettui.model.cause import Cause
from fleettui.model.messages.node_autoscalers import Decision, parse_decision
from fleettui.model.objects import GroupKind, Object, ObjectKey, mappings_at, text_at
from fleettui.model.problem import NODE_GROUP
from fleettui.model.reasons import Reason
from fleettui.model.times import parse_instant
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record

JOINING_SECONDS = 600  # both autoscalers give up on a machine after 15 minutes
_NODE_CLAIM = GroupKind("karpenter.sh", "NodeClaim")
_POOL_LABEL = "karpenter.sh/nodepool"


class Answer(NamedTuple):
    """An autoscaler's latest decision about a pod."""

    decision: Decision
    message: str
    at: float


def latest_answer(view: ClusterView, pod: Record) -> Answer | None:
    for event in view.events(pod):
        if decision := parse_decision(event.reason, event.message):
            return Answer(decision, event.message, event.at)
    return None


def at_maximum(view: ClusterView, pod: Record, answer: Answer) -> Cause | None:
    outcome, group, _ = answer.decision
    if outcome != "at maximum":
        return None
    what = f"node group {group}" if group else "the node autoscaler"
    text = f"{what} is at its maximum, so pods that fit no node get no new one"
    return Cause(Reason.NODE_GROUP_AT_MAXIMUM, text, (pod.key,), culprit=_group(view, group))


def never_joined(view: ClusterView, pod: Record, answer: Answer) -> Cause | None:
    outcome, group, claim = answer.decision
    if claim:
        cause = view.memo(_absent_node_named, claim)
        return replace(cause, chain=(pod.key,)) if cause else None
    if outcome != "adding" or not view.has_passed(answer.at + JOINING_SECONDS):
        return None
    if not 0 < view.memo(newest_node) < answer.at:
        return None  # it came and other pods took it, or the nodes cannot be seen
    what = f"node group {group}" if group else "the node autoscaler"
    text = f"{what} was asked for a node that likely never joined"
    return Cause(Reason.NODE_NEVER_JOINED, text, (pod.key,), culprit=_group(view, group))


def _group(view: ClusterView, name: str) -> ObjectKey:
    """The culprit. The groups that the autoscaler does not name count as one."""
    return ObjectKey(view.name, "", NODE_GROUP, "", name or "autoscaled")


def _absent_node_named(view: ClusterView, name: str) -> Cause | None:
    claim = view.find(_NODE_CLAIM, "", name)
    return explain_absent_node(view, claim, claim.open()) if claim and claim.body else None


def explain_absent_node(view: ClusterView, claim: Record, obj: Object) -> Cause | None:
    conditions = {text_at(c, "type"): c for c in mappings_at(obj, "status", "conditions")}
    launch, registration = conditions.get("Launched"), conditions.get("Registered")
    if text_at(launch, "status") != "True" or text_at(registration, "status") in ("", "True"):
        return None
    launched = parse_instant(text_at(launch, "lastTransitionTime")) or claim.created
    if launched is None or not view.has_passed(launched + JOINING_SECONDS):
        return None
    # The pool is the culprit, as a claim is soon replaced by another that fares no better.
    pool = claim.labels.get(_POOL_LABEL)
    return Cause(
        Reason.NODE_NEVER_JOINED,
        f"the machine of NodeClaim {claim.name} never joined: launched, but not registered",
        (claim.key,),
        evidence=evidence(
            ("condition", text_at(registration, "message")),
            ("spec", text_at(obj, "status", "providerID")),
        ),
        culprit=ObjectKey(view.name, _NODE_CLAIM.group, "NodePool", "", pool)
        if pool
        else claim.key,
    )


def _is_joining(claim: Record) -> bool:
    return bool(claim.own and claim.own.status is Status.PROGRESSING) and not claim.deleting


def degrade_overdue_node(view: ClusterView, claim: Record) -> Verdicts:
    if claim.own and (cause := explain_absent_node(view, claim, claim.open())):
        yield claim, Verdict(Status.DEGRADED, cause.text, RULE, claim.own.since)


ABSENT_NODE = Explainer(kinds={_NODE_CLAIM}, run=explain_absent_node)
OVERDUE_NODE = Check(
    kinds={_NODE_CLAIM}, applies=_is_joining, run=degrade_overdue_node, stage=Stage.OTHER_VERDICTS
)
