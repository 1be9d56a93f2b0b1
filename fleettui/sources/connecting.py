"""Sets up and ends what a source's connections share. It loads the HTTP stack only then."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING

from fleettui.kube.exec_credentials import ExecCredentialCache
from fleettui.kube.kubeconfig import KubeconfigFiles
from fleettui.kube.quota import FleetQuota, raise_file_limit
from fleettui.model.times import Clock
from fleettui.sources.settings import Settings

if TYPE_CHECKING:
    from fleettui.kube.client import Client
    from fleettui.sources.connection_manager import ConnectionManager

_KUBECONFIG_CHECK_SECONDS = 1.0


@contextlib.asynccontextmanager
async def connections(
    kubeconfig: KubeconfigFiles,
    settings: Settings,
    clock: Clock,
    management: Callable[[], "Client | None"],
) -> AsyncIterator["ConnectionManager"]:
    """A connection manager, whose connections last until the body is cancelled."""
    # Most of a second, which the first frame must not wait for.
    from fleettui.sources.connection import Shared
    from fleettui.sources.connection_manager import ConnectionManager

    timeout = settings.timing.plugin_timeout
    credentials = ExecCredentialCache(timeout, interactive=settings.interactive)
    shared = Shared(settings, credentials, FleetQuota(raise_file_limit()), clock)
    try:
        async with asyncio.TaskGroup() as tasks:
            manager = ConnectionManager(kubeconfig, shared, tasks, management)
            if not settings.once:
                tasks.create_task(_keep_reading(kubeconfig, manager), name="kubeconfig")
            yield manager
    finally:
        await credentials.close()


async def _keep_reading(kubeconfig: KubeconfigFiles, manager: "ConnectionManager") -> None:
    while True:
        await asyncio.sleep(_KUBECONFIG_CHECK_SECONDS)
        if kubeconfig.refresh():
            manager.retry()
