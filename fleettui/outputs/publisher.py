"""Keeps one ResourceHealthReport for each of this shard's clusters in the management cluster."""

import asyncio
import logging
import math
import time
from dataclasses import dataclass
from http import HTTPStatus

from fleettui.analysis.membership import inventory_current, inventory_pending
from fleettui.kube.client import Client
from fleettui.kube.errors import ApiError
from fleettui.kube.kubeconfig import KubeconfigFiles
from fleettui.model.clusters import ClusterIdentity, ConnectionState
from fleettui.monitor.monitor import Monitor
from fleettui.outputs import report_api
from fleettui.outputs.documents import report_name
from fleettui.outputs.published import content_hash, describe_scope, published_report
from fleettui.outputs.report_api import Existing, Place
from fleettui.store.cluster import Cluster

_TURN_SECONDS = 0.5
_RETRY_SECONDS = 5.0
_WRITES_AT_ONCE = 4
# A report that changes all the time is written less often the larger it is.
_LEAST_PAUSE_SECONDS = 1.0
_ENTRIES_A_SECOND = 100
# How long a cluster must stay away. An API server that is starting can lack a kind for a while.
_GONE_SECONDS = 2.0
_KIND_GONE_SECONDS = 300.0

_LISTING = "the list of reports"

log = logging.getLogger(__name__)


@dataclass(slots=True)
class _Written:
    """What was last written for one cluster. Times are monotonic."""

    outline: object = None
    content_hash: int | None = None
    revision: int = -1
    written: float = -math.inf
    not_before: float = 0.0


class Publisher:
    """Writes each report when it changes or its heartbeat is due, and deletes those left over."""

    def __init__(self, monitor: Monitor, namespace: str, heartbeat: int) -> None:
        """`namespace` is for the reports of plain contexts."""
        self.writes = 0
        self.errors = 0
        self.failing: dict[str, str] = {}  # why, by cluster
        self._monitor = monitor
        self._fleet = monitor.fleet
        self._inventory = monitor.integrations.inventory_kinds
        self._namespace = namespace
        self._heartbeat = heartbeat
        self._scope = describe_scope(monitor.settings.scope, monitor.fleet.managed_only)
        # Contexts are chosen at the start, so a file that is mended later changes nothing.
        self._knows_contexts = bool(
            monitor.source.kubeconfig and _read_in_full(monitor.source.kubeconfig)
        )
        self._kept: dict[Place, _Written] = {}
        self._existing: dict[Place, Existing] = {}
        self._listed_for: set[Place] | None = None
        self._next_list = 0.0
        self._without_problems_until = 0.0
        self._gone_since: dict[Place, float] = {}
        self._turns = asyncio.Semaphore(_WRITES_AT_ONCE)

    @property
    def unpublished(self) -> list[str]:
        """The names of our clusters that have no current report."""
        oldest = time.monotonic() - 2 * self._heartbeat - _RETRY_SECONDS
        return [
            cluster.name
            for cluster in self._fleet.own_clusters()
            if self._kept.get(self._place(cluster.info.identity), _Written()).written < oldest
        ]

    async def run(self) -> None:
        """Runs until it is cancelled."""
        while True:
            await asyncio.sleep(_TURN_SECONDS)
            await self._monitor.synced()
            home = self._fleet.management
            client = home and self._monitor.source.client(home.name)
            # Until the inventory is there, a managed cluster would pass for a plain context.
            if home and client and not inventory_pending(home.coverage, self._inventory):
                await self._turn(home, client)
            else:
                self._gone_since.clear()

    async def _turn(self, home: Cluster, client: Client) -> None:
        own = {
            self._place(cluster.info.identity): cluster for cluster in self._fleet.own_clusters()
        }
        self._kept = {place: self._kept.get(place) or _Written() for place in own}
        names = {_LISTING, *(cluster.name for cluster in own.values())}
        self.failing = {name: why for name, why in self.failing.items() if name in names}
        if await self._know_existing(client, self._wanted()):
            async with asyncio.TaskGroup() as tasks:
                for place, cluster in own.items():
                    if self._is_due(cluster, self._kept[place]):
                        tasks.create_task(self._publish(client, place, cluster))
            await self._prune(home, client)

    def _place(self, identity: ClusterIdentity) -> Place:
        return identity.namespace or self._namespace, report_name(identity)

    def _wanted(self) -> set[Place]:
        """The places of the whole fleet's reports, not just this shard's."""
        return {self._place(identity) for identity in self._fleet.membership.of_all_shards.values()}

    async def _know_existing(self, client: Client, wanted: set[Place]) -> bool:
        failed = _LISTING in self.failing
        if time.monotonic() < self._next_list and (failed or wanted == self._listed_for):
            return not failed
        try:
            self._existing = await report_api.existing_reports(client)
        except ApiError as error:
            absent = error.status == HTTPStatus.NOT_FOUND
            self._fail(_LISTING, "apply `fleettui manifests crds` first" if absent else str(error))
            self._next_list = time.monotonic() + _RETRY_SECONDS
            return False
        self.failing.pop(_LISTING, None)
        self._listed_for, self._next_list = wanted, time.monotonic() + self._heartbeat
        for place in self._kept.keys() - self._existing.keys():
            self._kept[place].outline = None
        return True

    def _is_due(self, cluster: Cluster, kept: _Written) -> bool:
        now = time.monotonic()
        # Until the first list is analysed, a report would claim that there are no problems.
        if now < kept.not_before or cluster.coverage.completed != cluster.diagnosis.complete:
            return False
        if cluster.connection.state is ConnectionState.CONNECTING:
            # After a restart, the last report says more, and is still good for a while.
            starting = self._monitor.clock() - cluster.connection.since < self._heartbeat
            if starting and self._place(cluster.info.identity) in self._existing:
                return False
        changed = cluster.revision != kept.revision or kept.outline is None
        return changed or now - kept.written >= self._heartbeat

    async def _publish(self, client: Client, place: Place, cluster: Cluster) -> None:
        kept = self._kept[place]
        async with self._turns:
            try:
                if place in self._existing and not self._existing[place].ours:
                    raise ApiError(f"{'/'.join(place)} exists and is not ours: delete it")
                await self._write(client, cluster, kept)
                self.failing.pop(cluster.name, None)
            except ApiError as error:
                kept.outline, kept.not_before = None, time.monotonic() + _RETRY_SECONDS
                self._fail(cluster.name, str(error))
            # Building a report that then proves unchanged never waits, and scrapes must not.
            await asyncio.sleep(0)

    async def _write(self, client: Client, cluster: Cluster, kept: _Written) -> None:
        now, kept.revision = time.monotonic(), cluster.revision
        report = published_report(
            self._fleet,
            cluster,
            self._monitor.clock(),
            self._namespace,
            heartbeat=self._heartbeat,
            skew=client.clock_skew,
            scope=self._scope,
            with_problems=now >= self._without_problems_until,
        )
        pause = len(report["status"]["resourceStatuses"]) / _ENTRIES_A_SECOND
        kept.not_before = now + min(max(_LEAST_PAUSE_SECONDS, pause), self._heartbeat / 2)
        outline, content = (report["metadata"], report["spec"]), content_hash(report)
        if outline != kept.outline:
            await report_api.apply_outline(client, report)
        elif content == kept.content_hash and now - kept.written < self._heartbeat:
            return
        try:
            await report_api.apply_status(client, report)
        except ApiError as error:
            if not ("problems" in report["status"] and report_api.is_undeclared_field(error)):
                raise
            # An older CRD refuses the whole status. It may be upgraded at any time.
            if not self._without_problems_until:
                log.warning("reports carry no problems: apply `fleettui manifests crds`")
            self._without_problems_until = time.monotonic() + self._heartbeat
            await self._write(client, cluster, kept)
            return
        kept.outline, kept.content_hash, kept.written = outline, content, now
        self.writes += 1

    async def _prune(self, home: Cluster, client: Client) -> None:
        await self._monitor.synced()
        now, wanted = time.monotonic(), self._wanted()
        grace = {
            place: self._grace_period(home, place)
            for place, found in self._existing.items()
            if found.ours and place not in wanted and self._fleet.shard.owns(found.cluster)
        }
        self._gone_since = {
            place: self._gone_since.get(place, now)
            for place, seconds in grace.items()
            if seconds < math.inf
        }
        for place, since in self._gone_since.items():
            if now - since >= grace[place]:
                found = self._existing.pop(place)
                try:
                    await report_api.delete_report(client, place, found.uid)
                    log.info("report deleted", extra={"cluster": found.cluster})
                except ApiError as error:
                    self._fail(found.cluster, str(error))

    def _grace_period(self, home: Cluster, place: Place) -> float:
        """How long a report must have been unwanted before it goes."""
        if not inventory_current(home.coverage, self._inventory):
            return math.inf
        kind = self._monitor.integrations.inventory_kind(place[1].partition("--")[0])
        if kind is None:
            superseded = self._existing[place].cluster in self._fleet.membership.of_all_shards
            # Another exporter, with other contexts, keeps its reports in another namespace.
            gone = place[0] == self._namespace and (self._knows_contexts or superseded)
            return _GONE_SECONDS if gone else math.inf
        listed = home.coverage.is_complete(kind)
        return _GONE_SECONDS if listed else _KIND_GONE_SECONDS

    def _fail(self, subject: str, why: str) -> None:
        self.errors += 1
        if self.failing.get(subject) != why:
            about = {} if subject == _LISTING else {"cluster": subject}
            log.error("cannot publish: %s", why, extra=about)
        self.failing[subject] = why


def _read_in_full(kubeconfig: KubeconfigFiles) -> bool:
    """Whether no file was passed over, with its contexts, for being absent, empty or broken."""
    lacking = (not p.exists() or (p.is_file() and not p.stat().st_size) for p in kubeconfig.paths)
    return not any(lacking) and not any(
        notice.startswith("kubeconfig:") for notice in kubeconfig.config.notices
    )
