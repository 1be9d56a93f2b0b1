"""Checks the scope that was asked for against what the clusters serve."""

from fleettui.model.errors import InputError, did_you_mean
from fleettui.monitor.monitor import Monitor


def require_known_kinds(monitor: Monitor) -> None:
    """Refuses a kind that no cluster has: it is a typing mistake, not a clean bill of health."""
    clusters = monitor.fleet.clusters.values()
    if monitor.settings.scope.kinds and all(cluster.coverage.discovered for cluster in clusters):
        known = monitor.kind_names()
        for kind in monitor.settings.scope.kinds:
            if kind not in known:
                raise InputError(
                    f"--kind: no kind is called {kind} there{did_you_mean(kind, known)}"
                )
