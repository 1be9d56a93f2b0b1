"""medik8s: the node groups of its NodeHealthChecks."""

from fleettui.analysis.integration import Integration
from fleettui.integrations.medik8s.node_groups import NodeHealthChecks


def integration() -> Integration:
    return Integration("medik8s", node_groups=NodeHealthChecks())
