"""Cluster API: its clusters, and the node groups of its MachineHealthChecks."""

from fleettui.analysis.integration import Integration
from fleettui.integrations.cluster_api.inventory import ClusterApiInventory
from fleettui.integrations.cluster_api.node_groups import MachineHealthChecks


def integration() -> Integration:
    return Integration(
        "Cluster API", inventory=ClusterApiInventory(), node_groups=MachineHealthChecks()
    )
