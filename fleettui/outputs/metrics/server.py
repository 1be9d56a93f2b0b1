"""Serves HTTP on the monitor's own loop, where the store cannot change under it."""

import asyncio
import contextlib
import socket
from collections.abc import AsyncIterator, Callable, Iterable

from aiohttp import web
from prometheus_client import PROCESS_COLLECTOR, generate_latest
from prometheus_client.core import Metric
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4
from prometheus_client.registry import Collector

from fleettui.model.text import printable
from fleettui.monitor.monitor import Monitor
from fleettui.outputs.metrics import readiness
from fleettui.outputs.metrics.series import Detail, fleet_series


class _Snapshot(Collector):
    """Series that are already worked out, for the library to format."""

    def __init__(self, metrics: list[Metric]) -> None:
        self._metrics = metrics

    def collect(self) -> Iterable[Metric]:
        return self._metrics


@contextlib.asynccontextmanager
async def serving(
    monitor: Monitor,
    listener: socket.socket,
    detail: Detail,
    *,
    more_series: Callable[[], Iterable[Metric]] = tuple,
    more_obstacles: Callable[[], Iterable[str]] = tuple,
) -> AsyncIterator[None]:
    async def metrics(_: web.Request) -> web.Response:
        series = [*fleet_series(monitor, detail, monitor.clock()), *more_series()]
        series += PROCESS_COLLECTOR.collect()
        body = await asyncio.to_thread(generate_latest, _Snapshot(series))
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    async def alive(_: web.Request) -> web.Response:
        # An answer shows that the loop turns, and the monitor's failure ends the process.
        return web.Response(text="ok\n")

    async def ready(_: web.Request) -> web.Response:
        found = [*readiness.obstacles(monitor.fleet), *more_obstacles()]
        text = "".join(f"{printable(line)}\n" for line in found or ["ok"])
        return web.Response(text=text, status=503 if found else 200)

    app = web.Application()
    app.router.add_get("/metrics", metrics)
    app.router.add_get("/healthz", alive)
    app.router.add_get("/readyz", ready)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()
