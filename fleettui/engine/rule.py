"""The base class of rules, which counts their runs and switches off those that hit limits."""

import re
import time
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Collection, Hashable
from typing import NamedTuple

from msgspec import Struct, field

from fleettui.engine.limits import LimitError, RuleError, UnseenError
from fleettui.engine.lua.sandbox import ScriptResult
from fleettui.engine.related import Related
from fleettui.model.objects import GroupKind, Object
from fleettui.model.times import is_instant, parse_instant
from fleettui.model.verdict import Status, Verdict

BUILTIN, FILE, ARGOCD_CM = "builtin", "file", "argocd-cm"
LIMIT_HITS = 5
LIMIT_WINDOW_SECONDS = 600
STATUSES = {status.value: status for status in Status}

_REASON = re.compile(r"[A-Z][A-Za-z0-9]{0,63}")


class Outcome(NamedTuple):
    """The result of one rule on one object: its verdict, if any, and when to run it again."""

    verdict: Verdict | None
    recheck_at: float | None = None


class RunStats(Struct):
    """The counters of a rule's runs and failures, and whether it is switched off."""

    count: int = 0
    seconds: float = 0.0
    errors: int = 0
    last_error: str = ""
    switched_off: str = ""  # the reason
    limit_hits: deque[float] = field(default_factory=lambda: deque(maxlen=LIMIT_HITS))


class Rule(ABC):
    """A named health rule, which gives a verdict on one object at a time."""

    profile = ""  # set for a profile's own check

    def __init__(self, name: str, file: str, line: int, origin: str) -> None:
        self.name = name
        self.file = file
        self.line = line
        self.origin = origin
        self.runs = RunStats()

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file

    @property
    def source(self) -> str:
        return "built in" if self.origin == BUILTIN else self.place

    @property
    @abstractmethod
    def target(self) -> str:
        """A description of the objects that the rule applies to, for display."""

    @property
    @abstractmethod
    def text(self) -> str:
        """The rule's source code, for display."""

    @property
    @abstractmethod
    def definition(self) -> Hashable:
        """A value that is equal for two rules that behave the same."""

    @property
    @abstractmethod
    def related_kinds(self) -> Collection[GroupKind]:
        """The kinds that the rule may look up."""

    @abstractmethod
    def _evaluate(self, obj: Object, now: float, related: Related | None) -> Outcome: ...

    def run(self, obj: Object, now: float, related: Related | None = None) -> Outcome:
        runs = self.runs
        if runs.switched_off:
            return self.unknown(f"is switched off: {runs.switched_off}")
        started = time.perf_counter()
        try:
            return self._evaluate(obj, now, related)
        except UnseenError as error:
            return self.unknown(str(error), provisional=True)
        except RuleError as error:
            runs.errors += 1
            runs.last_error = str(error)
            if isinstance(error, LimitError):
                self._count_limit(error, now)
            return self.unknown(f"failed: {error}")
        finally:
            runs.count += 1
            runs.seconds += time.perf_counter() - started

    def unknown(self, what: str, *, provisional: bool = False) -> Outcome:
        """Returns an Unknown verdict that says what is wrong with the rule itself."""
        text = f"rule {self.name} {what}"
        verdict = Verdict(
            Status.UNKNOWN,
            text,
            self.name,
            failed=True,
            profile=self.profile,
            provisional=provisional,
        )
        return Outcome(verdict)

    def _count_limit(self, error: LimitError, now: float) -> None:
        hits = self.runs.limit_hits
        hits.append(now)
        if len(hits) == LIMIT_HITS and now - hits[0] <= LIMIT_WINDOW_SECONDS:
            self.runs.switched_off = f"it {error}, {LIMIT_HITS} times"


def since_of(returned: ScriptResult) -> float | None:
    """Returns a script's `since` in seconds since 1970, or None if it is not a time."""
    since = returned.since
    if isinstance(since, int | float) and since > 1:
        return float(since) if is_instant(since) else None
    return parse_instant(since)


def as_reason(value: object) -> str:
    """Returns the value if it is a CamelCase code, or else an empty string.

    Anything else is no error, because scripts may already use the key `reason` for free text.
    """
    return value if isinstance(value, str) and _REASON.fullmatch(value) else ""
