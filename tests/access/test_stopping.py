"""The monitor ends when it is told to, whatever a cluster is doing just then."""

import asyncio

from fleettui.demo.server import SimulatedFleet
from fleettui.kube.errors import ApiError
from fleettui.kube.kubeconfig import Kubeconfig, KubeconfigFiles
from fleettui.sources import connection
from fleettui.sources.settings import Settings
from tests.support.monitoring import live_monitor


async def test_a_failure_that_meets_the_cancellation_does_not_outlive_it(monkeypatch):
    asked, attempts = asyncio.Event(), []

    async def fail_on_the_way_out(client):
        attempts.append(client)
        asked.set()
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            if len(attempts) == 1:
                raise ApiError("refused") from None
            raise

    # No server can be made to fail at exactly that moment.
    monkeypatch.setattr(connection, "discover", fail_on_the_way_out)
    with SimulatedFleet() as fleet:
        fleet.add_cluster("eu")
        kubeconfig = KubeconfigFiles(Kubeconfig([(None, fleet.kubeconfig())]))
        monitor = live_monitor(kubeconfig, Settings(contexts=("eu",)))
        running = asyncio.create_task(monitor.run())
        await asked.wait()
        running.cancel()
        await asyncio.wait([running], timeout=20)
        assert running.cancelled()
