"""What a pod asks for, against what its nodes have left."""

from typing import NamedTuple

from fleettui.analysis.diagnosis.scheduling.constraints import Placement
from fleettui.analysis.diagnosis.scheduling.nodes import Load, all_nodes, load_of
from fleettui.analysis.diagnosis.scheduling.obstacle import Obstacle, Outlook
from fleettui.analysis.diagnosis.scheduling.placement import candidates
from fleettui.analysis.view import ClusterView
from fleettui.model.quantities import format_millis
from fleettui.model.reasons import Reason

# Adding up a node's load opens each of its pods, and all of that happens between two keys.
_MOST_NODES_SUMMED = 32


class Room(NamedTuple):
    """The most of one resource that any of some nodes has. None where that is not known."""

    allocatable: int | None = None
    free: int | None = None  # an upper bound, as some pods may be out of sight


def _loads(view: ClusterView, placement: Placement) -> dict[str, Load]:
    names = view.memo(candidates, placement).names
    few = len(names) <= _MOST_NODES_SUMMED
    return {name: view.memo(load_of, name) for name in names} if few else {}


def crowding(view: ClusterView, placement: Placement) -> Outlook:
    """The outlook for a pod that other pods are in the way of."""
    loads = _loads(view, placement).values()
    return Outlook.HELD if loads and not any(load.easing for load in loads) else Outlook.OPEN


def room_for(view: ClusterView, placement: Placement, resource: str) -> Room:
    known = view.memo(all_nodes)
    nodes = [known[name] for name in view.memo(candidates, placement).names if name in known]
    if not nodes or not all(node.allocatable for node in nodes):
        return Room()
    sizes = {node.name: node.allocatable.get(resource, 0) for node in nodes}
    free = (
        max(0, sizes.get(name, 0) - load.requested.get(resource, 0))
        for name, load in _loads(view, placement).items()
    )
    return Room(max(sizes.values()), max(free, default=None))


def shortage(resource: str, asked: int, room: Room, outlook: Outlook, clause: str) -> Obstacle:
    def amount(millis: int) -> str:
        return format_millis(resource, millis)

    needs, step = f"not enough {resource}: needs {amount(asked)}", ""
    if resource == "pods":
        limit = f"at most {amount(room.allocatable)} pods each" if room.allocatable else clause
        text, step = f"nodes are full: {limit}", "add a node, or raise the kubelets' maxPods"
    elif not asked:
        text = f"not enough {resource}: {clause}"
    elif room.allocatable == 0:
        # A device plugin that is starting has yet to announce its devices.
        text, outlook = f"{needs}, and no usable node offers any", Outlook.HELD
        step = "add a node that has the resource, or check its device plugin"
    elif room.allocatable is not None and asked > room.allocatable:
        text = f"{needs}, and the largest usable node has {amount(room.allocatable)}"
        outlook, step = Outlook.LASTING, "lower the pod's request, or add a larger node"
    elif room.free is not None and asked > room.free:
        text = f"{needs}, and at most {amount(room.free)} is free on a usable node"
    else:
        text = f"{needs}, more than is free on a usable node"
    return Obstacle(Reason.INSUFFICIENT_RESOURCES, text, outlook, resource, next_step=step)
