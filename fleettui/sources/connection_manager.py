"""Opens and closes the links to clusters as they join and leave the fleet."""

import asyncio
import time
from typing import Any

from fleettui.kube.access import AccessSource
from fleettui.kube.errors import ApiError
from fleettui.kube.kubeconfig import ContextAccess, KubeconfigFiles
from fleettui.sources.cluster_secrets import SecretAccess
from fleettui.sources.connection import ClusterConnection, Shared
from fleettui.sources.targets import ClusterTarget
from fleettui.store.cluster import Cluster


class ConnectionManager:
    def __init__(
        self, kubeconfig: KubeconfigFiles, shared: Shared, tasks: asyncio.TaskGroup
    ) -> None:
        self._kubeconfig = kubeconfig
        self._shared = shared
        self._tasks = tasks
        self.open: dict[str, ClusterConnection] = {}
        self._running: dict[str, asyncio.Task[None]] = {}
        self._secrets: dict[str, SecretAccess] = {}

    @property
    def management(self) -> ClusterConnection | None:
        return next((link for link in self.open.values() if link.manages), None)

    def connect(self, cluster: Cluster, seat: ClusterTarget) -> None:
        name = cluster.name
        if name in self._secrets:
            self._secrets[name].member = seat.members[0]
        if seat.unreachable:
            self.close(name)
            if cluster.coverage.outage != seat.unreachable:
                cluster.coverage.outage = seat.unreachable
                cluster.coverage_changed(time.time())
        elif name not in self.open:
            source: AccessSource = ContextAccess(self._kubeconfig, seat.context)
            if not seat.context:
                source = self._secrets[name] = SecretAccess(seat.members[0], self._from_management)
            self.open[name] = link = ClusterConnection(cluster, source, self._shared)
            self._running[name] = self._tasks.create_task(link.run(), name=name)

    def close(self, name: str) -> None:
        if name in self.open:
            del self.open[name]
            self._secrets.pop(name, None)
            self._running.pop(name).cancel()

    def retry(self) -> None:
        self._shared.logins.allow_retry()
        for link in self.open.values():
            link.retry()

    async def _from_management(self, path: str) -> Any:
        if (management := self.management) is None:
            raise ApiError("the management cluster is not connected")
        return await management.client.get_json(path)
