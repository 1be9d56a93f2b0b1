"""What checks, explainers and risks are, and what they share."""

from collections.abc import Callable, Collection, Iterable
from enum import IntEnum

from msgspec import Struct

from fleettui.analysis.view import ClusterView
from fleettui.model.cause import Cause, Evidence, EvidenceSource
from fleettui.model.objects import GroupKind, Object
from fleettui.model.secrets import redacted_start
from fleettui.model.verdict import PASSING, Verdict
from fleettui.store.records import Record

RULE = "builtin/diagnosis"
# Time for whatever was applied along with an object, such as its Secret or its pods, to appear.
SETTLING_SECONDS = 30
_LONGEST_EVIDENCE = 1000

Verdicts = Iterable[tuple[Record, Verdict]]


class Stage(IntEnum):
    """The steps of one pass of analysis. Each may read the results of those before it."""

    MISSING = 0
    POD_VERDICTS = 1
    WORKLOAD_VERDICTS = 2
    OTHER_VERDICTS = 3
    CAUSES = 4
    PROBLEMS = 5


class Check(Struct, frozen=True, kw_only=True):
    """Looks at one object, and proposes verdicts for it or for related objects."""

    kinds: Collection[GroupKind] | None  # None for any
    applies: Callable[[Record], object]  # by the record alone; most objects stop here
    run: Callable[[ClusterView, Record], Verdicts]
    stage: Stage  # not later than that of the objects it has verdicts for
    reads: Collection[GroupKind] = ()  # further kinds, which are then watched as evidence


class Explainer(Struct, frozen=True, kw_only=True):
    """Names the cause of one object's trouble, if it is of the sort that it knows."""

    kinds: Collection[GroupKind] | None  # None for any
    run: Callable[[ClusterView, Record, Object], Cause | None]
    reads: Collection[GroupKind] = ()


class Risk(Struct, frozen=True, kw_only=True):
    """Looks at an object that has not failed, for a cause that will or may make it fail."""

    kinds: Collection[GroupKind]
    run: Callable[[ClusterView, Record], Cause | None]
    applies: Callable[[Record], object] = lambda record: True  # by the record alone
    reads: Collection[GroupKind] = ()


class ClusterRisk(Struct, frozen=True, kw_only=True):
    """A risk that many objects show together, and that is looked for once in a cluster."""

    kinds: Collection[GroupKind]  # what is at risk; `reads` is watched wherever these are
    run: Callable[[ClusterView], Cause | None]
    reads: Collection[GroupKind] = ()


def evidence(*observations: tuple[EvidenceSource, str]) -> tuple[Evidence, ...]:
    """The observations that have any text, each once and cut to length."""
    distinct = {text: source for source, text in reversed(observations) if text}
    return tuple(
        Evidence(source, redacted_start(text, _LONGEST_EVIDENCE))
        for text, source in reversed(distinct.items())
    )


def only_builtin_objects(record: Record) -> bool:
    """Whether a check may excuse an object: no rule of a team's has anything against it."""
    ours = (
        r.status in PASSING or (r.is_base and r.rule.startswith("builtin/")) for r in record.results
    )
    return bool(record.own) and all(ours)


def with_detail(headline: str, detail: str) -> str:
    return f"{headline}: {detail}" if detail else headline
