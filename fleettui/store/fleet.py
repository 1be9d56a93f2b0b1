"""The whole fleet's state. The monitor writes it; everything else reads."""

from collections import Counter
from collections.abc import Iterator

from fleettui.analysis.node_groups.policy import NodePolicy
from fleettui.integrations.sveltos.profiles import Profile
from fleettui.model.objects import GroupKind, ObjectKey
from fleettui.model.verdict import Status
from fleettui.store.changes import ChangeLog
from fleettui.store.cluster import Cluster, ClusterIdentity
from fleettui.store.records import Record
from fleettui.store.shards import Shard
from fleettui.store.timeline import Timeline

DEFAULT_STUCK_AFTER = 600.0


class Fleet:
    def __init__(
        self,
        stuck_after: float = DEFAULT_STUCK_AFTER,
        managed_only: bool = False,
        node_policy: NodePolicy | None = None,
    ) -> None:
        self.node_policy = node_policy or NodePolicy()
        self.stuck_after = stuck_after
        self.managed_only = managed_only  # for reports, metrics and gates; the TUI starts with it
        self.clusters: dict[str, Cluster] = {}
        self.management = ""  # the name of that cluster
        self.members: dict[ClusterIdentity, str] = {}  # the name of each cluster that it manages
        self.shard = Shard()
        self.roster: dict[str, ClusterIdentity] = {}  # every cluster, those of other shards too
        self.elsewhere: set[ClusterIdentity] = set()  # the members that other shards watch
        self.profiles: dict[str, Profile] = {}
        self.narrowed = False  # by namespace, kind or label
        self.timeline = Timeline()
        self.journal = ChangeLog()
        self.rule_errors: list[str] = []
        self.notices: list[str] = []
        self._own_revision = 0

    @property
    def revision(self) -> int:
        """Grows with every change."""
        return self._own_revision + sum(cluster.revision for cluster in self.clusters.values())

    def touch(self) -> None:
        self._own_revision += 1

    def add_cluster(self, name: str, now: float) -> Cluster:
        cluster = Cluster(name, self.timeline, now)
        self.add(cluster)
        return cluster

    def add(self, cluster: Cluster) -> None:
        cluster.journal = self.journal
        self.clusters = dict(sorted((self.clusters | {cluster.name: cluster}).items()))
        self.touch()

    def own_clusters(self) -> list[Cluster]:
        """Every shard watches the management cluster, but only one speaks for it."""
        return [cluster for name, cluster in self.clusters.items() if self.shard.owns(name)]

    def remove_cluster(self, name: str) -> None:
        self._own_revision += self.clusters.pop(name).revision + 1

    def find(self, key: ObjectKey) -> Record | None:
        cluster = self.clusters.get(key.cluster)
        kind = GroupKind(key.group, key.kind)
        return cluster.relations.find(kind, key.namespace, key.name) if cluster else None

    def judged(self, *, managed_only: bool = False) -> Iterator[Record]:
        for cluster in self.clusters.values():
            yield from cluster.judged(managed_only=managed_only)

    def totals(self, *, managed_only: bool = False) -> Counter[Status]:
        totals: Counter[Status] = Counter()
        for cluster in self.clusters.values():
            totals.update(cluster.totals(managed_only=managed_only))
        return totals

    def short_name(self, record: Record) -> str:
        cluster = self.clusters.get(record.cluster)
        kind_store = cluster.kind_stores.get(record.group_kind) if cluster else None
        return kind_store.short_name if kind_store else record.kind.kind.lower()

    def title(self, record: Record) -> str:
        return f"{self.short_name(record)} {record.path}"
