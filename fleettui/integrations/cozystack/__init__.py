"""Cozystack: the MachineHealthChecks that it renders from its own objects."""

from fleettui.analysis.integration import Integration
from fleettui.integrations.cozystack.node_groups import CozystackNodeGroups


def integration() -> Integration:
    return Integration("Cozystack", node_groups=CozystackNodeGroups())
