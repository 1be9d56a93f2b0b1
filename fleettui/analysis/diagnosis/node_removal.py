"""Nodes that are being removed on purpose. Their going silent is no outage."""

from fleettui.analysis.diagnosis.base import RULE, Check, Stage, Verdicts, only_builtin_objects
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.objects import count_at
from fleettui.model.verdict import Status, Verdict
from fleettui.store.facts import NodeFacts
from fleettui.store.records import Record

_REMOVAL_SECONDS = 600  # from the kubelet's last word until the Node object is gone
_TIED_TO_THEIR_NODE = (kinds.DAEMON_SET, kinds.NODE)


def _is_drained_and_leaving(view: ClusterView, node: Record) -> bool:
    facts = node.facts
    if not (isinstance(facts, NodeFacts) and facts.leaving and facts.since):
        return False
    if view.has_passed(facts.since - view.clock_skew + _REMOVAL_SECONDS):
        return False
    if view.fleet.narrowed or not view.coverage.is_complete(kinds.POD, ""):
        return False  # what is left on it cannot be seen
    pods = view.pods_on(node.name)
    return all(p.finished or (p.owner and p.owner.kind in _TIED_TO_THEIR_NODE) for p in pods)


def excuse_node(view: ClusterView, node: Record) -> Verdicts:
    if not view.memo(_is_drained_and_leaving, node):
        return
    if only_builtin_objects(node):
        yield node, Verdict(Status.SUSPENDED, "drained, and being removed", RULE)
    for pod in view.pods_on(node.name):
        if not pod.finished and only_builtin_objects(pod):
            yield pod, Verdict(Status.SUSPENDED, f"node {node.name} is being removed", RULE)


def excuse_daemon_set(view: ClusterView, daemon_set: Record) -> Verdicts:
    """Passes a DaemonSet that lacks only the pods of such nodes."""
    ready, desired = daemon_set.ready or (0, 0)
    pods = (pod for pod in view.children(daemon_set) if pod.was(Status.SUSPENDED))
    nodes = filter(None, map(view.node_of, pods))
    leaving = sum(view.memo(_is_drained_and_leaving, node) for node in nodes)
    # One on a node with a taint that it does not tolerate is not among the desired anyway.
    leaving -= count_at(daemon_set.open(), "status", "numberMisscheduled") if leaving else 0
    if ready and 0 < desired - ready <= leaving and _is_rolled_out(daemon_set):
        message = f"{ready} of {desired} ready; the others' nodes are being removed"
        yield daemon_set, Verdict(Status.HEALTHY, message, RULE)


def _is_rolled_out(daemon_set: Record) -> bool:
    status = daemon_set.open().get("status")
    updated = count_at(status, "updatedNumberScheduled") >= count_at(
        status, "desiredNumberScheduled"
    )
    return updated and count_at(status, "observedGeneration") >= daemon_set.generation


LEAVING_NODE = Check(
    kinds={kinds.NODE},
    applies=lambda node: isinstance(node.facts, NodeFacts) and node.facts.leaving,
    run=excuse_node,
    stage=Stage.POD_VERDICTS,
)
SHRINKING_DAEMON_SET = Check(
    kinds={kinds.DAEMON_SET},
    applies=lambda each: each.unhealthy and not each.deleting and only_builtin_objects(each),
    run=excuse_daemon_set,
    stage=Stage.WORKLOAD_VERDICTS,
    reads={kinds.NODE},
)
