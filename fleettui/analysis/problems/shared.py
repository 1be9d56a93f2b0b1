"""What a problem says where its culprit is shared: a node, a zone, or a part that others need."""

from collections.abc import Sequence
from typing import NamedTuple

from fleettui.analysis.diagnosis.aggregated_apis import api_name
from fleettui.analysis.diagnosis.node_outages import node_outages
from fleettui.analysis.diagnosis.nodes import FAULT_WORDS, node_cause
from fleettui.analysis.problems.findings import Finding
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause, Evidence
from fleettui.model.objects import ObjectKey
from fleettui.model.problem import Affected, takes_dns_down
from fleettui.model.reasons import Reason
from fleettui.model.text import counted
from fleettui.store.records import Record

_MOST_NAMES = 10


class NodeFailure(NamedTuple):
    """A problem's wording and counts where nodes are not ready."""

    cause: Cause
    text: str
    ready: tuple[int, int]  # nodes


def node_failure(view: ClusterView, subject: ObjectKey, cause: Cause) -> NodeFailure | None:
    """The failure of one node or of many, if that is what a problem is about."""
    node = view.get(cause.subject) if cause.subject.group_kind == kinds.NODE else None
    if node is None or not node.node_fault:
        return None
    cause = view.memo(node_cause, node)
    if subject == node.key:
        return NodeFailure(cause, cause.text + _pods_in_doubt(view, [node]), (0, 1))
    outages = view.memo(node_outages)
    names = sorted(name for name, outage in outages.items() if outage.culprit == subject)
    found = (view.find(kinds.NODE, "", name) for name in names)
    nodes = [each for each in found if each and each.node_fault == cause.reason]
    if not nodes:
        return None
    total, words = outages[nodes[0].name].total, FAULT_WORDS[cause.reason]
    text = f"{words} on {len(nodes):,} of {total:,} nodes{_pods_in_doubt(view, nodes)}"
    listed = ", ".join(each.name for each in nodes[:_MOST_NAMES])
    more = f" and {len(nodes) - _MOST_NAMES:,} more" if len(nodes) > _MOST_NAMES else ""
    observed = Evidence("condition", f"failed together: {listed}{more}"), *cause.evidence
    step = "check what these nodes share: their provider's status, network, image or last change"
    cause = Cause(
        cause.reason, text, cause.chain, evidence=observed, next_step=step, culprit=subject
    )
    return NodeFailure(cause, text, (total - len(nodes), total))


def _pods_in_doubt(view: ClusterView, nodes: Sequence[Record]) -> str:
    silent = (node for node in nodes if node.node_fault == Reason.KUBELET_SILENT)
    count = sum(view.memo(_unfinished_pods, node.name) for node in silent)
    return f", {counted(count, 'pod')} in doubt" if count else ""


def _unfinished_pods(view: ClusterView, node: str) -> int:
    return sum(not pod.finished for pod in view.pods_on(node))


def with_consequence(cause: Cause, group: Sequence[Finding], affected: Sequence[Affected]) -> str:
    """The cause's text, after what its failure means for others."""
    if cause.role:
        return cause.text
    blocked = [finding for finding in group if finding.cause.role]
    roles = [finding.cause.role for finding in blocked]
    if cause.reason == Reason.AGGREGATED_API_DOWN and cause.subject.group_kind == kinds.API_SERVICE:
        roles.append(f"API {api_name(cause.subject.name)}")
    if roles:
        tops = {f.top for f in blocked if f.top and f.top.group_kind in kinds.WORKLOADS}
        blocks = f", blocks {counted(len(tops), 'workload')}" if tops else ""
        return f"{min(roles)} is down{blocks}{_held_namespaces(affected)}: {cause.text}"
    return f"cluster DNS is down: {cause.text}" if takes_dns_down(affected) else cause.text


def _held_namespaces(affected: Sequence[Affected]) -> str:
    names = [each.key.name for each in affected if each.key.group_kind == kinds.NAMESPACE]
    if len(names) == 1:
        return f", holds namespace {names[0]}"
    return f", holds {counted(len(names), 'namespace')}" if names else ""
