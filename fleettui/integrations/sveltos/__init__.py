"""Sveltos: its clusters, its profiles, and what they deployed."""

from fleettui.analysis.integration import Integration
from fleettui.integrations.sveltos.deployer import SveltosDeployer
from fleettui.integrations.sveltos.inventory import SveltosInventory


def integration() -> Integration:
    return Integration("Sveltos", inventory=SveltosInventory(), deployer=SveltosDeployer())
