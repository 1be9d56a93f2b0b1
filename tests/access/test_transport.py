"""Where our connections must differ from kubernetes-asyncio's defaults."""

import asyncio
import contextlib
import ssl
import subprocess
import sys
from asyncio import sslproto

import pytest
import trustme
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from fleettui.kube.access import Access
from fleettui.kube.client import Client
from fleettui.kube.exec_credentials import ExecCredentialCache
from fleettui.kube.quota import shrink_tls_buffers
from fleettui.kube.timing import Timing

CA = trustme.CA()


class Fixed:
    def __init__(self, access):
        self._access = access

    async def current(self):
        return self._access


@contextlib.asynccontextmanager
async def client_of(answer, scheme="https", **access):
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    CA.issue_cert("localhost").configure_cert(tls)
    server = RawTestServer(answer, host="127.0.0.1")
    await server.start_server(ssl=tls if scheme == "https" else None)
    # By name, as aiohttp never keeps the cookies of a bare address.
    source = Fixed(Access(f"{scheme}://localhost:{server.port}", **access))
    client = Client(source, ExecCredentialCache(1, interactive=False), Timing(connect_timeout=60))
    try:
        yield client
    finally:
        await client.close()
        await server.close()


async def set_a_cookie(request):
    sent = request.headers.get("Cookie", "none")
    return web.Response(text=sent, headers={"Set-Cookie": "session=1"})


async def test_cookies_are_not_sent_back():
    async with client_of(set_a_cookie, "http") as client:
        assert [await client.get("/api"), await client.get("/api")] == [b"none", b"none"]


async def test_more_than_a_hundred_requests_can_be_open_at_once():
    everyone = asyncio.Barrier(110)

    async def answer(_):
        await everyone.wait()
        return web.Response(text="ok")

    async with client_of(answer, "http") as client:
        assert set(await asyncio.gather(*(client.get("/api") for _ in range(110)))) == {b"ok"}


@pytest.mark.parametrize(
    ("access", "expected"),
    [
        ({"authority": CA.cert_pem.bytes()}, 0),
        ({"insecure": True}, 0),
        ({"scheme": "http"}, 0),
        ({}, 1),
    ],
)
async def test_the_systems_authorities_are_loaded_only_if_they_are_needed(
    monkeypatch, access, expected
):
    loads = []

    def load(context, *_):
        loads.append(context)
        CA.configure_trust(context)

    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", load)
    async with client_of(set_a_cookie, **access) as client:
        await client.get("/api")
    assert len(loads) == expected


def test_tls_buffers_shrink_at_start_up_and_not_on_import():
    script = """if True:
        import asyncio.sslproto
        before = asyncio.sslproto.SSLProtocol.max_size
        import fleettui.kube.client, fleettui.cli.loop
        assert asyncio.sslproto.SSLProtocol.max_size == before
        fleettui.cli.loop.run(asyncio.sleep(0))
        assert asyncio.sslproto.SSLProtocol.max_size < before
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_a_python_without_that_setting_is_left_alone(monkeypatch):
    monkeypatch.delattr(sslproto.SSLProtocol, "max_size")
    shrink_tls_buffers()
    assert not hasattr(sslproto.SSLProtocol, "max_size")
