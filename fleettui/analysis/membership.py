"""Whether a management cluster's inventory can be trusted to name the whole fleet."""

from collections.abc import Collection

from fleettui.model.objects import GroupKind
from fleettui.store.coverage import Coverage


def first_list_pending(coverage: Coverage, kinds: Collection[GroupKind]) -> bool:
    return any(
        watch.awaited and not watch.listed and kind in kinds
        for kind, watch in coverage.stored_watches
    )


def inventory_pending(coverage: Coverage, inventory: Collection[GroupKind]) -> bool:
    awaited = (kind for kind, watch in coverage.stored_watches if watch.awaited)
    return not coverage.discovered or bool(coverage.outage) or any(k in inventory for k in awaited)


def inventory_current(coverage: Coverage, inventory: Collection[GroupKind]) -> bool:
    failing = (kind for kind, watch in coverage.stored_watches if watch.problem)
    return (
        coverage.state.up
        and not inventory_pending(coverage, inventory)
        and set(inventory).isdisjoint(failing)
        and coverage.undiscovered_groups.isdisjoint(kind.group for kind in inventory)
    )
