"""The connection to one cluster: logs in, discovers, probes, and starts over after an outage."""

import asyncio
import logging
import time
from http import HTTPStatus
from typing import NoReturn

from msgspec import Struct

from fleettui.kube.access import AccessSource
from fleettui.kube.client import Client
from fleettui.kube.cluster_identity import ClusterIdentityCheck
from fleettui.kube.discovery import discover
from fleettui.kube.errors import ApiError
from fleettui.kube.exec_credentials import ExecCredentialCache
from fleettui.kube.listing import BUSY_RETRIES
from fleettui.kube.quota import ClusterQuota, FleetQuota
from fleettui.kube.resources import Discovery
from fleettui.kube.timing import Backoff, jittered, wait_for_event
from fleettui.model import kinds
from fleettui.model.times import format_age
from fleettui.monitor.evaluator import Evaluator
from fleettui.sources.reflectors import Reflectors
from fleettui.sources.settings import Settings
from fleettui.sources.watch_plan import Planner, WatchPlan, unserved_kinds
from fleettui.store.cluster import Cluster
from fleettui.store.warnings import Warnings

_LONGEST_RECONNECT_WAIT = 8.0
_CANCEL_AGAIN_SECONDS = 0.3
_PROMPT_POLL = 0.2
_STARTING = "the API server is starting"
# Discovery lags a little behind a CRD's own status.
_DISCOVERY_LAGS = (0.3, 3.0)
_SIGNS_OF_MANAGEMENT = (
    kinds.SVELTOS_CLUSTER,
    kinds.CAPI_CLUSTER,
    kinds.CLUSTER_PROFILE,
    kinds.HEALTH_VALIDATION,
)

log = logging.getLogger(__name__)


class Shared(Struct, frozen=True):
    settings: Settings
    judge: Evaluator
    logins: ExecCredentialCache
    quota: FleetQuota


class ClusterConnection:
    def __init__(self, cluster: Cluster, source: AccessSource, shared: Shared) -> None:
        self.cluster = cluster
        self.client = Client(source, shared.logins, shared.settings.timing)
        self.discovery: Discovery | None = None
        self._shared = shared
        self._settings = shared.settings
        self._timing = shared.settings.timing
        self._reflectors = Reflectors(
            cluster,
            self.client,
            ClusterQuota(shared.quota),
            shared.judge,
            self._feed_changed,
            once=shared.settings.once,
        )
        self._recognition = ClusterIdentityCheck(self.client)
        self._cache_key: object = None
        self._crd_revision: tuple[int, ...] | None = None
        self._rediscover = asyncio.Event()
        self._retry = asyncio.Event()
        self._backoff = Backoff(self._timing.first_backoff, _LONGEST_RECONNECT_WAIT)

    @property
    def manages(self) -> bool:
        settings = self._settings
        if settings.management or settings.contexts != (self.cluster.context,):
            return bool(settings.management) and settings.management == self.cluster.context
        return bool(self.discovery and any(map(self.discovery.find, _SIGNS_OF_MANAGEMENT)))

    def retry(self) -> None:
        self._retry.set()
        self._reflectors.retry()

    async def run(self) -> None:
        """Never raises: one cluster's failure must not end the others."""
        work = asyncio.create_task(self._keep_connected(), name=f"{self.cluster.name} link")
        try:
            await asyncio.shield(work)
        finally:
            # A task group that fails just as it is cancelled reports only the failure, and the
            # link would then reconnect for ever.
            while not work.done():
                work.cancel()
                await asyncio.wait([work], timeout=_CANCEL_AGAIN_SECONDS)

    async def _keep_connected(self) -> None:
        busy_answers = 0
        try:
            while True:
                error = await self._attempt()
                busy_answers += error.status == HTTPStatus.TOO_MANY_REQUESTS
                patient = (
                    error.status == HTTPStatus.TOO_MANY_REQUESTS and busy_answers <= BUSY_RETRIES
                )
                if not patient or self.cluster.coverage.discovered:
                    self._lose(str(error))
                    if self._settings.once:
                        return
                self._retry.clear()
                # Idle connections may be as dead as the one that failed.
                await self.client.reconnect()
                await wait_for_event(self._retry, self._backoff.delay(error.retry_after))
        finally:
            await self.client.close()

    async def _attempt(self) -> ApiError:
        try:
            await self._session()
        except Exception as raised:
            error: BaseException = raised
            while isinstance(error, BaseExceptionGroup):
                error = error.exceptions[0]
            if isinstance(error, ApiError):
                return error
            log.exception("%s: internal error", self.cluster.name)
            return ApiError(f"internal error ({type(error).__name__}): --log-file has the details")

    async def _session(self) -> NoReturn:
        await self._log_in()
        await self._await_startup()
        async with asyncio.TaskGroup() as tasks:
            try:
                tasks.create_task(self._keep_probing(), name=f"{self.cluster.name} probe")
                if not self._settings.once:
                    await self._recognise()
                self._adopt(await discover(self.client))
                coverage = self.cluster.coverage
                coverage.recovering = bool(coverage.outage)
                coverage.outage, coverage.discovered = "", True
                self.cluster.heard_at = time.time()
                self._reflectors.start(tasks)
                self._coverage_changed()
                await self._keep_discovering()
            finally:
                self._reflectors.stop()
        raise AssertionError("a session ends only by an error")

    async def _log_in(self) -> None:
        """Shows what a credential plugin says while it waits for a person."""
        login = asyncio.create_task(self.client.log_in())
        try:
            while not (await asyncio.wait([login], timeout=_PROMPT_POLL))[0]:
                self._say_while_waiting(self.client.login_prompt)
            login.result()
        finally:
            login.cancel()
            self.cluster.coverage.progress_note = ""
            if self.client.access and not self.cluster.server:
                self.cluster.server = self.client.access.server

    async def _await_startup(self) -> None:
        deadline = time.monotonic() + self._timing.startup_patience
        try:
            await self._probe(first=True)
            while self.client.server_starting and time.monotonic() < deadline:
                self._say_while_waiting(_STARTING)
                await asyncio.sleep(jittered(self._timing.first_backoff))
                await self._probe()
        finally:
            self.cluster.coverage.progress_note = ""

    def _say_while_waiting(self, note: str) -> None:
        coverage = self.cluster.coverage
        if note != coverage.progress_note:
            coverage.progress_note = note
            coverage.outage = coverage.outage and (note or coverage.outage)
            self._coverage_changed()

    async def _probe(self, *, first: bool = False) -> None:
        await self.client.probe(first=first)
        cluster, access = self.cluster, self.client.access
        cluster.server = access.server if access else cluster.server
        if self._recognition.moved():
            self._start_afresh("its server address has changed")
        if not cluster.coverage.outage:
            cluster.heard_at = time.time()
        if (skew := self.client.clock_skew) != cluster.clock_skew:
            cluster.clock_skew = skew
            way = "ahead of" if skew > 0 else "behind"
            cluster.note(
                "clock", f"its clock is {format_age(abs(skew))} {way} ours" if skew else ""
            )

    async def _recognise(self) -> None:
        if await self._recognition.replaced():
            self._start_afresh("another cluster now answers at its address")

    def _start_afresh(self, reason: str) -> NoReturn:
        """Neither objects nor resource versions carry over to another server."""
        cluster = self.cluster
        cluster.warnings = Warnings()
        cluster.coverage.listed = cluster.coverage.completed = False
        self.discovery = self._cache_key = None
        self._lose(reason)
        self._reflectors.follow(WatchPlan())
        raise ApiError(reason)

    async def _keep_probing(self) -> None:
        timing = self._timing
        while True:
            # By the wall clock, as the monotonic one stands still with a sleeping machine.
            expected = time.time() + timing.probe_every
            # A broken connection brings it forward, so that a quick restart is not missed.
            await asyncio.sleep(timing.probe_every / 10)
            broke = await wait_for_event(self.client.broken, timing.probe_every * 0.9)
            self.client.broken.clear()
            if (pause := time.time() - expected) > timing.longest_pause:
                raise ApiError(f"reconnecting after a pause of {format_age(pause)}")
            was_starting = self.client.server_starting
            await self._probe()
            if self.client.server_starting and not was_starting:
                raise ApiError(_STARTING)
            if broke:
                await self._recognise()
            if was_starting and not self.client.server_starting:
                self._rediscover.set()
                self._reflectors.retry()
            if self.cluster.coverage.discovered and not self.cluster.coverage.outage:
                self._backoff.reset()

    async def _keep_discovering(self) -> None:
        while True:
            prompted = await wait_for_event(
                self._rediscover, jittered(self._timing.rediscover_every)
            )
            for lag in _DISCOVERY_LAGS if prompted else (0,):
                await asyncio.sleep(lag)
                self._rediscover.clear()
                await self._recognise()
                try:
                    self._adopt(await discover(self.client))
                except ApiError as error:
                    log.info("%s: discovery: %s", self.cluster.name, error)

    def _adopt(self, discovery: Discovery) -> None:
        if discovery != self.discovery:
            self.discovery = discovery
            unserved = ", ".join(unserved_kinds(self._settings.scope, discovery))
            self.cluster.note("kinds", unserved and f"it serves no kind called {unserved}")
        self.replan()

    def replan(self) -> None:
        """Cheap unless something that the plan depends on has changed."""
        cluster, discovery, rules = self.cluster, self.discovery, self._shared.judge.library.rules
        if discovery is None:
            return
        crds = cluster.revisions(kinds.CRD)
        if (kind_store := cluster.kind_stores.get(kinds.CRD)) and kind_store.listed:
            if self._crd_revision not in (None, crds) and not self._settings.once:
                self._rediscover.set()
            self._crd_revision = crds
        forbidden = {key for key, watch in cluster.coverage.watches.items() if watch.forbidden}
        provenance = cluster.provenance
        deployed = provenance.kinds, provenance.profiles, bool(provenance.releases)
        settings, access = self._settings, self.client.access
        fallback = settings.of(cluster.name).namespaces or ((access.namespace,) if access else ())
        rights = forbidden, fallback
        cache_key = discovery, rules, cluster.labels, self._crd_revision, rights, deployed
        if cache_key == self._cache_key:
            return
        self._cache_key = cache_key
        argocd = settings.argocd_cm
        namespace = argocd[1] if argocd and argocd[0] == cluster.context else ""
        planner = Planner(
            cluster, discovery, rules, settings.scope, fallback, self.manages, namespace
        )
        self._reflectors.follow(planner.plan(), spare_groups=frozenset(discovery.failed_groups))
        self._coverage_changed()

    def _feed_changed(self, status: int) -> None:
        coverage = self.cluster.coverage
        if status == HTTPStatus.NOT_FOUND:
            self._rediscover.set()
        if any(watch.listed and watch.required for watch in coverage.watches.values()):
            coverage.listed = True
        # First, so that the cluster never looks finished just before more feeds are added.
        self.replan()
        self._coverage_changed()

    def _lose(self, reason: str) -> None:
        coverage = self.cluster.coverage
        if reason != coverage.outage:
            log.warning("%s: %s", self.cluster.name, reason)
        coverage.outage = reason
        for watch in coverage.watches.values():
            watch.problem = watch.problem or "reconnecting"
        self._coverage_changed()

    def _coverage_changed(self) -> None:
        cluster, before = self.cluster, self.cluster.connection
        cluster.coverage_changed(time.time())
        if cluster.connection is not before:
            log.info("%s is %s", cluster.name, cluster.connection)
