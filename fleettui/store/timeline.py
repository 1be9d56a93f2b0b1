"""What changed status since the start, up to a limit."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from fleettui.model.objects import ObjectKey

MOST_TRANSITIONS = 5000
FLAPS = 4
FLAP_WINDOW_SECONDS = 600
GONE = "gone"
NEW = "new"


class Transition(NamedTuple):
    """One change of an object's status or a cluster's state."""

    number: int
    at: float
    key: ObjectKey  # with an empty kind, the cluster's connection
    before: str
    after: str
    message: str
    flapping: bool


class Timeline:
    """The latest transitions of the fleet, and how often each object changed."""

    def __init__(self) -> None:
        self._transitions: deque[Transition] = deque()
        self._times: dict[ObjectKey, list[float]] = {}
        self.total = 0

    def note(self, at: float, key: ObjectKey, before: str, after: str, message: str) -> None:
        # Taken out and put back, so that the longest quiet is the first to be dropped.
        times = [*self._times.pop(key, ()), at][-FLAPS:]
        self._times[key] = times
        if len(self._times) > MOST_TRANSITIONS:
            del self._times[next(iter(self._times))]
        self.total += 1
        flapping = self.is_flapping(key, at)
        self._transitions.append(Transition(self.total, at, key, before, after, message, flapping))
        if len(self._transitions) > MOST_TRANSITIONS:
            self._transitions.popleft()

    def is_flapping(self, key: ObjectKey, now: float) -> bool:
        times = self._times.get(key, [])
        return len(times) == FLAPS and now - times[0] <= FLAP_WINDOW_SECONDS

    def __iter__(self) -> Iterator[Transition]:
        return iter(self._transitions)
