"""The one path that every request to an API server takes."""

import asyncio
import base64
import contextlib
import re
from collections.abc import AsyncIterator, Mapping
from http import HTTPStatus
from typing import Any, cast

import aiohttp
import msgspec
from multidict import CIMultiDict

from fleettui import __version__
from fleettui.kube.access import Access, AccessSource, read_pem, read_token
from fleettui.kube.clock import clock_skew, retry_after
from fleettui.kube.errors import (
    AccessError,
    ApiError,
    NotReady,
    describe_answer,
    failed_checks,
    shorten,
)
from fleettui.kube.exec_credentials import Credential, ExecCredentialCache, Login
from fleettui.kube.failures import network_problem
from fleettui.kube.resources import JSON
from fleettui.kube.timing import Timing
from fleettui.kube.transport import Route, Transport, keep_alive
from fleettui.model.secrets import redact

USER_AGENT = f"fleettui/{__version__}"
MAX_ANSWER_BYTES = 2**30

_MOST_ERROR_BODY = 2**16
_CONTROL_CHARACTER = re.compile(r"[\x00-\x1f\x7f]")
_ETCD_CHECKS = ("etcd", "etcd-readiness")
_STARTUP_CHECKS = ("poststarthook/", "informer-sync")

Query = Mapping[str, str]


class _Renewing(ApiError):
    """The server answered, but refused a credential whose successor is on its way."""


class Client:
    def __init__(self, source: AccessSource, logins: ExecCredentialCache, timing: Timing) -> None:
        self.timing = timing
        self.access: Access | None = None  # as last used
        self.clock_skew = 0.0  # the server's clock less ours, if it is enough to matter
        # Until it has started, a server forbids what is allowed and leaves out custom kinds.
        self.server_starting = False
        self.broken = asyncio.Event()  # set when a connection fails
        self._source = source
        self._logins = logins
        self._transport: Transport | None = None
        self._retired: set[Transport] = set()
        self._login: Login | None = None
        self._secrets: set[str] = set()

    @property
    def login_prompt(self) -> str:
        return self._login.prompt if self._login else ""

    async def close(self) -> None:
        await self.reconnect()
        while self._retired:
            await self._retired.pop().close()

    async def reconnect(self) -> None:
        """Later requests get new connections. Those in flight finish on the old ones."""
        transport, self._transport = self._transport, None
        if transport:
            self._retired.add(transport)
            await self._close_if_done(transport)

    async def log_in(self) -> None:
        """Gets credentials, which may take a person minutes, so no request's time limit applies."""
        await self._credential(await self._source.current())

    async def get(self, path: str, query: Query | None = None, accept: str = JSON) -> bytes:
        async with self.open(path, query, accept, silence=self.timing.request_timeout) as response:
            chunks, size = [], 0
            async for chunk in response.content.iter_any():
                chunks.append(chunk)
                size += len(chunk)
                if size > MAX_ANSWER_BYTES:
                    raise ApiError("the answer is larger than the limit of 1 GiB")
            return b"".join(chunks)

    async def get_json(self, path: str, query: Query | None = None, accept: str = JSON) -> Any:
        return decode(await self.get(path, query, accept), msgspec.json.Decoder())

    @contextlib.asynccontextmanager
    async def open(
        self,
        path: str,
        query: Query | None = None,
        accept: str = JSON,
        *,
        silence: float | None,
        method: str = "GET",
        body: tuple[str, object] | None = None,
        await_renewal: bool = True,
    ) -> AsyncIterator[aiohttp.ClientResponse]:
        """A successful answer, not yet read. `silence` limits each wait for more of it."""
        timeout = aiohttp.ClientTimeout(connect=self.timing.connect_timeout, sock_read=silence)
        for last_try in (False, True):
            access = await self._source.current()
            credential = await self._credential(access, await_renewal)
            headers = self._headers(access, credential, accept)
            if body:
                headers["Content-Type"] = body[0]
            async with self._using(access, credential) as transport:
                response: Any = await transport.rest_client.request(
                    method,
                    # Joined as text, which keeps a path in the server's URL.
                    access.server + path,
                    query_params=dict(query or {}),
                    headers=cast(Any, headers),  # a dict could not repeat Impersonate-Group
                    body=body and body[1],
                    _preload_content=False,
                    _request_timeout=timeout,
                )
                async with response:
                    if response.status == HTTPStatus.UNAUTHORIZED:
                        self._rejected(access, credential)
                        if not last_try and await self._renewed(access, credential, await_renewal):
                            continue
                        if not await_renewal and self._login and self._login.renewing:
                            raise _Renewing("the credentials are being renewed")
                    elif self._login:
                        self._login.accepted(access.server)
                    if response.status >= HTTPStatus.MULTIPLE_CHOICES:
                        raise await self._refusal(response, access)
                    keep_alive(response)
                    yield response
                    return

    async def probe(self, *, first: bool = False) -> None:
        """Raises ApiError unless the server, and the etcd behind it, answer promptly."""
        if self._login and self._login.waits_for_a_person:
            raise AccessError(self.login_prompt)
        # The first must also look up a name and connect, which a VPN can make slow.
        timeout = max(self.timing.probe_timeout, self.timing.first_probe_timeout * first)
        try:
            async with asyncio.timeout(timeout):
                if not await self._ready():
                    # Perhaps a gateway answered in the server's place.
                    decode(await self._peek("/api"), msgspec.json.Decoder())
        except TimeoutError:
            raise ApiError(self.login_prompt or f"no answer in {timeout:g} s") from None
        except ApiError as error:
            busy = error.status == HTTPStatus.TOO_MANY_REQUESTS
            if not (busy or isinstance(error, _Renewing)):
                raise

    async def _ready(self) -> bool:
        """False if the answer tells nothing either way."""
        try:
            answer = await self._peek("/readyz")
        except NotReady as error:
            if any(check in _ETCD_CHECKS for check in error.checks):
                raise ApiError("the API server cannot reach its etcd", error.status) from None
            self.server_starting = any(check.startswith(_STARTUP_CHECKS) for check in error.checks)
            return True  # any other check may fail while reads still work
        except ApiError as error:
            if error.status in (0, HTTPStatus.UNAUTHORIZED, HTTPStatus.TOO_MANY_REQUESTS):
                raise
            answer = b""
        self.server_starting = False
        return answer.strip() == b"ok"

    async def _peek(self, path: str) -> bytes:
        # A slow credential plugin says nothing about the server, whose watches go on.
        async with self.open(path, silence=None, await_renewal=False) as response:
            self.clock_skew = clock_skew(response.headers.get("Date"), self.clock_skew)
            return await _start_of(response)

    async def _credential(self, access: Access, await_renewal: bool = True) -> Credential:
        self.access = access
        self._login = None
        if not access.server.startswith("https"):
            # As in kubectl, credentials never travel in the clear.
            return Credential()
        if access.plugin:
            self._login = self._logins[access.plugin]
            return await self._login.credential(await_renewal=await_renewal)
        return Credential(read_token(access), read_pem(access.certificate), read_pem(access.key))

    def _rejected(self, access: Access, credential: Credential) -> None:
        self._source.rejected()
        if self._login:
            self._login.rejected(credential, access.server)

    async def _renewed(self, access: Access, credential: Credential, await_renewal: bool) -> bool:
        fresh = await self._source.current()
        return fresh != access or await self._credential(fresh, await_renewal) != credential

    def _headers(self, access: Access, credential: Credential, accept: str) -> CIMultiDict[str]:
        headers = CIMultiDict(access.impersonation)
        headers["Accept"] = accept
        headers["Accept-Encoding"] = "gzip" if access.compress else "identity"
        headers["User-Agent"] = USER_AGENT
        secret = credential.token
        if secret:
            headers["Authorization"] = f"Bearer {secret}"
        elif access.basic and access.server.startswith("https"):
            secret = base64.b64encode(":".join(access.basic).encode()).decode()
            headers["Authorization"] = f"Basic {secret}"
        if any(map(_CONTROL_CHARACTER.search, headers.values())):
            raise AccessError("the token or an impersonated name has a line break in it")
        if secret not in self._secrets:
            self._secrets = {secret, *list(self._secrets)[:8]}
        return headers

    @contextlib.asynccontextmanager
    async def _using(self, access: Access, credential: Credential) -> AsyncIterator[Transport]:
        route = Route(
            access.server,
            read_pem(access.authority),
            access.insecure,
            access.tls_server_name,
            access.proxy,
            credential.certificate,
            credential.key,
        )
        while self._transport and self._transport.route != route:
            await self.reconnect()
        transport = self._transport = self._transport or Transport(route)
        transport.in_flight += 1
        try:
            yield transport
        except Exception as error:
            if (problem := network_problem(error)) is None:
                raise
            self.broken.set()
            raise ApiError(self.safe(problem)) from None
        finally:
            transport.in_flight -= 1
            await self._close_if_done(transport)

    async def _close_if_done(self, transport: Transport) -> None:
        if transport in self._retired and not transport.in_flight:
            self._retired.remove(transport)
            await transport.close()

    async def _refusal(self, response: aiohttp.ClientResponse, access: Access) -> ApiError:
        status, body = response.status, await _start_of(response)
        text, wait = describe_answer(status, body)
        if checks := failed_checks(body):
            return NotReady(self.safe(text), status, checks)
        nobody = status == HTTPStatus.UNAUTHORIZED or "system:anonymous" in text
        if nobody and access.rejection_hint:
            text += f": {access.rejection_hint}"
        wait = retry_after(response.headers.get("Retry-After", ""), self.clock_skew) or wait
        return ApiError(self.safe(text), status, wait)

    def safe(self, text: str) -> str:
        return shorten(redact(text, self._secrets))


def decode(data: bytes | msgspec.Raw, decoder: msgspec.json.Decoder[Any]) -> Any:
    try:
        return decoder.decode(data)
    except RecursionError:
        raise ApiError("an object is nested too deeply to be read") from None
    except (msgspec.DecodeError, UnicodeError):
        page = bytes(data)[:200].lstrip().startswith(b"<")
        what = "a web page (from a proxy or a login portal?)" if page else "unreadable"
        raise ApiError(f"the answer is {what}, not the Kubernetes API's JSON") from None


async def _start_of(response: aiohttp.ClientResponse) -> bytes:
    body = b""
    while len(body) < _MOST_ERROR_BODY and (chunk := await response.content.readany()):
        body += chunk
    return body[:_MOST_ERROR_BODY]
