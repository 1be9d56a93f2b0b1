"""Connections made only for a drill-down, to clusters that are otherwise known from reports."""

import asyncio
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from fleettui.kube.access import Access, AccessSource
from fleettui.kube.errors import AccessError, ApiError
from fleettui.kube.exec_credentials import ExecCredentialCache
from fleettui.kube.kubeconfig import ContextAccess, KubeconfigFiles
from fleettui.kube.timing import Timing
from fleettui.sources.cluster_secrets import SecretAccess
from fleettui.sources.fetches import fetch_object
from fleettui.sources.targets import ClusterTarget
from fleettui.store.cluster import Cluster
from fleettui.store.records import Record

if TYPE_CHECKING:
    from fleettui.kube.client import Client

_REFETCH_SECONDS = 5.0


class _NoWayIn:
    def __init__(self, reason: str) -> None:
        self._reason = reason

    async def current(self) -> Access:
        raise AccessError(self._reason)

    def rejected(self) -> None:
        pass


class OnDemandClients:
    def __init__(
        self,
        seats: Mapping[str, ClusterTarget],
        kubeconfig: KubeconfigFiles,
        management: Callable[[], "Client | None"],
        logins: ExecCredentialCache,
        timing: Timing,
    ) -> None:
        self._seats = seats
        self._kubeconfig = kubeconfig
        self._management = management
        self._logins = logins
        self._timing = timing
        self._clients: dict[str, tuple[ClusterTarget, Client]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._last: tuple[Record | None, float] = None, 0.0

    def client(self, cluster: str) -> "Client":
        """It connects at its first request."""
        from fleettui.kube.client import Client

        seat = self._seats.get(cluster) or ClusterTarget(unreachable="it has no report")
        known = self._clients.get(cluster)
        if known and known[0] == seat:
            return known[1]
        if known:
            self._keep(asyncio.create_task(known[1].close()))
        client = Client(self._source(seat), self._logins, self._timing)
        self._clients[cluster] = seat, client
        return client

    def fetch(self, cluster: Cluster, record: Record) -> None:
        """May be called for every frame."""
        last, at = self._last
        if last is not record or time.monotonic() - at > _REFETCH_SECONDS:
            self._last = record, time.monotonic()
            client = self.client(cluster.name)
            self._keep(asyncio.create_task(fetch_object(cluster, client, record)))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        for _, client in self._clients.values():
            await client.close()

    def _keep(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _source(self, seat: ClusterTarget) -> AccessSource:
        if seat.unreachable:
            return _NoWayIn(seat.unreachable)
        if seat.context:
            return ContextAccess(self._kubeconfig, seat.context)
        return SecretAccess(seat.members[0], self._from_management)

    async def _from_management(self, path: str) -> Any:
        if (client := self._management()) is None:
            raise ApiError("the management cluster is not connected")
        return await client.get_json(path)
