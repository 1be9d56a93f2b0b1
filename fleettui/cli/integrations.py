"""The list of integrations. Nothing below the command line knows their names."""

from fleettui.analysis.integration import Integrations
from fleettui.integrations import cluster_api, cozystack, medik8s, sveltos


def all_integrations() -> Integrations:
    return Integrations(
        sveltos.integration(),
        cluster_api.integration(),
        medik8s.integration(),
        cozystack.integration(),
    )
