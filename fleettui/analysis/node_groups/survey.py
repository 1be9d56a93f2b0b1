"""Finds the fleet's node groups. A group is assessed again only when its evidence changes, or
when one of its durations runs out."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from fleettui.analysis.node_groups import evidence, pools
from fleettui.analysis.node_groups.kinds import (
    COZYSTACK_KINDS,
    MACHINE,
    MACHINE_HEALTH_CHECK,
    NODE_HEALTH_CHECK,
    OPENSHIFT_VERSION,
)
from fleettui.integrations.cluster_api import machine_health_checks as cluster_api
from fleettui.integrations.cozystack import rendering as cozystack
from fleettui.integrations.medik8s import node_health_checks as medik8s
from fleettui.model.kinds import CAPI_CLUSTER, NODE
from fleettui.model.nodes.conditions import holding, read_conditions
from fleettui.model.nodes.facts import Facts
from fleettui.model.objects import Object, text_at
from fleettui.store.cluster import Cluster, ClusterIdentity
from fleettui.store.fleet import Fleet
from fleettui.store.kind_store import Name
from fleettui.store.node_groups import CONFIG, Doubt, NodeGroup
from fleettui.store.records import Record

_MACHINE_KINDS = (MACHINE_HEALTH_CHECK, MACHINE)

Renderings = Mapping[Name, tuple[Record, cozystack.Rendering]]


class _Kept(NamedTuple):
    cache_key: object
    made: float
    expires: float
    groups: list[NodeGroup]


class _Family(NamedTuple):
    """What the management cluster holds about one Cluster."""

    checks: dict[Record, Object]
    machines: Sequence[Facts]
    cluster: Object | None


def node_groups(fleet: Fleet, now: float, *, managed_only: bool = False) -> list[NodeGroup]:
    """Those in scope, by cluster and name."""
    groups = [g for cluster in fleet.clusters.values() for g in checked_groups(fleet, cluster, now)]
    covering: dict[str, list[NodeGroup]] = defaultdict(list)
    for group in groups:
        covering[group.cluster].append(group)
    for cluster in fleet.clusters.values():
        groups += _pools(fleet, cluster, covering[cluster.name], now)
        groups += _unrendered(cluster)
    shown = (
        group
        for group in groups
        if (not group.check or group.check.in_scope) and (group.managed or not managed_only)
    )
    return sorted(shown, key=lambda group: (group.cluster, group.name, group.key))


def unseen_clusters(fleet: Fleet, groups: Sequence[NodeGroup]) -> list[NodeGroup]:
    """A stand-in for each cluster whose nodes cannot be read, and which has no group to say so."""
    present = {group.cluster for group in groups}
    return [
        NodeGroup("", "", cluster=name, doubt=doubt)
        for name, cluster in fleet.clusters.items()
        if name not in present and (doubt := evidence.doubt_about(cluster, NODE))
    ]


def checked_groups(
    fleet: Fleet, cluster: Cluster, now: float, *, of_every_shard: bool = False
) -> Iterator[NodeGroup]:
    """The groups whose checks live in this cluster, wherever their nodes are."""
    if NODE_HEALTH_CHECK in cluster.kind_stores:
        yield from _node_checks(cluster, now)
    if MACHINE_HEALTH_CHECK in cluster.kind_stores:
        rendered = renderings(cluster)
        for name, family in _families(cluster).items():
            # The shard that watches a cluster's nodes is the one to count them.
            if of_every_shard or ClusterIdentity("Capi", *name) not in fleet.elsewhere:
                yield from _machine_checks(fleet, cluster, name, family, rendered, now)


def renderings(cluster: Cluster) -> Renderings:
    """By the name of the MachineHealthCheck that Cozystack makes of each."""

    def render() -> Renderings:
        return {
            (record.namespace, rendering.check_name): (record, rendering)
            for kind in COZYSTACK_KINDS
            for record, obj in evidence.objects(cluster, kind).items()
            for rendering in cozystack.render(obj)
        }

    return cluster.remember("cozystack", cluster.revisions(*COZYSTACK_KINDS), render)


def _memory(cluster: Cluster) -> dict[Hashable, _Kept]:
    return cluster.remember("node groups", None, dict)


def _kept(
    cluster: Cluster,
    topic: Hashable,
    cache_key: object,
    now: float,
    assess: Callable[[float], list[NodeGroup]],
) -> list[NodeGroup]:
    """`assess` is given the time by the cluster's clock."""
    memory, skew = _memory(cluster), cluster.clock_skew
    kept, there = memory.get(topic), now + skew
    if kept is None or kept.cache_key != (cache_key, skew) or not kept.made <= now < kept.expires:
        groups = assess(there)
        for group in groups:
            group.skew, group.cluster = skew, group.cluster or cluster.name
            group.expires = group.next_change(there) - skew
        expires = min((group.expires for group in groups), default=inf)
        kept = memory[topic] = _Kept((cache_key, skew), now, expires, groups)
    return kept.groups


def _node_checks(cluster: Cluster, now: float) -> list[NodeGroup]:
    checks = evidence.objects(cluster, NODE_HEALTH_CHECK)
    if not checks:
        return []
    nodes, versions = evidence.nodes(cluster), evidence.objects(cluster, OPENSHIFT_VERSION)
    doubt = evidence.doubt_about(cluster, NODE_HEALTH_CHECK) or evidence.doubt_about(cluster, NODE)

    def assess(there: float) -> list[NodeGroup]:
        upgrading = any(holding(read_conditions(v), "Progressing") for v in versions.values())
        groups = []
        for record, check in checks.items():
            # Half a list of nodes could make a sound maxUnhealthy look too large.
            seen = () if doubt and doubt.loading else nodes.values()
            groups.append(group := medik8s.assess(check, seen, there, upgrading=upgrading))
            group.check, group.doubt = record, doubt
        return groups

    return _kept(cluster, NODE_HEALTH_CHECK, (checks, nodes, versions, doubt), now, assess)


def _families(cluster: Cluster) -> Mapping[Name, _Family]:
    def gather() -> Mapping[Name, _Family]:
        machines = evidence.machines(cluster)
        owners = evidence.objects(cluster, CAPI_CLUSTER)
        by_name = {(record.namespace, record.name): obj for record, obj in owners.items()}
        families: dict[Name, _Family] = {}
        for record, check in evidence.objects(cluster, MACHINE_HEALTH_CHECK).items():
            name = record.namespace, text_at(check, "spec", "clusterName")
            family = _Family({}, machines.get(name, ()), by_name.get(name))
            families.setdefault(name, family).checks[record] = check
        before = cluster.recall("machine checks") or {}
        for gone in before.keys() - families.keys():
            _memory(cluster).pop(gone, None)
        return {name: before[name] if before.get(name) == f else f for name, f in families.items()}

    revisions = cluster.revisions(MACHINE_HEALTH_CHECK, MACHINE, CAPI_CLUSTER)
    return cluster.remember("machine checks", revisions, gather)


def _machine_checks(
    fleet: Fleet, cluster: Cluster, name: Name, family: _Family, rendered: Renderings, now: float
) -> list[NodeGroup]:
    home = _home_of(fleet, cluster, name, family)
    nodes = evidence.nodes(home) if home else {}
    doubt = _doubt_about_machines(cluster, name[0]) or _doubt_about_nodes(cluster, home, family)

    def assess(there: float) -> list[NodeGroup]:
        groups = []
        for record, check in family.checks.items():
            groups.append(
                group := cluster_api.assess(check, family.machines, nodes, family.cluster, there)
            )
            group.check, group.doubt = record, doubt
            group.cluster = home.name if home else "" if cluster.from_files else "/".join(name)
            if source := rendered.get((record.namespace, record.name)):
                cozystack.explain(group, check, source[1])
        return groups

    return _kept(cluster, name, (family, home, nodes, rendered, doubt), now, assess)


def _home_of(fleet: Fleet, cluster: Cluster, name: Name, family: _Family) -> Cluster | None:
    """The cluster that holds these Machines' Nodes."""
    if cluster.name == fleet.management and (
        member := fleet.members.get(ClusterIdentity("Capi", *name))
    ):
        return fleet.clusters.get(member)
    # A cluster may manage itself, and a dump may hold both halves.
    nodes = evidence.nodes(cluster)
    for machine in family.machines:
        if node := nodes.get(machine.node_name):
            ids = node.provider_id, machine.provider_id
            return cluster if (ids[0] == ids[1] if all(ids) else cluster.from_files) else None
    return None


def _doubt_about_machines(cluster: Cluster, namespace: str) -> Doubt | None:
    doubt = evidence.doubt_about(cluster, MACHINE_HEALTH_CHECK, namespace)
    doubt = doubt or evidence.doubt_about(cluster, MACHINE, namespace)
    if doubt or cluster.from_files:
        return doubt
    return evidence.doubt_about(cluster, CAPI_CLUSTER, namespace)


def _doubt_about_nodes(cluster: Cluster, home: Cluster | None, family: _Family) -> Doubt | None:
    if home:
        return evidence.doubt_about(home, NODE)
    if not cluster.from_files:
        way_in = f"pass --management {cluster.name}" if family.cluster else "it has no Cluster"
        return Doubt(f"its Nodes are not watched: {way_in}", unwatched=True)
    joined = any(machine.node_name for machine in family.machines)
    return Doubt("its Nodes are not in the files", unwatched=True) if joined else None


def _pools(
    fleet: Fleet, cluster: Cluster, covering: list[NodeGroup], now: float
) -> list[NodeGroup]:
    nodes = evidence.nodes(cluster)
    if not nodes:
        return []
    manager, machines = _machines_of(fleet, cluster)
    # Until the checks are listed, it is not known which nodes they leave over.
    of_checks = [evidence.doubt_about(cluster, NODE_HEALTH_CHECK)]
    of_checks += [evidence.doubt_about(manager, kind) for kind in _MACHINE_KINDS if manager]
    hidden = next((each for each in of_checks if each and not each.unwatched), None)
    doubt = evidence.doubt_about(cluster, NODE) or (hidden if hidden and hidden.loading else None)

    def assess(there: float) -> list[NodeGroup]:
        covered = {member.name for group in covering for member in group.members}
        left = (node for name, node in nodes.items() if name not in covered)
        unseen = hidden.reason if hidden else "the scope is narrowed" * fleet.narrowed
        groups = pools.assess(left, machines, fleet.node_policy, there, unseen)
        for group in groups:
            group.doubt = doubt
        return [group for group in groups if _in_scope(cluster, group)]

    return _kept(cluster, CONFIG, (nodes, covering, machines, doubt, hidden), now, assess)


def _machines_of(fleet: Fleet, cluster: Cluster) -> tuple[Cluster | None, Sequence[Facts]]:
    """Those behind a cluster's nodes, and the cluster that holds them."""
    if cluster.from_files:
        return None, [each for family in evidence.machines(cluster).values() for each in family]
    manager, identity = fleet.clusters.get(fleet.management), cluster.identity
    if manager is None or identity.type != "Capi":
        return None, ()
    return manager, evidence.machines(manager).get((identity.namespace, identity.name), ())


def _in_scope(cluster: Cluster, group: NodeGroup) -> bool:
    records = (cluster.relations.find(NODE, "", member.name) for member in group.members)
    return any(record and record.in_scope for record in records)


def _unrendered(cluster: Cluster) -> Iterator[NodeGroup]:
    """Cozystack's groups for which there is no live check to be the truth."""
    if cluster.kind_stores.keys().isdisjoint(COZYSTACK_KINDS):
        return
    for (namespace, name), (record, rendering) in renderings(cluster).items():
        if cluster.relations.find(MACHINE_HEALTH_CHECK, namespace, name) is None:
            yield NodeGroup(
                name,
                record.kind.kind,
                namespace,
                cluster.name,
                record,
                settings=rendering.settings,
                mistake="; ".join(rendering.mistakes),
                doubt=evidence.doubt_about(cluster, MACHINE_HEALTH_CHECK, namespace)
                or Doubt("its MachineHealthCheck does not exist", unwatched=True),
            )
