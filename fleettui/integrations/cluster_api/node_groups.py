"""Joins MachineHealthChecks with their Machines, and with Nodes that may be in another cluster."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fleettui.analysis.integration import NodeGroups, PoolHints
from fleettui.analysis.node_groups import evidence
from fleettui.analysis.view import ClusterView
from fleettui.integrations.cluster_api.kinds import (
    CLUSTER,
    CLUSTER_TYPE,
    MACHINE,
    MACHINE_HEALTH_CHECK,
)
from fleettui.integrations.cluster_api.machine_health_checks import CLUSTER_NAME, assess
from fleettui.model.clusters import ClusterIdentity
from fleettui.model.kinds import NODE
from fleettui.model.nodes.targets import HealthCheckTarget
from fleettui.model.objects import Name, Object, text_at
from fleettui.store.node_groups import Doubt, NodeGroup
from fleettui.store.records import Record

_MACHINE_ANNOTATION = "cluster.x-k8s.io/machine"
_POOL_LABELS = tuple(
    f"cluster.x-k8s.io/{owner}-name" for owner in ("deployment", "pool", "control-plane", "set")
)
_MACHINES_UNSEEN = "their Machines are not read; --management names the cluster that has them"


class _Workload(NamedTuple):
    """What the management cluster holds about one workload cluster."""

    checks: dict[Record, Object]
    machines: Sequence[HealthCheckTarget]
    cluster: Object | None


class MachineHealthChecks(NodeGroups):
    """One group for each MachineHealthCheck."""

    kinds = frozenset({CLUSTER, MACHINE, MACHINE_HEALTH_CHECK})
    check_kinds = frozenset({MACHINE_HEALTH_CHECK})

    def groups(self, view: ClusterView) -> Sequence[NodeGroup]:
        return [group for name in view.memo(_workloads) for group in view.memo(_groups, name)]

    def pool_hints(self, view: ClusterView) -> PoolHints:
        manager, identity = view.fleet.management, view.identity
        machines: Sequence[HealthCheckTarget] = ()
        doubts = []
        if view.from_files:
            machines = evidence.targets(view, MACHINE)
        elif manager and identity.type == CLUSTER_TYPE:
            machines = manager.memo(_machines).get((identity.namespace, identity.name), ())
            doubts = [evidence.doubt_about(manager, k) for k in (MACHINE_HEALTH_CHECK, MACHINE)]
        by_node, nodes = {each.node_name: each for each in machines}, evidence.nodes(view)
        pools = {name: pool_of(node, by_node.get(name)) for name, node in nodes.items()}
        return PoolHints(
            pools={name: pool for name, pool in pools.items() if pool},
            doubts=[doubt for doubt in doubts if doubt],
            maybe_covered={
                name: _MACHINES_UNSEEN
                for name, node in nodes.items()
                if _MACHINE_ANNOTATION in node.annotations and name not in by_node
            },
        )


def pool_of(node: HealthCheckTarget, machine: HealthCheckTarget | None) -> str:
    names = [machine.labels.get(label) for label in _POOL_LABELS] if machine else []
    return next(filter(None, names), node.annotations.get("cluster.x-k8s.io/owner-name", ""))


def _machines(view: ClusterView) -> Mapping[Name, list[HealthCheckTarget]]:
    """The Machines, by the namespace and name of their Cluster."""
    by_cluster = defaultdict(list)
    for machine in evidence.targets(view, MACHINE):
        by_cluster[machine.namespace, machine.labels.get(CLUSTER_NAME, "")].append(machine)
    return dict(by_cluster)


def _workloads(view: ClusterView) -> Mapping[Name, _Workload]:
    if not (checks := evidence.objects(view, MACHINE_HEALTH_CHECK)):
        return {}
    machines = view.memo(_machines)
    clusters = {(r.namespace, r.name): obj for r, obj in evidence.objects(view, CLUSTER).items()}
    found: dict[Name, _Workload] = {}
    for record, check in checks.items():
        name = record.namespace, text_at(check, "spec", "clusterName")
        workload = _Workload({}, machines.get(name, ()), clusters.get(name))
        found.setdefault(name, workload).checks[record] = check
    return found


def _workload(view: ClusterView, name: Name) -> _Workload | None:
    """One of `_workloads`, so that a change to another does not assess this one again."""
    return view.memo(_workloads).get(name)


def _groups(view: ClusterView, name: Name) -> list[NodeGroup]:
    if (workload := view.memo(_workload, name)) is None:
        return []
    identity = ClusterIdentity(CLUSTER_TYPE, *name)
    home = _home_of_nodes(view, identity, workload)
    nodes = evidence.nodes(home) if home else {}
    doubt = _doubt_about_machines(view, name[0]) or _doubt_about_nodes(view, home, workload)
    groups, now = [], evidence.cluster_time(view)
    for record, check in workload.checks.items():
        group = assess(check, workload.machines, nodes, workload.cluster, now)
        group.check, group.doubt, group.machine_kind = view.track(record), doubt, MACHINE
        group.cluster = home.name if home else "" if view.from_files else "/".join(name)
        # The shard that watches a cluster's nodes is the one to count them.
        group.elsewhere = identity in view.fleet.membership.elsewhere
        groups.append(group)
    return evidence.finish(view, groups)


def _home_of_nodes(
    view: ClusterView, identity: ClusterIdentity, workload: _Workload
) -> ClusterView | None:
    if view is view.fleet.management and identity in view.fleet.membership.members:
        return view.fleet.member(identity)
    # A cluster may manage itself, and a dump may hold both halves.
    nodes = evidence.nodes(view)
    for machine in workload.machines:
        if node := nodes.get(machine.node_name):
            ids = node.provider_id, machine.provider_id
            return view if (ids[0] == ids[1] if all(ids) else view.from_files) else None
    return None


def _doubt_about_machines(view: ClusterView, namespace: str) -> Doubt | None:
    needed = (MACHINE_HEALTH_CHECK, MACHINE, *(() if view.from_files else (CLUSTER,)))
    return next(filter(None, (evidence.doubt_about(view, k, namespace) for k in needed)), None)


def _doubt_about_nodes(
    view: ClusterView, home: ClusterView | None, workload: _Workload
) -> Doubt | None:
    if home:
        return evidence.doubt_about(home, NODE)
    if not view.from_files:
        advice = f"pass --management {view.name}" if workload.cluster else "it has no Cluster"
        return Doubt(f"its Nodes are not watched: {advice}", unwatched=True)
    joined = any(machine.node_name for machine in workload.machines)
    return Doubt("its Nodes are not in the files", unwatched=True) if joined else None
