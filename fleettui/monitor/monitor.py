"""The store's only writer: clusters in, verdicts out."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from fleettui.engine.library import RuleLibrary
from fleettui.kube.exec_credentials import ExecCredentialCache
from fleettui.kube.kubeconfig import KubeconfigFiles
from fleettui.kube.quota import FleetQuota, raise_file_limit
from fleettui.kube.resources import APIResource
from fleettui.monitor.evaluator import Evaluator
from fleettui.monitor.management import Management
from fleettui.monitor.settling import settle, settle_for_a_screen
from fleettui.sources import files as saved
from fleettui.sources.settings import Settings
from fleettui.sources.targets import ClusterTarget, resolve_clusters
from fleettui.store.cluster import ClusterIdentity
from fleettui.store.fleet import Fleet
from fleettui.store.records import Record

if TYPE_CHECKING:
    from fleettui.kube.client import Client
    from fleettui.sources.connection_manager import ConnectionManager

_TICK_SECONDS = 0.25
_FILE_CHECK_SECONDS = 1.0
_SETTLING_SECONDS = 0.005
_MOST_OF_THE_TIME = 0.2  # the share that upkeep may take from judging and painting


class Monitor:
    def __init__(
        self,
        fleet: Fleet,
        library: RuleLibrary,
        settings: Settings,
        kubeconfig: KubeconfigFiles | None,
    ) -> None:
        self.fleet = fleet
        self.library = library
        self.settings = settings
        self.kubeconfig = kubeconfig
        self.chosen = list(dict.fromkeys(filter(None, (*settings.contexts, settings.management))))
        self.screen_is_managed_only = False
        self._judge = Evaluator(library, settings.scope)
        self.input_priority = self._judge.input_priority
        self._management = Management(fleet, library, settings.scope)
        self._watching = settings
        self._logins = ExecCredentialCache(
            settings.timing.plugin_timeout, interactive=settings.interactive
        )
        self._links: ConnectionManager | None = None
        self._seated: object = None
        fleet.narrowed = settings.scope.narrowed
        if settings.files:
            cluster = fleet.add_cluster(saved.NAME, time.time())
            cluster.labels = settings.of(saved.NAME).labels
            saved.load_files(settings.files, cluster, self._judge)
        self.refresh()

    @property
    def busy(self) -> bool:
        """Whether anything has yet to be listed, or to be judged by the current rules."""
        clusters = self.fleet.clusters.values()
        return self._judge.behind or any(cluster.coverage.loading for cluster in clusters)

    @property
    def catching_up(self) -> bool:
        return self._judge.behind

    def client(self, cluster: str) -> "Client | None":
        link = self._links.open.get(cluster) if self._links else None
        return link.client if link else None

    def inspect(self, record: Record) -> None:
        """Says that the object's body is on screen. A watch keeps it current already."""

    def kinds_read(self) -> Iterator[APIResource]:
        for link in self._links.open.values() if self._links else ():
            for key in link.cluster.coverage.watches:
                if link.discovery and (served := link.discovery.find(key.kind.group_kind)):
                    yield served

    def kind_names(self) -> set[str]:
        """Every spelling of every kind that some cluster has."""
        names = {
            n
            for c in self.fleet.clusters.values()
            for s in c.kind_stores.values()
            for n in s.aliases
        }
        for link in self._links.open.values() if self._links else ():
            for versions in link.discovery.kinds.values() if link.discovery else ():
                names |= versions[0].names
        return names

    def choose(self, contexts: Sequence[str]) -> None:
        self.chosen = list(contexts)
        self.refresh()

    def retry(self) -> None:
        """Tries failed logins and lost clusters again now."""
        if self._links:
            self._links.retry()

    async def run(self) -> None:
        """Until it is cancelled."""
        settings, logins = self._watching, self._logins
        try:
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(self._keep_settling(), name="settling")
                tasks.create_task(self._keep_rechecking(), name="rechecks")
                tasks.create_task(self._keep_reading_files(), name="files")
                if self.kubeconfig:
                    from fleettui.sources.connection import Shared
                    from fleettui.sources.connection_manager import ConnectionManager

                    shared = Shared(settings, self._judge, logins, FleetQuota(raise_file_limit()))
                    self._links, self._seated = (
                        ConnectionManager(self.kubeconfig, shared, tasks),
                        None,
                    )
                    self.refresh()
        finally:
            self._links = None
            await logins.close()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator["Monitor"]:
        """Runs beside the body. Its failure ends the body too, which would go on with old data."""
        try:
            async with asyncio.TaskGroup() as tasks:
                task = tasks.create_task(self.run(), name="monitor")
                yield self
                task.cancel()
        except BaseExceptionGroup as group:
            raise group.exceptions[0] from None

    async def until_idle(self, timeout: float) -> bool:
        deadline = time.monotonic() + timeout
        while time.monotonic() < deadline:
            await asyncio.sleep(_TICK_SECONDS / 10)
            if not self.busy:
                self.refresh()
                if not self.busy:
                    return True
        self.refresh()
        return False

    def refresh(self) -> None:
        """Works out all that follows from the objects so far. Call it before reading the store."""
        fleet, now, links = self.fleet, time.time(), self._links
        managing = links.management if links else None
        fleet.management = managing.cluster.name if managing else ""
        if self.kubeconfig:
            self._seat_clusters(self.kubeconfig)
            self._management.follow(fleet.clusters.get(fleet.management))
        for link in links.open.values() if links else ():
            link.replan()
        for cluster in fleet.clusters.values():
            self._judge.follow_rules(cluster)
        if self.settings.interactive:
            managed_only = fleet.managed_only or self.screen_is_managed_only
            settle_for_a_screen(fleet, now, _SETTLING_SECONDS, managed_only=managed_only)
        else:
            settle(fleet, now)
        notices = self.kubeconfig.config.notices if self.kubeconfig else []
        off = [
            f"rule {r.name} is switched off: {r.runs.switched_off}"
            for r in self.library.rules.switched_off
        ]
        if (fleet.rule_errors, fleet.notices) != (self.library.errors + off, notices):
            fleet.rule_errors, fleet.notices = self.library.errors + off, notices
            fleet.touch()

    def _seat_clusters(self, kubeconfig: KubeconfigFiles) -> None:
        fleet, config = self.fleet, kubeconfig.config
        managed = fleet.management in self.chosen
        members = self._management.members(fleet.clusters[fleet.management] if managed else None)
        if fleet.shard.count > 1:
            # Only one shard can see where a Secret leads, and all must agree on the roster.
            members = [
                replace(each, seen_as_management=False) if each.seen_as_management else each
                for each in members
            ]
        if (cache_key := (self.chosen, members, config)) == self._seated:
            return
        self._seated = cache_key
        servers = (
            {context: config.server(context) for context in config.contexts} if members else {}
        )
        seats = resolve_clusters(self.chosen, members, servers, fleet.management, self.settings)
        fleet.roster = {name: _identity(name, seat) for name, seat in seats.items()}
        others = [n for n in seats if not fleet.shard.owns(n) and n != self.settings.home]
        fleet.elsewhere = {m.identity for name in others for m in seats.pop(name).members}
        for name in fleet.clusters.keys() - seats.keys():
            if self._links:
                self._links.close(name)
            self._judge.forget(name)
            fleet.remove_cluster(name)
        if fleet.management not in seats:
            fleet.management = ""
        for name, seat in seats.items():
            self._seat(name, seat)
        fleet.members = {m.identity: name for name, seat in seats.items() for m in seat.members}
        fleet.touch()

    def _seat(self, name: str, seat: ClusterTarget) -> None:
        cluster = self.fleet.clusters.get(name) or self.fleet.add_cluster(name, time.time())
        cluster.context = seat.context
        cluster.identity = self.fleet.roster[name]
        labels = {key: value for member in seat.members for key, value in member.labels.items()}
        cluster.labels = labels | dict(self.settings.of(name).labels)
        if self._links:
            self._links.connect(cluster, seat)

    async def _keep_settling(self) -> None:
        while True:
            await self.input_priority.give()
            started = time.perf_counter()
            self.refresh()
            took = time.perf_counter() - started
            lagging = any(cluster.lagging for cluster in self.fleet.clusters.values())
            await asyncio.sleep(max(0 if lagging else _TICK_SECONDS, took / _MOST_OF_THE_TIME))

    async def _keep_rechecking(self) -> None:
        while True:
            await self._judge.recheck(self.fleet.clusters.values())
            await asyncio.sleep(_TICK_SECONDS)

    async def _keep_reading_files(self) -> None:
        while not self.settings.once:
            await asyncio.sleep(_FILE_CHECK_SECONDS)
            if self.library.paths:
                self.library.reload(await asyncio.to_thread(self.library.stamps))
            if self.kubeconfig and self.kubeconfig.refresh():
                self.retry()


def _identity(name: str, seat: ClusterTarget) -> ClusterIdentity:
    return seat.members[0].identity if seat.members else ClusterIdentity("Kubeconfig", "", name)
