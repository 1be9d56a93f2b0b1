"""Which nodes a pod may use by their labels and taints, and what rules out the last of them."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from fleettui.analysis.diagnosis.scheduling.constraints import (
    NODE_NAME,
    Placement,
    Taint,
    Terms,
    describe,
    matches,
)
from fleettui.analysis.diagnosis.scheduling.nodes import CORDON, Node, all_nodes
from fleettui.analysis.diagnosis.scheduling.obstacle import Obstacle, Outlook
from fleettui.analysis.view import ClusterView
from fleettui.model.reasons import Reason

_MOST_NAMED = 5
# Kubernetes and the autoscalers set these for a state that a node passes through.
_PASSING_TAINTS = (
    "node.kubernetes.io/",
    "node.cloudprovider.kubernetes.io/",
    "karpenter.sh/",
    "ToBeDeletedByClusterAutoscaler",
)


class Candidates(NamedTuple):
    """The nodes that a pod may use, or else why there are none."""

    names: tuple[str, ...] = ()
    obstacle: Obstacle | None = None


def candidates(view: ClusterView, placement: Placement) -> Candidates:
    nodes = _worth_trying(view.memo(all_nodes), placement)
    rules = [
        (Reason.NODE_SELECTOR_UNMATCHED, "", (placement.selector,) if placement.selector else ()),
        (Reason.NODE_AFFINITY_UNMATCHED, "", placement.affinity),
        *((Reason.VOLUME_OUT_OF_REACH, claim, terms) for claim, terms in placement.volumes),
    ]
    applied: list[Terms] = []
    for reason, claim, terms in rules:
        if not terms:
            continue
        left = [node for node in nodes if matches(terms, node.labels)]
        # A control plane node that would refuse the pod anyway does not make the rule a sound one.
        refused = all(node.control_plane and _untolerated(placement, node) for node in left)
        by_default = not any(e.operator in ("In", "Exists") for term in terms for e in term)
        if not left or (refused and by_default and len(left) < len(nodes)):
            others = " outside the control plane" if left else ""
            return Candidates(obstacle=_unmatched(reason, claim, terms, nodes, applied, others))
        nodes = left
        applied.append(terms)
    if usable := tuple(node.name for node in nodes if not _untolerated(placement, node)):
        return Candidates(usable)
    return Candidates(obstacle=_kept_off(placement, nodes, applied) if nodes else None)


def _worth_trying(nodes: dict[str, Node], placement: Placement) -> list[Node]:
    """All nodes, except for a DaemonSet's pod: each names its own, and there may be hundreds."""
    if len(placement.affinity) == 1:
        for key, operator, names in placement.affinity[0]:
            if (key, operator) == (NODE_NAME, "In") and all(name in nodes for name in names):
                return [nodes[name] for name in names]
    return list(nodes.values())


def _untolerated(placement: Placement, node: Node) -> list[Taint]:
    return [taint for taint in node.taints if not placement.tolerates(taint)]


def _unmatched(
    reason: Reason,
    claim: str,
    terms: Terms,
    nodes: Sequence[Node],
    applied: Sequence[Terms],
    others: str,
) -> Obstacle:
    # Of a long rule, show the parts that no node meets.
    unmet = tuple(
        tuple(e for e in term if not any(e.matches(node.labels) for node in nodes)) or term
        for term in terms
    )
    among = f" with {_labels(applied)}" if applied else ""
    among += others
    if claim:
        text = f"volume of claim {claim} is out of reach: no node{among} has {describe(unmet)}"
    else:
        rule = "node selector" if reason is Reason.NODE_SELECTOR_UNMATCHED else "node affinity"
        text = f"{rule} {describe(unmet)} matches no node{among}"
    keys = dict.fromkeys(each.key for term in unmet for each in term)
    details = (f"needs a node with {describe(terms)}", *(_values(key, nodes) for key in keys))
    return Obstacle(reason, text, Outlook.LASTING, details=details)


def _values(key: str, nodes: Sequence[Node]) -> str:
    values = sorted({node.labels[key] for node in nodes if key in node.labels})
    return f"nodes have {key}: {_some(values)}" if values else f"no node has the label {key}"


def _kept_off(placement: Placement, nodes: Sequence[Node], applied: Sequence[Terms]) -> Obstacle:
    """The taint or cordon to blame, where every node with the right labels has one."""
    nodes = [node for node in nodes if not node.control_plane] or nodes
    barriers = {node.name: _untolerated(placement, node) for node in nodes}
    # A node with one barrier is nearer to fitting than one with several.
    fewest = min(map(len, barriers.values()))
    counts = Counter(t for each in barriers.values() if len(each) == fewest for t in each)
    taint = min(counts, key=lambda t: (-counts[t], not _passes(t), t))
    names = [name for name, each in barriers.items() if taint in each]
    where = f"node {names[0]}" if len(names) == 1 else f"{len(names)} nodes"
    needs = f", and it needs {_labels(applied)}" if applied else ""
    details = tuple(
        f"{'cordoned' if each == CORDON else f'taint {each}'}: "
        + _some([name for name, found in barriers.items() if each in found])
        for each, _ in counts.most_common(_MOST_NAMED)
    )
    # Any node that is only starting may soon take the pod.
    passing = any(all(t != CORDON and _passes(t) for t in each) for each in barriers.values())
    outlook = Outlook.OPEN if passing else Outlook.LASTING
    if taint == CORDON:
        text = f"{where} {'is' if len(names) == 1 else 'are'} cordoned{needs}"
        return Obstacle(Reason.NODES_CORDONED, text, outlook, details=details)
    text = f"taint {taint} on {where} is not tolerated{needs}"
    step = "mend the state of the nodes that the taint stands for"
    step = step if _passes(taint) else ""
    return Obstacle(Reason.TAINT_NOT_TOLERATED, text, outlook, taint.key, details, step)


def _passes(taint: Taint) -> bool:
    """Whether it marks a state. Network and storage agents set one until they are up."""
    return taint.key.startswith(_PASSING_TAINTS) or taint.key.endswith("not-ready")


def _labels(applied: Sequence[Terms]) -> str:
    return ",".join(map(describe, applied))


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
