"""What a rule says about an object."""

from collections.abc import Iterable, Sequence
from enum import StrEnum

from msgspec import Struct


class Status(StrEnum):
    """Declared worst first."""

    DEGRADED = "Degraded"
    MISSING = "Missing"
    UNKNOWN = "Unknown"
    PROGRESSING = "Progressing"
    SUSPENDED = "Suspended"
    HEALTHY = "Healthy"


RANK = {status: rank for rank, status in enumerate(Status)}
PASSING = frozenset({Status.HEALTHY, Status.SUSPENDED})
FAILING = frozenset({Status.DEGRADED, Status.MISSING, Status.UNKNOWN})


class Verdict(Struct, frozen=True, gc=False):
    """The status of one object, with why and by which rule."""

    status: Status
    message: str
    rule: str
    since: float | None = None  # when the state began, if the object itself tells
    inferred: bool = False  # guessed from conventions, as no rule knows the kind
    failed: bool = False  # the message is the rule's error, not its opinion
    degraded_after: float | None = None  # seconds of Progressing after which it is Degraded
    profile: str = ""  # set for a profile's own check, which counts only for what it deployed
    open_ended: bool = False  # Progressing that may rightly last for hours, so it is never stuck
    provisional: bool = False  # its evidence is out of sight, so the next verdict may be old news
    reason: str = ""  # a CamelCase code for the cause, if the rule gives one

    @property
    def is_base(self) -> bool:
        """Whether it is the opinion of the kind's own check, and not of a team's further rule."""
        # The names of scripts have a slash in them; those of validations cannot.
        return "/" in self.rule and not (self.profile or self.failed)


class Judgement(Struct, frozen=True, gc=False):
    """The results of all the rules that apply to one object."""

    results: Sequence[Verdict]
    recheck_at: float | None = None

    @property
    def verdict(self) -> Verdict | None:
        """The worst result, and of equals the first. None when no rule has an opinion."""
        if len(self.results) == 1 and not self.results[0].profile:
            return self.results[0]
        return worst(result for result in self.results if not result.profile)


def worst(verdicts: Iterable[Verdict]) -> Verdict | None:
    return min(verdicts, key=lambda verdict: RANK[verdict.status], default=None)
