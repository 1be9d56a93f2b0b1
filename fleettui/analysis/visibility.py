"""Says why a cluster, or a part of it, cannot be seen."""

from collections.abc import Iterable

from fleettui.model.kinds import aliases
from fleettui.model.objects import GroupKind
from fleettui.store.cluster import Cluster
from fleettui.store.coverage import Gap, describe_gaps


def describe_connection(cluster: Cluster) -> str:
    return f"{cluster.name} is {cluster.connection}: {cluster.connection_message}"


def describe_loading(cluster: Cluster) -> str:
    return f"{cluster.name}: {cluster.connection_message or 'listing'}"


def blind_spots(cluster: Cluster, gaps: Iterable[Gap]) -> list[str]:
    """`gaps` are those of the cluster's that matter to the caller."""
    if not cluster.connection.up:
        return [describe_connection(cluster)]
    described = describe_gaps(list(gaps))
    return [f"{cluster.name}: {described}"] if described else []


def unserved(cluster: Cluster, kinds: Iterable[GroupKind]) -> list[str]:
    """Of kinds that a profile deployed. With no list to go by, their objects are not Missing."""
    coverage = cluster.coverage
    if coverage.loading or not cluster.connection.up:
        return []
    watched = {key.kind.group_kind for key in coverage.watches}
    undiscovered = {gap.kind.group for gap in coverage.other_gaps if not gap.kind.kind}
    return [
        f"{cluster.name} does not serve {kind}, which a profile deployed"
        for kind in sorted(set(kinds) - watched)
        if kind.group not in undiscovered and cluster.provenance.takes(aliases(kind))
    ]
