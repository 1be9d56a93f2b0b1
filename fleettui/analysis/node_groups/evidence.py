"""What the store holds for node groups, and whether it can be trusted.

Every reader here returns the very same object until what it read has changed, so that a caller
can tell that nothing has by comparing at almost no cost.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import TypeVar

from fleettui.analysis.node_groups.kinds import MACHINE
from fleettui.integrations.cluster_api.machine_health_checks import CLUSTER_NAME
from fleettui.model.kinds import NODE
from fleettui.model.nodes.facts import Facts
from fleettui.model.objects import GroupKind, Object
from fleettui.store.cluster import Cluster
from fleettui.store.kind_store import Name
from fleettui.store.node_groups import Doubt
from fleettui.store.records import Record
from fleettui.store.reported import ReportedCluster

T = TypeVar("T")


def _read(cluster: Cluster, kind: GroupKind, parse: Callable[[Object], T]) -> dict[Record, T]:
    """In name order. Only the objects that have changed are opened."""
    topic = f"node evidence {kind.kind}"

    def read() -> tuple[dict[Record, bytes], dict[Record, T]]:
        last: tuple[dict[Record, bytes], dict[Record, T]] = cluster.recall(topic) or ({}, {})
        bodies, before = last
        records = sorted(cluster.records_of(kind), key=lambda r: (r.namespace, r.name))
        after = {r: before[r] if bodies.get(r) is r.body else parse(r.open()) for r in records}
        return {r: r.body for r in records}, before if after == before else after

    kind_store = cluster.kind_stores.get(kind)
    return cluster.remember(topic, kind_store and kind_store.revision, read)[1]


def objects(cluster: Cluster, kind: GroupKind) -> Mapping[Record, Object]:
    return _read(cluster, kind, lambda obj: obj)


def nodes(cluster: Cluster) -> Mapping[str, Facts]:
    found = _read(cluster, NODE, Facts.of)
    return cluster.remember("nodes by name", (found,), lambda: {n.name: n for n in found.values()})


def machines(cluster: Cluster) -> Mapping[Name, list[Facts]]:
    """By the namespace and name of their Cluster."""
    found = _read(cluster, MACHINE, Facts.of)

    def index() -> Mapping[Name, list[Facts]]:
        by_cluster = defaultdict(list)
        for machine in found.values():
            by_cluster[machine.namespace, machine.labels.get(CLUSTER_NAME, "")].append(machine)
        return dict(by_cluster)

    return cluster.remember("machines by cluster", (found,), index)


def doubt_about(cluster: Cluster, kind: GroupKind, namespace: str = "") -> Doubt | None:
    """Why the store's objects of a kind may not be all that there are, as they are now."""
    topic, kind_store = f"doubt about {kind.kind} in {namespace}", cluster.kind_stores.get(kind)
    known: Doubt | None = cluster.recall(topic)
    # An empty list ends the wait without touching any shelf.
    waiting = cluster.revision if known else None
    state = cluster.connection, cluster.connection_message, len(cluster.coverage.watches)
    cache_key = state, kind_store and kind_store.revision, waiting
    return cluster.remember(topic, cache_key, lambda: _doubt(cluster, kind, namespace))


def _doubt(cluster: Cluster, kind: GroupKind, namespace: str) -> Doubt | None:
    coverage, plural = cluster.coverage, f"{kind.kind}s"
    if cluster.connection.lost:
        return Doubt(f"{cluster.name} is {cluster.connection.lower()}")
    if isinstance(cluster, ReportedCluster):
        return Doubt(f"a published report holds no {plural}", unwatched=True)
    watches = [
        watch
        for key, watch in coverage.watches.items()
        if key.kind.group_kind == kind and not key.purpose and key.namespace in ("", namespace)
    ]
    if any(watch.listed and not (watch.problem or watch.awaited) for watch in watches):
        return None
    if failed := next((watch for watch in watches if watch.problem), None):
        why = "are forbidden" if failed.forbidden else "cannot be read"
        return Doubt(f"{plural} {why} in {cluster.name}")
    if watches or not coverage.discovered or (not coverage.watches and not coverage.completed):
        return Doubt(f"still listing {plural} in {cluster.name}", loading=True)
    if any(gap.kind == GroupKind(kind.group, "") for gap in coverage.other_gaps):
        return Doubt(f"{plural} cannot be read in {cluster.name}")
    absent = "are not in the files" if cluster.from_files else f"are not watched in {cluster.name}"
    return Doubt(f"{plural} {absent}", unwatched=True)
