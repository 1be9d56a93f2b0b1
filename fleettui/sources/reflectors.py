"""Keeps one cluster's running feeds in line with its plan."""

import asyncio
import time
from collections.abc import Callable

from msgspec import Struct

from fleettui.kube.client import Client
from fleettui.kube.quota import ClusterQuota
from fleettui.kube.reflector import Reflector
from fleettui.monitor.evaluator import Evaluator
from fleettui.monitor.handlers import (
    ArgoConfigHandler,
    EventHandler,
    ObjectHandler,
    VersionHandler,
    WarningHandler,
)
from fleettui.sources.watch_plan import ARGOCD_CM, WARNINGS, WatchPlan, WatchSpec
from fleettui.store.cluster import Cluster
from fleettui.store.coverage import WatchKey

_INTAKES: dict[str, type[EventHandler]] = {WARNINGS: WarningHandler, ARGOCD_CM: ArgoConfigHandler}


class _Running(Struct):
    order: WatchSpec
    feed: Reflector
    task: asyncio.Task[None] | None = None


class Reflectors:
    def __init__(
        self,
        cluster: Cluster,
        client: Client,
        quota: ClusterQuota,
        judge: Evaluator,
        changed: Callable[[int], None],
        *,
        once: bool,
    ) -> None:
        self._cluster = cluster
        self._client = client
        self._quota = quota
        self._judge = judge
        self._changed = changed
        self._once = once
        self._running: dict[WatchKey, _Running] = {}
        self._tasks: asyncio.TaskGroup | None = None

    def start(self, tasks: asyncio.TaskGroup) -> None:
        """Each feed goes on from where it was when its task last ended."""
        self._tasks = tasks
        for key, running in self._running.items():
            self._cluster.coverage.watches[key].awaited = True
            self._launch(key, running)

    def stop(self) -> None:
        """The task group cancels the feeds; this keeps new ones from being added to it."""
        self._tasks = None

    def retry(self) -> None:
        for running in self._running.values():
            running.feed.retry()

    def follow(self, plan: WatchPlan, *, spare_groups: frozenset[str] = frozenset()) -> None:
        """Feeds in `spare_groups` stay: their discovery failed, which does not make them gone."""
        cluster = self._cluster
        for key, running in list(self._running.items()):
            spared = key not in plan.orders and key.kind.group in spare_groups
            if plan.orders.get(key) != running.order and not spared:
                self._retire(key)
        for key, order in plan.orders.items():
            if key not in self._running:
                self._add(key, order)
        fed = {key.kind.group_kind for key in self._running if not key.purpose}
        for kind in cluster.kind_stores.keys() - fed:
            cluster.drop_kind(kind, time.time())
        cluster.coverage.other_gaps = plan.gaps

    def _retire(self, key: WatchKey) -> None:
        running = self._running.pop(key)
        if running.task:
            running.task.cancel()
        del self._cluster.coverage.watches[key]
        if running.order.variant and not any(other.kind == key.kind for other in self._running):
            self._cluster.kind_store(key.kind.group_kind).variants.pop(key.kind.version, None)

    def _add(self, key: WatchKey, order: WatchSpec) -> None:
        intake_type = _INTAKES.get(key.purpose) or (
            VersionHandler if order.variant else ObjectHandler
        )
        intake = intake_type(self._cluster, key, order, self._judge, self._changed)
        if intake_type is ObjectHandler:
            kind_store, served = self._cluster.kind_store(key.kind.group_kind), order.target.served
            kind_store.plural, kind_store.short_names = served.plural, served.short_names
            if kind_store.records:
                # Left by another feed, and so not known to be current.
                intake.state.problem = "listing"
        self._cluster.coverage.watches[key] = intake.state
        running = _Running(order, Reflector(self._client, order.target, self._quota, intake))
        self._running[key] = running
        self._launch(key, running)

    def _launch(self, key: WatchKey, running: _Running) -> None:
        if self._tasks:
            name = f"{self._cluster.name} {key.kind.kind} {key.namespace}"
            running.task = self._tasks.create_task(running.feed.run(once=self._once), name=name)
