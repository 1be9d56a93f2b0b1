"""The exporter: runs the monitor, the metrics server and the publisher together, until a signal."""

import asyncio
import logging
import signal
import socket
from collections.abc import Iterator

from prometheus_client.core import CounterMetricFamily

from fleettui import __version__
from fleettui.model.clusters import ConnectionState
from fleettui.monitor.monitor import Monitor
from fleettui.outputs.metrics.gauge import Family, Gauge
from fleettui.outputs.metrics.series import Detail
from fleettui.outputs.metrics.server import serving
from fleettui.outputs.publisher import Publisher
from fleettui.store.fleet import Fleet

_LOG_EVERY_SECONDS = 0.5

log = logging.getLogger("fleettui.serve")


async def run_exporter(
    monitor: Monitor, listener: socket.socket, detail: Detail, publisher: Publisher | None
) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with (
        serving(
            monitor,
            listener,
            detail,
            more_series=lambda: _publisher_series(monitor.fleet, publisher),
            more_obstacles=lambda: _publisher_obstacles(monitor.fleet, publisher),
        ),
        asyncio.TaskGroup() as group,
    ):
        tasks = [group.create_task(monitor.run()), group.create_task(_keep_logging(monitor.fleet))]
        tasks += [group.create_task(publisher.run())] if publisher else []
        address = "{}:{}".format(*listener.getsockname())
        facts = {"address": address, "shard": monitor.fleet.shard, "version": __version__}
        log.info("serving", extra=facts)
        await stop.wait()
        for task in tasks:
            task.cancel()
    log.info("stopped")


def _publisher_obstacles(fleet: Fleet, publisher: Publisher | None) -> Iterator[str]:
    # One report that fails is that cluster's trouble. All of them failing is the exporter's.
    if publisher and 0 < len(publisher.unpublished) == len(fleet.own_clusters()):
        yield f"no report is published: {next(iter(publisher.failing.values()), 'not yet')}"


def _publisher_series(fleet: Fleet, publisher: Publisher | None) -> Iterator[Family]:
    if publisher is None:
        return
    current = Gauge("report_current", "1 when the cluster's report is up to date.", "cluster")
    behind = {*publisher.unpublished, *publisher.failing}
    for cluster in fleet.own_clusters():
        current.add(cluster.name not in behind, cluster.name)
    yield current
    yield CounterMetricFamily("fleettui_report_writes", "Reports written.", publisher.writes)
    yield CounterMetricFamily("fleettui_report_errors", "Failed requests.", publisher.errors)


async def _keep_logging(fleet: Fleet) -> None:
    states: dict[str, tuple[ConnectionState, str]] = {}
    told: set[str] = set()
    while True:
        before = states
        # With the management cluster, which every shard needs whether it exports it or not.
        clusters = fleet.clusters.values()
        states = {c.name: (c.connection.state, c.connection.message) for c in clusters}
        for name, (state, message) in states.items():
            if before.get(name) != (state, message) and state is not ConnectionState.CONNECTING:
                level = logging.INFO if state is ConnectionState.LIVE else logging.WARNING
                log.log(level, "%s", message or "live", extra={"cluster": name, "state": state})
        for name in before.keys() - states.keys():
            log.info("left the fleet", extra={"cluster": name})
        notes = (f"{c.name}: {note}" for c in clusters for note in c.notes.values())
        lines = dict.fromkeys((*fleet.notices, *notes), logging.WARNING)
        lines |= dict.fromkeys((error.text for error in fleet.rule_errors), logging.ERROR)
        for line in [line for line in lines if line not in told]:
            log.log(lines[line], "%s", line)
        told = set(lines)
        await asyncio.sleep(_LOG_EVERY_SECONDS)
