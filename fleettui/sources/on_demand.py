"""Clients made only for a drill-down, for clusters that are otherwise known from reports."""

import asyncio
from collections.abc import Callable

from fleettui.kube.client import Client
from fleettui.kube.kubeconfig import KubeconfigFiles
from fleettui.sources.connection import Shared
from fleettui.sources.targets import ClusterTarget, access_for


class OnDemandClients:
    """One client for each cluster that has been asked about."""

    def __init__(
        self, kubeconfig: KubeconfigFiles, shared: Shared, management: Callable[[], Client | None]
    ) -> None:
        self._kubeconfig = kubeconfig
        self._shared = shared
        self._management = management
        self._clients: dict[str, tuple[ClusterTarget, Client]] = {}
        self._closing: set[asyncio.Task[None]] = set()

    def client(self, cluster: str, target: ClusterTarget) -> Client:
        """A client that connects at its first request."""
        known = self._clients.get(cluster)
        if known and known[0] == target:
            return known[1]
        if known:
            self._closing.add(task := asyncio.create_task(known[1].close()))
            task.add_done_callback(self._closing.discard)
        access = access_for(target, self._kubeconfig, self._management)
        client = Client(access, self._shared.credentials, self._shared.settings.timing)
        self._clients[cluster] = target, client
        return client

    async def close(self) -> None:
        await asyncio.gather(*self._closing, *(each.close() for _, each in self._clients.values()))
