"""Which clusters belong in the fleet, and how each is reached. Pure."""

from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from fleettui.sources.inventory import ManagedCluster, display_names, match_contexts
from fleettui.sources.settings import Settings


class ClusterTarget(Struct):
    context: str = ""
    unreachable: str = ""  # why; with neither this nor a context, its Secret is the way in
    members: list[ManagedCluster] = field(default_factory=list)


def resolve_clusters(
    chosen: Sequence[str],
    members: Sequence[ManagedCluster],
    servers: Mapping[str, str],
    management: str,
    settings: Settings,
) -> dict[str, ClusterTarget]:
    seats = {context: ClusterTarget(context) for context in chosen}
    mapping = {name: own.managed for name, own in settings.clusters.items() if own.managed}
    matches = match_contexts(members, servers, mapping, management)
    names = display_names(
        [m.identity for m in members if not matches[m.identity].context], list(servers)
    )
    for member in members:
        match = matches[member.identity]
        if match.context:
            seats.setdefault(match.context, ClusterTarget(match.context)).members.append(member)
            continue
        # The Secret is no guess, so it also settles an ambiguous match.
        by_secret = settings.use_cluster_secrets and member.secret
        reason = "" if by_secret else _way_out(member, match.ambiguity)
        seats[names[member.identity]] = ClusterTarget("", reason, [member])
    return seats


def _way_out(member: ManagedCluster, ambiguity: str) -> str:
    mapping = f"set clusters.<context>.managed: {member.identity} in the config file"
    if ambiguity:
        return f"ambiguous: {ambiguity}: {mapping}"
    ways = f"add a kubeconfig context named {member.identity.name}, or {mapping}"
    if member.no_secret:
        return f"{member.no_secret}: {ways}"
    return f"no context: pass --use-cluster-secrets, {ways}"
