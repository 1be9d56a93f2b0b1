"""The state of one evaluation: its variables, its budget and the ways in which it fails."""

import time
from collections.abc import Callable
from typing import Any

from fleettui.engine.limits import MAX_SECONDS, LimitError, RuleError

MAX_STEPS = 200_000  # a step is about one operator, field or compared item
MAX_BUILT = 4_000_000  # characters, bytes and list items, over all that one evaluation builds
_STEPS_PER_CLOCK_READ = 500


class EvaluationError(RuleError):
    """CEL's error value, which &&, ||, all() and exists() may absorb. A LimitError is not one."""


class MissingField(EvaluationError):
    """The error of a rule that read a field or key that the object does not have."""

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.path = path

    def __str__(self) -> str:
        return f"no such field: {self.path}"


class Evaluation:
    """One evaluation of an expression: its variables, and its budget of steps, size and time."""

    __slots__ = ("_built", "_deadline", "_next_check", "_steps", "variables")

    def __init__(self, variables: dict[int, Any]) -> None:
        self.variables = variables
        self._steps = 0
        self._built = 0
        self._next_check = _STEPS_PER_CLOCK_READ
        self._deadline = time.thread_time() + MAX_SECONDS

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > self._next_check:
            self.check_limits()

    def allocate(self, size: int) -> None:
        """Counts a string or list against the budget, before it is built."""
        self._built += size
        if self._built > MAX_BUILT:
            raise LimitError(f"built more than {MAX_BUILT:,} characters and list items")

    def check_limits(self) -> None:
        if self._steps > MAX_STEPS:
            raise LimitError(f"took more than {MAX_STEPS:,} steps")
        if time.thread_time() > self._deadline:
            raise LimitError(f"took more than {MAX_SECONDS} s of processor time")
        self._next_check = min(self._steps + _STEPS_PER_CLOCK_READ, MAX_STEPS)


Code = Callable[[Evaluation], Any]
