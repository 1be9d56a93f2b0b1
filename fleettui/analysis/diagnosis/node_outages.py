"""Nodes that have failed together: a zone, a node pool, or most of the cluster."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.nodes.labels import pool_in, zone_in
from fleettui.model.objects import ObjectKey
from fleettui.model.problem import CLUSTER, NODE_GROUP, ZONE
from fleettui.store import indexes
from fleettui.store.facts import NodeFacts
from fleettui.store.records import Record

_LONGEST_GAP_SECONDS = 300  # between one node's failure and the next, in one outage
_FEWEST = 3  # two may be chance, unless they are all that there is
_MANY = 10  # no chance, however many others are well


class NodeOutage(NamedTuple):
    """Nodes with one fault that began at one time, and the place that they share."""

    culprit: ObjectKey
    failed: int
    total: int  # the nodes in that place


def outage_culprit(view: ClusterView, node: str) -> ObjectKey | None:
    """The place that has failed with a node. It leaves out the counts, which change often."""
    outage = view.memo(node_outages).get(node)
    return outage.culprit if outage else None


def node_outages(view: ClusterView) -> Mapping[str, NodeOutage]:
    """The outage that each failed node is part of, by its name."""
    failed = view.indexed(indexes.FAILED_NODES)
    if len(failed) < 2:
        return {}
    sizes, found = view.memo(_nodes_by_place), {}
    for together in _bursts([(n.facts, n) for n in failed if isinstance(n.facts, NodeFacts)]):
        places = {node.name: _places(view, node) for node in together}
        while outage := _clearest_outage(places, sizes, _whole_cluster(view)):
            for name in [name for name, each in places.items() if outage.culprit in each]:
                found[name] = outage
                del places[name]
    return found


def _clearest_outage(
    places: Mapping[str, list[ObjectKey]], sizes: Counter[ObjectKey], cluster: ObjectKey
) -> NodeOutage | None:
    """The place that best accounts for some failed nodes, given the places of each."""
    counts = Counter(place for each in places.values() for place in each)

    def is_singled_out(place: ObjectKey) -> bool:
        """Whether nodes fail at least twice as often there as elsewhere."""
        elsewhere = sizes[cluster] - sizes[place]
        failed_elsewhere = counts[cluster] - counts[place]
        return elsewhere > 0 and counts[place] * elsewhere >= 2 * failed_elsewhere * sizes[place]

    outages = (
        NodeOutage(place, count, sizes[place])
        for place, count in counts.items()
        if _stands_out(count, sizes[place]) and (place == cluster or is_singled_out(place))
    )
    return max(outages, key=lambda o: (o.failed / o.total, o.failed, o.culprit), default=None)


def _stands_out(failed: int, total: int) -> bool:
    most = failed >= _FEWEST and failed > total / 2
    return total >= failed and (failed == total > 1 or most or failed >= _MANY)


def _bursts(nodes: list[tuple[NodeFacts, Record]]) -> Iterator[list[Record]]:
    """The nodes in groups that have one fault and failed in quick succession."""
    burst: list[Record] = []
    fault, last = "", 0.0
    for facts, node in sorted(nodes, key=lambda each: (each[0].fault, each[0].since or 0)):
        if facts.since is None or facts.leaving:
            continue
        if facts.fault != fault or facts.since - last > _LONGEST_GAP_SECONDS:
            yield burst
            burst = []
        burst.append(node)
        fault, last = facts.fault, facts.since
    yield burst


def _nodes_by_place(view: ClusterView) -> Counter[ObjectKey]:
    nodes = map(view.track, view.records_of(kinds.NODE))
    return Counter(place for node in nodes for place in _places(view, node))


def _places(view: ClusterView, node: Record) -> list[ObjectKey]:
    named = (ZONE, zone_in(node.labels)), (NODE_GROUP, pool_in(node.labels))
    places = [ObjectKey(view.name, "", kind, "", name) for kind, name in named if name]
    return [*places, _whole_cluster(view)]


def _whole_cluster(view: ClusterView) -> ObjectKey:
    return ObjectKey(view.name, "", CLUSTER, "", view.name)
