"""Nodes that are not ready, and the pods that they take with them."""

from msgspec.structs import replace

from fleettui.analysis.diagnosis.base import RULE, Check, Explainer, Stage, Verdicts, evidence
from fleettui.analysis.diagnosis.containers import containers_of
from fleettui.analysis.diagnosis.node_outages import outage_culprit
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import Object, mappings_at
from fleettui.model.reasons import Reason
from fleettui.model.times import parse_instant
from fleettui.model.verdict import Status, Verdict
from fleettui.store.facts import NodeFacts
from fleettui.store.records import Record
from fleettui.store.relations import Relations

_DECLINE_SECONDS = 600  # for which a dying node may break its pods before it falls silent
FAULT_WORDS: dict[str, str] = {
    Reason.KUBELET_SILENT: "kubelet silent",
    Reason.CONTAINER_RUNTIME_DOWN: "container runtime down",
    Reason.NETWORK_PLUGIN_FAILED: "network plugin not ready",
    Reason.NODE_NOT_READY: "not ready",
}


def node_cause(view: ClusterView, node: Record) -> Cause:
    """Why a node is not well. It needs no verdict, as the node may be out of scope."""
    verdict = node.verdict
    said = verdict.message if verdict and node.was(Status.DEGRADED, Status.PROGRESSING) else ""
    if not (fault := node.node_fault):
        text = said or node.message
        return Cause(
            Reason.NODE_UNHEALTHY, text, (node.key,), evidence=evidence(("condition", text))
        )
    text = FAULT_WORDS[fault] if node.node_ready == "Unknown" else said or FAULT_WORDS[fault]
    return Cause(
        fault,
        text,
        (node.key,),
        evidence=evidence(("condition", said or text)),
        culprit=view.memo(outage_culprit, node.name),
    )


def stranding_node(relations: Relations, pod: Record) -> Record | None:
    """The pod's node, if that explains the pod.

    A kubelet that still reports may show a pod's own fault, and that fault, as with a network
    plugin, may be why the node is not ready.
    """
    node = relations.node_of(pod)
    if node is None or pod.finished or node.node_ready not in ("False", "Unknown"):
        return None
    if node.node_ready == "False" and pod.was(Status.DEGRADED):
        cannot_run = any(c.at_fault and not c.running for c in containers_of(pod.open()))
        return None if cannot_run else node
    return None if _failed_long_before(pod, node) else node


def _failed_long_before(pod: Record, node: Record) -> bool:
    """Whether a pod could not run while its node was still well. Once evicted, it only waits."""
    lost = node.facts.since if isinstance(node.facts, NodeFacts) else None
    if not (lost and pod.own and pod.own.status is Status.DEGRADED) or pod.deleting:
        return False
    obj = pod.open()
    unready_since = (
        parse_instant(condition.get("lastTransitionTime")) or lost
        for condition in mappings_at(obj, "status", "conditions")
        if (condition.get("type"), condition.get("status")) == ("Ready", "False")
    )
    is_old = next(unready_since, lost) < lost - _DECLINE_SECONDS
    return is_old and any(c.at_fault and not c.running for c in containers_of(obj))


def explain_node(view: ClusterView, node: Record, obj: Object) -> Cause:
    return view.memo(node_cause, node)


def explain_stranded_pod(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    if (node := stranding_node(view, pod)) is None:
        return None
    cause = view.memo(node_cause, node)
    text = f"node {node.name}: {cause.text}"
    return replace(cause.through(pod.key), text=text)


def doubt_pods(view: ClusterView, node: Record) -> Verdicts:
    """Marks the pods on a silent node as doubtful, since nobody updates their status."""
    since = node.own.since if node.own else None
    for pod in view.pods_on(node.name):
        if pod.own and not pod.finished:
            status = Status.DEGRADED if pod.own.status is Status.DEGRADED else Status.UNKNOWN
            message = f"{pod.pod_phase or 'its state'} is doubtful: node {node.name} is silent"
            yield pod, Verdict(status, message, RULE, since)


NODE_FAILURE = Explainer(kinds={kinds.NODE}, run=explain_node)
STRANDED_POD = Explainer(kinds={kinds.POD}, run=explain_stranded_pod, reads={kinds.NODE})
SILENT_NODE = Check(
    kinds={kinds.NODE},
    applies=lambda node: node.node_ready == "Unknown",
    run=doubt_pods,
    stage=Stage.POD_VERDICTS,
)
