"""One node, or one Machine, as its group's check sees it."""

from collections.abc import Sequence
from enum import StrEnum
from math import inf
from typing import NamedTuple

from msgspec import Struct

from fleettui.model.nodes.conditions import Symptom, holding
from fleettui.model.nodes.targets import HealthCheckTarget
from fleettui.model.times import format_age


class State(StrEnum):
    """A node's health in its group, worst first. Pending is not remediated, but uses up budget."""

    UNHEALTHY = "Unhealthy"
    UNKNOWN = "Unknown"
    PENDING = "Pending"
    HEALTHY = "Healthy"


class Countdown(NamedTuple):
    """A sentence that has the time left until a deadline in its middle."""

    before: str = ""
    deadline: float | None = None
    after: str = ""

    def at(self, now: float) -> str:
        left = "" if self.deadline is None else format_age(self.deadline - now, precise=True)
        return f"{self.before}{left}{self.after}"


class Member(Struct, eq=False):
    """A node of a group, with its state and its remediation."""

    node: HealthCheckTarget | None
    machine: HealthCheckTarget | None = None
    state: State = State.HEALTHY
    symptom: Symptom | None = None
    detail: Countdown = Countdown()
    remediation: Countdown = Countdown()
    excluded: bool = False
    exhausted: bool = False  # every remediation has been tried

    @classmethod
    def judged(
        cls,
        node: HealthCheckTarget | None,
        found: Sequence[Symptom],
        now: float,
        machine: HealthCheckTarget | None = None,
    ) -> "Member":
        if not found:
            return cls(node, machine)
        first = min(found, key=lambda each: inf if each.deadline is None else each.deadline)
        if first.has_fired(now):
            return cls(node, machine, State.UNHEALTHY, first, Countdown(first.text))
        detail = Countdown(first.text)
        if first.deadline is not None:
            detail = Countdown("unhealthy in ", first.deadline, f": {first.text}")
        return cls(node, machine, State.PENDING, first, detail)

    @property
    def name(self) -> str:
        if self.node:
            return self.node.name
        return (self.machine.node_name or self.machine.name) if self.machine else ""

    @property
    def flags(self) -> list[str]:
        """Facts about the node that are worth showing, though no check counts them."""
        node = self.node
        if node is None:
            return []
        overlooked = self.state is State.HEALTHY and not holding(node.conditions, "Ready")
        marks = {
            "NotReady": overlooked,
            "cordoned": node.cordoned,
            "excluded": self.excluded,
            "control-plane": node.control_plane,
        }
        return [*node.pressures, *(word for word, applies in marks.items() if applies)]
