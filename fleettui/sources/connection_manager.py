"""Opens and closes the connections to clusters as they join and leave the fleet."""

import asyncio
from collections.abc import Callable

from fleettui.kube.client import Client
from fleettui.kube.kubeconfig import KubeconfigFiles
from fleettui.sources.base import ConnectionSink
from fleettui.sources.cluster_secrets import SecretAccess
from fleettui.sources.connection import ClusterConnection, Shared
from fleettui.sources.coverage import CoverageTracker
from fleettui.sources.targets import ClusterTarget, access_for
from fleettui.sources.watch_plan import ClusterAccess, WatchPlan


class ConnectionManager:
    """The open connections, each with its task."""

    def __init__(
        self,
        kubeconfig: KubeconfigFiles,
        shared: Shared,
        tasks: asyncio.TaskGroup,
        management: Callable[[], Client | None],
    ) -> None:
        """`management` gives the client through which clusters' Secrets are read."""
        self.open: dict[str, ClusterConnection] = {}
        self._kubeconfig = kubeconfig
        self.shared = shared
        self._tasks = tasks
        self._management = management
        self._running: dict[str, asyncio.Task[None]] = {}
        self._secrets: dict[str, SecretAccess] = {}
        # They outlast a connection, so that a cluster whose way in is gone turns Stale.
        self._coverage: dict[str, CoverageTracker] = {}

    def connect(
        self,
        name: str,
        target: ClusterTarget,
        sink: ConnectionSink,
        plan: Callable[[ClusterAccess], WatchPlan],
    ) -> None:
        coverage = self._coverage.setdefault(name, CoverageTracker())
        if name in self._secrets:
            self._secrets[name].member = target.members[0]
        if target.unreachable:
            self._close(name)
            coverage.outage = target.unreachable
            sink.set_coverage(coverage.snapshot())
        elif name not in self.open:
            access = access_for(target, self._kubeconfig, self._management)
            if isinstance(access, SecretAccess):
                self._secrets[name] = access
            self.open[name] = connection = ClusterConnection(
                name, access, self.shared, sink=sink, plan=plan, coverage=coverage
            )
            self._running[name] = self._tasks.create_task(connection.run(), name=name)

    def forget(self, name: str) -> None:
        self._close(name)
        self._coverage.pop(name, None)

    def retry(self) -> None:
        self.shared.credentials.allow_retry()
        for connection in self.open.values():
            connection.retry()

    def _close(self, name: str) -> None:
        if name in self.open:
            del self.open[name]
            self._secrets.pop(name, None)
            self._running.pop(name).cancel()
