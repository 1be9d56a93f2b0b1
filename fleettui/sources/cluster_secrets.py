"""Reaches a managed cluster through the kubeconfig in its Secret, which stays in memory."""

import asyncio
import base64
import time
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from fleettui.kube.access import Access
from fleettui.kube.errors import AccessError, ApiError
from fleettui.kube.kubeconfig import Kubeconfig
from fleettui.model.clusters import ManagedCluster
from fleettui.model.objects import value_at

_USUAL_KEYS = ("kubeconfig", "value")
_SHORTEST_LIFE = 1.0
_LONGEST_LIFE = 300.0


class SecretAccess:
    """The credentials in a cluster's Secret, read again now and then, and when refused."""

    def __init__(self, member: ManagedCluster, fetch: Callable[[str], Awaitable[Any]]) -> None:
        self.member = member  # kept current, as token renewal points it at another key
        self._fetch = fetch
        self._access: Access | None = None
        self._read_from = ("", "")
        self._read_at = 0.0
        self._rejected = False
        self._reading = asyncio.Lock()

    def rejected(self) -> None:
        self._rejected = time.monotonic() - self._read_at >= _SHORTEST_LIFE

    async def current(self) -> Access:
        async with self._reading:
            wanted = self.member.secret, self.member.secret_key
            needed = self._rejected or wanted != self._read_from
            if self._access is None or needed or time.monotonic() - self._read_at > _LONGEST_LIFE:
                try:
                    self._access = await self._read()
                except AccessError:
                    # What worked may still work while the management cluster is away.
                    if self._access is None or needed:
                        raise
                self._read_from, self._read_at, self._rejected = wanted, time.monotonic(), False
            return self._access

    async def _read(self) -> Access:
        namespace, name = self.member.identity.namespace, self.member.secret
        path = f"/api/v1/namespaces/{quote(namespace, safe='')}/secrets/{quote(name, safe='')}"
        try:
            config = Kubeconfig.from_secret(self._pick(value_at(await self._fetch(path), "data")))
            if not config.contexts:
                raise AccessError("its kubeconfig has no context")
            current = config.current_context
            return config.access(current if current in config.contexts else config.contexts[0])
        except ApiError as error:
            reason = "not found" if error.status == HTTPStatus.NOT_FOUND else str(error)
            raise AccessError(f"Secret {namespace}/{name}: {reason}") from None

    def _pick(self, data: object) -> str:
        keys = sorted(data) if isinstance(data, dict) else []
        key = self.member.secret_key or _obvious_key(keys, self.member.secret_key_field)
        if key not in keys:
            raise AccessError(f"it has no key {key}")
        try:
            return base64.b64decode(value_at(data, key)).decode("utf-8-sig")
        except (ValueError, TypeError):
            raise AccessError("it does not hold a kubeconfig") from None


def _obvious_key(keys: list[str], field: str) -> str:
    """The one key that can be meant. Any other may be stale, or no kubeconfig at all."""
    if not keys:
        raise AccessError("it is empty")
    if usual := [key for key in _USUAL_KEYS if key in keys]:
        return usual[0]
    if len(keys) > 1:
        raise AccessError(f"it has the keys {', '.join(keys)}: set {field}")
    return keys[0]
