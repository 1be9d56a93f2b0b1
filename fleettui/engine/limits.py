"""The errors of rules, and the time limit that keeps one rule from holding up the rest."""

from fleettui.model.objects import GroupKind

MAX_SECONDS = 0.25  # of processor time, for one rule on one object


class RuleError(Exception):
    """The failure of a rule on one object."""


class LimitError(RuleError):
    """The failure of a rule that ran past its limit of steps, time or memory."""


class UnseenError(RuleError):
    """The end of a run that looked up objects which cannot all be seen."""

    def __init__(self, kind: GroupKind, why: str) -> None:
        super().__init__(f"cannot look up {kind} objects: {why}")


class CompileError(Exception):
    """A mistake in a script or an expression that keeps it from compiling."""

    def __init__(self, problem: str, line: int = 1) -> None:
        super().__init__(problem)
        self.line = line  # counted from the first line of the script or expression
