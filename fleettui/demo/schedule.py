"""The schedule that plays incidents on a repeating cycle, against a clock that the caller gives."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass

from fleettui.demo.controllers.cluster import DemoCluster

CYCLE = 360

# A script changes objects, and yields the seconds to wait before it goes on.
Script = Iterator[int]


@dataclass(frozen=True, slots=True)
class Incident:
    """A script, with the cluster that it plays in and when it starts and heals.

    Times are seconds from the start of a cycle. A negative one is under way at the start.
    """

    play: Callable[[DemoCluster, int], Script]  # given the cluster and the instant at which to heal
    cluster: str
    starts: int
    heals: int
    first_starts: int | None = None  # back-dates the first run further than a cycle allows


class _IncidentRunner:
    """The runner of one incident, which steps through its script and restarts it each cycle."""

    def __init__(self, incident: Incident, cluster: DemoCluster, origin: int) -> None:
        self._incident = incident
        self._cluster = cluster
        self._origin = origin
        self._script = incident.play(cluster, origin + incident.heals)
        first = incident.starts if incident.first_starts is None else incident.first_starts
        self.due = origin + first

    def step(self, now: float) -> None:
        self._cluster.now = self.due
        if (seconds := next(self._script, None)) is not None:
            self.due += seconds
            return
        # Cycles missed while the machine slept are skipped, not replayed.
        not_before = max(self.due + 1, int(now) - CYCLE)
        self.due = not_before + (self._origin + self._incident.starts - not_before) % CYCLE
        lasts = self._incident.heals - self._incident.starts
        self._script = self._incident.play(self._cluster, self.due + lasts)


class Schedule:
    """The runners of all incidents, which move on only when `advance` is called."""

    def __init__(
        self, incidents: Iterable[Incident], clusters: Mapping[str, DemoCluster], origin: int
    ) -> None:
        self._runners = [
            _IncidentRunner(each, clusters[each.cluster], origin) for each in incidents
        ]

    def advance(self, now: float) -> None:
        """Plays every step that is due, in order, each stamped with its own time."""
        while (runner := min(self._runners, key=lambda each: each.due)).due <= now:
            runner.step(now)
