"""Which CSI drivers have registered with the nodes."""

from fleettui.analysis.diagnosis.storage_inventory import sees_all
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.objects import ObjectKey, mappings_at, text_at
from fleettui.store.records import Record


def driver_key(view: ClusterView, name: str) -> ObjectKey:
    """A driver as a culprit. The object need not exist."""
    return ObjectKey(view.name, kinds.CSI_NODE.group, "CSIDriver", "", name)


def is_on_no_node(view: ClusterView, driver: str) -> bool:
    """Whether a CSI driver is known to be absent from every node."""
    # Provisioners that are no CSI drivers register nowhere. Only their names can have a slash.
    if "/" in driver or not view.memo(sees_all, kinds.CSI_NODE):
        return False
    registered = view.memo(_registered)
    return registered is not None and driver not in registered


def _registered(view: ClusterView) -> frozenset[str] | None:
    """The drivers on any node, or None if there is no node to tell."""
    by_node = [view.memo(_drivers_on, node) for node in view.records_of(kinds.CSI_NODE)]
    return frozenset[str]().union(*by_node) if by_node else None


def _drivers_on(view: ClusterView, node: Record) -> frozenset[str]:
    drivers = mappings_at(view.track(node).open(), "spec", "drivers")
    return frozenset(text_at(driver, "name") for driver in drivers)
