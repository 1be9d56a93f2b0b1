"""Reads the fleet once, for the commands that print and exit."""

import contextlib
import sys
import time
from collections.abc import AsyncIterator

from fleettui.analysis.visibility import describe_connection
from fleettui.cli.output import EXIT_BAD_INPUT, EXIT_CANNOT_TELL, warn
from fleettui.model.errors import InputError, did_you_mean
from fleettui.monitor.idle_rules import idle_rules
from fleettui.monitor.monitor import Monitor
from fleettui.store.coverage import ConnectionState

_PROGRESS_SECONDS = 5.0


@contextlib.asynccontextmanager
async def read_once(monitor: Monitor, timeout: float) -> AsyncIterator[None]:
    """The body runs with the connections still open."""
    async with monitor.running():
        deadline = time.monotonic() + timeout
        told: set[str] = set()
        next_progress = time.monotonic() + _PROGRESS_SECONDS
        while not await monitor.until_idle(0.3) and time.monotonic() < deadline:
            loading = [c for c in monitor.fleet.clusters.values() if c.coverage.loading]
            for prompt in {cluster.coverage.progress_note for cluster in loading} - told - {""}:
                told.add(prompt)
                warn(prompt)
            if time.monotonic() >= next_progress and sys.stderr.isatty():
                next_progress += _PROGRESS_SECONDS
                warn(f"waiting for {', '.join(cluster.name for cluster in loading)}")
        require_known_kinds(monitor)
        yield


def require_known_kinds(monitor: Monitor) -> None:
    """A kind that no cluster has is a typing mistake, not a clean bill of health."""
    clusters = monitor.fleet.clusters.values()
    if monitor.settings.scope.kinds and all(cluster.coverage.discovered for cluster in clusters):
        known = monitor.kind_names()
        for kind in monitor.settings.scope.kinds:
            if kind not in known:
                raise InputError(
                    f"--kind: no kind is called {kind} there{did_you_mean(kind, known)}"
                )


def warn_of_gaps(monitor: Monitor) -> int:
    """Says what was not read, and returns the exit code that follows from it."""
    fleet, code = monitor.fleet, 0
    for line in (*fleet.notices, *fleet.rule_errors):
        warn(line)
    for name, reason in idle_rules(monitor.library.rules.validations, fleet).items():
        warn(f"rule {name} checks nothing: {reason}")
    for cluster in fleet.clusters.values():
        for note in cluster.notes.values():
            warn(f"{cluster.name}: {note}")
        if cluster.coverage.loading:
            done, total = cluster.coverage.progress
            warn(f"{cluster.name}: timed out with {done} of {total} kinds listed: raise --timeout")
            code = EXIT_CANNOT_TELL
        elif cluster.connection is not ConnectionState.LIVE:
            warn(describe_connection(cluster))
            code = code if cluster.connection.up else EXIT_CANNOT_TELL
    if monitor.catching_up:
        warn("timed out before every rule had judged every object: raise --timeout")
        code = EXIT_CANNOT_TELL
    return code or (EXIT_BAD_INPUT if monitor.library.argocd_cm_failed else 0)
