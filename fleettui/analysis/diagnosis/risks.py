"""The list of risks."""

from functools import cache

from fleettui.analysis.diagnosis.base import Risk
from fleettui.model.objects import GroupKind

# Each that finds something gives a problem, so their order does not matter.
RISKS: tuple[Risk, ...] = ()


@cache
def risks_for(kind: GroupKind) -> tuple[Risk, ...]:
    return tuple(risk for risk in RISKS if kind in risk.kinds)
