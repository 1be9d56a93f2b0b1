"""An obstacle: what keeps a pod off the nodes, and whether that may pass."""

from enum import Enum, auto
from typing import NamedTuple

from fleettui.model.reasons import Reason


class Outlook(Enum):
    """What it takes for an obstacle to go."""

    LASTING = auto()  # another pod spec, or other nodes
    HELD = auto()  # other pods must move, and none is about to
    OPEN = auto()  # it may be passing, or too little is known


class Obstacle(NamedTuple):
    """Why no node fits, for any pod that asks for the same."""

    reason: Reason
    text: str
    outlook: Outlook = Outlook.OPEN
    qualifier: str = ""
    details: tuple[str, ...] = ()  # from the specs of the pod and the nodes
    next_step: str = ""
