"""Tells when another cluster has taken the place of the one that a context led to."""

import asyncio
from http import HTTPStatus

from fleettui.kube.client import Client
from fleettui.kube.errors import ApiError
from fleettui.model.objects import text_at

# It is made with the cluster and cannot be deleted, so its UID stands for the cluster.
_KUBE_SYSTEM = "/api/v1/namespaces/kube-system"


class ClusterIdentityCheck:
    """A check that a context still leads to the same cluster, by address and kube-system's UID."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._address: object = None
        self._uid: str | None = None  # empty if it cannot be had

    def moved(self) -> bool:
        """Returns whether the server, proxy, TLS name or CA has changed since the last call."""
        access = self._client.access
        address = access and (access.server, access.proxy, access.tls_server_name, access.authority)
        before, self._address = self._address, address
        if before in (None, address):
            return False
        self._uid = None
        return True

    async def replaced(self) -> bool:
        """Returns whether kube-system's UID has changed, and False if it cannot be read.

        It changes when a cluster is built again, or a tunnel is pointed elsewhere.
        """
        if self._uid == "":
            return False
        try:
            # Short, as the next probe waits for it.
            async with asyncio.timeout(self._client.timing.probe_timeout / 3):
                uid = text_at(await self._client.get_json(_KUBE_SYSTEM), "metadata", "uid")
        except TimeoutError:
            return False
        except ApiError as error:
            if error.status in (HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
                self._uid = self._uid or ""
            return False
        before, self._uid = self._uid, uid
        return before not in (None, uid)
