"""What a ResourceQuota allows, and how much of that is used."""

from typing import NamedTuple

from fleettui.model.objects import Object, value_at
from fleettui.model.quantities import parse_millis


class Usage(NamedTuple):
    """One resource of a quota."""

    resource: str
    used: str
    limit: str
    whole: int  # this and the next in thousandths
    left: int

    @property
    def percent(self) -> int:
        """How much is used, rounded down."""
        return 100 * (self.whole - self.left) // self.whole if self.whole else 100

    def __str__(self) -> str:
        return f"{self.resource} {self.used} of {self.limit} used"


def usages_of(quota: Object) -> dict[str, Usage]:
    """By resource. Admission goes by the status, and so does this."""
    limits, found = value_at(quota, "status", "hard"), {}
    for resource, limit in limits.items() if isinstance(limits, dict) else ():
        used = value_at(quota, "status", "used", resource)
        whole, taken = parse_millis(limit), parse_millis(used)
        if whole is not None and taken is not None:
            found[resource] = Usage(resource, str(used), str(limit), whole, whole - taken)
    return found
