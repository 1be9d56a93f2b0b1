"""Serves HTTP on the monitor's own loop, so that the store needs no lock."""

import asyncio
import contextlib
import socket
import time
from collections.abc import AsyncIterator, Callable, Iterable
from itertools import chain

from aiohttp import web
from prometheus_client import PROCESS_COLLECTOR
from prometheus_client.exposition import CONTENT_TYPE_PLAIN_0_0_4

from fleettui.model.text import printable
from fleettui.monitor.monitor import Monitor
from fleettui.outputs.metrics import readiness
from fleettui.outputs.metrics.exposition import Exposition
from fleettui.outputs.metrics.gauge import Family
from fleettui.outputs.metrics.series import Detail, fleet_series

# More than one of the monitor's slices, so that a scrape gets through a flood of changes.
_SLICE_SECONDS = 0.005


@contextlib.asynccontextmanager
async def serving(
    monitor: Monitor,
    listener: socket.socket,
    detail: Detail,
    *,
    more_series: Callable[[], Iterable[Family]] = tuple,
    more_obstacles: Callable[[], Iterable[str]] = tuple,
) -> AsyncIterator[None]:
    exposition = Exposition()

    async def metrics(_: web.Request) -> web.Response:
        ours = fleet_series(monitor, detail, monitor.clock())
        series = chain(ours, list(more_series()), PROCESS_COLLECTOR.collect())
        parts, started = [], time.perf_counter()
        # Not in a thread, which would take the interpreter from a key at each system call.
        for part in exposition.parts(series):
            parts.append(part)
            if time.perf_counter() - started > _SLICE_SECONDS:
                await asyncio.sleep(0)
                await monitor.input_priority.give()
                started = time.perf_counter()
        return web.Response(
            body=b"".join(parts), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4}
        )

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
