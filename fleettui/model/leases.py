"""The Leases by which the scheduler and the controller manager show that they run."""

from typing import NamedTuple

from fleettui.model.objects import Object, count_at, text_at, value_at
from fleettui.model.times import parse_instant

NAMESPACE = "kube-system"
SCHEDULER, CONTROLLER_MANAGER = "kube-scheduler", "kube-controller-manager"
COMPONENTS = (CONTROLLER_MANAGER, SCHEDULER)

_TAKEOVER_SECONDS = 45  # for a restart or another replica, and for clocks that differ


class Lease(NamedTuple):
    """A leader's Lease, in its cluster's time."""

    name: str
    holder: str  # empty if the last leader gave it up
    renewed: float
    overdue_at: float  # from when its component counts as stopped

    @classmethod
    def of(cls, obj: Object) -> "Lease | None":
        spec = obj.get("spec")
        if (renewed := parse_instant(value_at(spec, "renewTime"))) is None:
            return None
        overdue_at = renewed + count_at(spec, "leaseDurationSeconds") + _TAKEOVER_SECONDS
        name = text_at(obj, "metadata", "name")
        return cls(name, text_at(spec, "holderIdentity"), renewed, overdue_at)
