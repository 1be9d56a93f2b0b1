"""What a published report says about a cluster, beyond its verdicts."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct, field

from fleettui.model.problem import NotChecked, Problem
from fleettui.model.verdict import Status


class ReportSummary(Struct, frozen=True, kw_only=True):
    """The parts of a ResourceHealthReport that are not about one object."""

    written: float | None = None
    omitted: Counter[Status] = field(default_factory=Counter)  # counted, but not listed
    problems: Sequence[Problem] | None = None  # None for a report that carries none
    not_checked: Sequence[NotChecked] = ()
