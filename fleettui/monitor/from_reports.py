"""The fleet as its exporters publish it, over one connection to the management cluster."""

import time
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from fleettui.analysis.membership import INVENTORY
from fleettui.engine.library import RuleLibrary
from fleettui.kube.kubeconfig import KubeconfigFiles
from fleettui.kube.resources import Discovery
from fleettui.model import kinds, reports
from fleettui.model.errors import InputError
from fleettui.model.text import counted
from fleettui.monitor.monitor import Monitor
from fleettui.sources.inventory import members_of
from fleettui.sources.on_demand import OnDemandClients
from fleettui.sources.reports import Heading, take_report
from fleettui.sources.settings import Scope, Settings
from fleettui.sources.targets import ClusterTarget, resolve_clusters
from fleettui.store.cluster import Cluster, ClusterIdentity
from fleettui.store.coverage import ConnectionState
from fleettui.store.fleet import Fleet
from fleettui.store.records import Record
from fleettui.store.reported import ReportedCluster
from fleettui.store.timeline import Timeline

if TYPE_CHECKING:
    from fleettui.kube.client import Client

_ONLY_REPORTS = Scope(kinds=(reports.PLURAL,))
# Taking a large report in holds up the screen, so the rest wait for the next turn.
_SECONDS_A_TURN = 0.05


class ReportMonitor(Monitor):
    def __init__(self, fleet: Fleet, settings: Settings, kubeconfig: KubeconfigFiles) -> None:
        # Outside the fleet, as the management cluster's own health comes from its report too.
        self._home = Cluster(settings.home, Timeline(), time.time())
        self._home.context = settings.home
        self._home.provenance.kinds = {kinds.HEALTH_REPORT}
        self._headings: dict[Record, Heading] = {}
        self._taken: dict[str, tuple[str, str]] = {}
        self._behind = False
        self._kubeconfig = kubeconfig
        self._ways_in: dict[str, ClusterTarget] = {}
        watching = replace(settings, scope=_ONLY_REPORTS, management=settings.home, argocd_cm=None)
        super().__init__(fleet, RuleLibrary(builtin=False), watching, kubeconfig)
        self.settings, fleet.narrowed = settings, settings.scope.narrowed
        management = partial(super().client, settings.home)
        self._visits = OnDemandClients(
            self._ways_in, kubeconfig, management, self._logins, settings.timing
        )

    @property
    def busy(self) -> bool:
        return self._behind or self._home.coverage.loading or super().busy

    def client(self, cluster: str) -> "Client | None":
        return self._visits.client(cluster)

    def inspect(self, record: Record) -> None:
        if cluster := self.fleet.clusters.get(record.cluster):
            self._visits.fetch(cluster, record)

    def choose(self, contexts: Sequence[str]) -> None:
        raise InputError("with --from-reports, the reports say which clusters there are")

    async def run(self) -> None:
        try:
            await super().run()
        finally:
            await self._visits.close()

    def refresh(self) -> None:
        fleet, home, now = self.fleet, self._home, time.time()
        if self._links:
            self._links.connect(home, ClusterTarget(home.context))
        trouble = self._trouble()
        named = {} if home.coverage.loading and not self._taken else self._named_reports()
        seats = self._member_seats()
        silent = self._unreported(named, seats) if named else {}
        if trouble or not named:
            # Reports that cannot be read must not look like clusters that do not exist.
            name = f"reports on {home.name}" if named else home.name
            silent[name] = ClusterIdentity("Kubeconfig", "", name), self._why_nothing(trouble)
        for name in fleet.clusters.keys() - named.keys() - silent.keys():
            fleet.remove_cluster(name)
            self._taken.pop(name, None)

        self._behind, deadline = False, time.monotonic() + _SECONDS_A_TURN
        self._ways_in.clear()
        for name, record in named.items():
            cluster, heading = self._cluster(name, now), self._headings[record]
            cluster.identity = heading.identity
            seat = self._ways_in[name] = self._way_in(heading, seats)
            cluster.context = seat.context
            if self._taken.get(name) != heading.version:
                if time.monotonic() > deadline:
                    self._behind = True
                else:
                    self._take(cluster, record, now)
            if name in self._taken:
                unread = f"its report cannot be read: {trouble}" * (record.stale_since is not None)
                doubt = unread or heading.doubt(now + home.clock_skew)
                _say(cluster, _standing(cluster, heading, doubt), now)
                if heading.since and cluster.connection is heading.state:
                    cluster.connection_since = heading.since - home.clock_skew
                cluster.baseline_taken = cluster.summarized
        for name, (identity, said) in silent.items():
            cluster = self._cluster(name, now)
            if self._taken.pop(name, None):
                take_report(cluster, None, self.settings.scope, Discovery(), 0.0, now)
            cluster.identity = identity
            _say(cluster, said, now)
        self._note_inventory()

    def _take(self, cluster: ReportedCluster, report: Record, now: float) -> None:
        heading, skew = self._headings[report], self._home.clock_skew
        link = self._links and self._links.open.get(self._home.name)
        discovery = (link and link.discovery) or Discovery()
        take_report(cluster, report.open().get("status"), self.settings.scope, discovery, skew, now)
        self._taken[cluster.name] = heading.version
        cluster.reported_at = heading.written and heading.written - skew
        lost_at = heading.since if heading.state.lost else None
        cluster.heard_at = lost_at - skew if lost_at else cluster.reported_at
        cluster.hearsay.discovered = True
        cluster.coverage_changed(now)

    def _cluster(self, name: str, now: float) -> ReportedCluster:
        cluster = self.fleet.clusters.get(name)
        if not isinstance(cluster, ReportedCluster):
            cluster = ReportedCluster(name, self.fleet.timeline, now)
            cluster.hearsay.more_to_come = not self.settings.once
            self.fleet.add(cluster)
        return cluster

    def _trouble(self) -> str:
        home = self._home
        if home.connection.lost:
            return home.connection_message
        gaps = (gap for gap in home.coverage.gaps() if gap.kind == kinds.HEALTH_REPORT)
        return next((gap.reason for gap in gaps), "")

    def _why_nothing(self, trouble: str) -> tuple[ConnectionState, str]:
        home = self._home
        if trouble:
            return ConnectionState.UNREACHABLE, f"cannot read the reports: {trouble}"
        if home.coverage.loading:
            return ConnectionState.CONNECTING, home.coverage.progress_note or "reading the reports"
        if kinds.HEALTH_REPORT not in home.kind_stores:
            return (
                ConnectionState.UNREACHABLE,
                "it serves no reports: apply `fleettui manifests crds`",
            )
        return (
            ConnectionState.UNREACHABLE,
            "it has no reports: run `fleettui serve --publish-reports`",
        )

    def _named_reports(self) -> dict[str, Record]:
        known, self._headings = self._headings, {}
        for record in self._home.records_of(kinds.HEALTH_REPORT):
            heading = known.get(record)
            current = heading and heading.version == (record.uid, record.version)
            self._headings[record] = heading if heading and current else Heading.of(record)
        uses = Counter(heading.name for heading in self._headings.values())
        return {
            heading.name if uses[heading.name] == 1 else record.path: record
            for record, heading in self._headings.items()
        }

    def _member_seats(self) -> dict[ClusterIdentity, ClusterTarget]:
        home, config = self._home, self._kubeconfig.config

        def match() -> dict[ClusterIdentity, ClusterTarget]:
            servers = {context: config.server(context) for context in config.contexts}
            seats = resolve_clusters([], members_of(home), servers, home.name, self.settings)
            return {member.identity: seat for seat in seats.values() for member in seat.members}

        return home.remember("seats", (home.revisions(*INVENTORY), config), match)

    def _unreported(
        self, named: dict[str, Record], seats: dict[ClusterIdentity, ClusterTarget]
    ) -> dict[str, tuple[ClusterIdentity, tuple[ConnectionState, str]]]:
        """A shard that never started leaves no report to go stale."""
        headings = self._headings.values()
        covered = {f"{each.identity.type}/{each.identity}" for each in headings}
        covered |= {alias for each in headings for alias in each.aliases}
        said = ConnectionState.UNREACHABLE, "it has no report: is its exporter running?"
        missing = [identity for identity in seats if f"{identity.type}/{identity}" not in covered]
        uses = Counter([*named, *map(str, missing)])
        return {
            str(each) if uses[str(each)] == 1 else f"{each.type}/{each}": (each, said)
            for each in missing
        }

    def _way_in(
        self, heading: Heading, seats: dict[ClusterIdentity, ClusterTarget]
    ) -> ClusterTarget:
        name = heading.identity.name
        if heading.of_management:
            return ClusterTarget(self._home.context)
        if heading.identity.type != "Kubeconfig":
            return seats.get(heading.identity) or ClusterTarget(
                unreachable="it is not in the inventory"
            )
        if name in self._kubeconfig.config.contexts:
            return ClusterTarget(name)
        return ClusterTarget(unreachable=f"the kubeconfig has no context {name}")

    def _note_inventory(self) -> None:
        notices = list(self._kubeconfig.config.notices)
        if any(gap.kind in INVENTORY for gap in self._home.coverage.gaps()):
            notices.append("the inventory cannot be read, so a cluster with no report is not shown")
        if notices != self.fleet.notices:
            self.fleet.notices = notices
            self.fleet.touch()


def _standing(
    cluster: ReportedCluster, heading: Heading, doubt: str
) -> tuple[ConnectionState, str]:
    if doubt:
        return (
            ConnectionState.STALE if cluster.hearsay.listed else ConnectionState.UNREACHABLE,
            doubt,
        )
    if heading.state.up and not cluster.summarized:
        return ConnectionState.UNREACHABLE, "its report has no summary"
    if heading.state.up and cluster.omitted_problems:
        cut = f"its report leaves out {counted(cluster.omitted_problems, 'unhealthy object')}"
        return ConnectionState.PARTIAL, "; ".join(filter(None, (heading.message, cut)))
    return heading.state, heading.message


def _say(cluster: ReportedCluster, said: tuple[ConnectionState, str], now: float) -> None:
    if said != cluster.hearsay.said:
        cluster.hearsay.said = said
        cluster.coverage_changed(now)
