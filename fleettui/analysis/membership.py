"""Whether a management cluster's inventory can be trusted to name the whole fleet."""

from fleettui.model import kinds
from fleettui.store.cluster import Cluster

INVENTORY = kinds.SVELTOS_CLUSTER, kinds.CAPI_CLUSTER


def inventory_pending(management: Cluster) -> bool:
    coverage = management.coverage
    return (
        not coverage.discovered
        or bool(coverage.outage)
        or any(
            f.awaited and key.kind.group_kind in INVENTORY for key, f in coverage.watches.items()
        )
    )


def inventory_current(management: Cluster) -> bool:
    coverage = management.coverage
    failing = (key.kind.group_kind for key, watch in coverage.watches.items() if watch.problem)
    # A gap with no kind is a whole group whose discovery failed.
    undiscovered = {gap.kind.group for gap in coverage.other_gaps if not gap.kind.kind}
    return (
        management.connection.up
        and not inventory_pending(management)
        and set(INVENTORY).isdisjoint(failing)
        and undiscovered.isdisjoint(kind.group for kind in INVENTORY)
    )
