"""The clusters that a management cluster knows, and the context that reaches each."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from urllib.parse import urlsplit

from msgspec import Struct

from fleettui.model import kinds
from fleettui.model.objects import GroupKind, count_at, text_at, value_at
from fleettui.store.cluster import Cluster, ClusterIdentity
from fleettui.store.records import Record

Endpoint = tuple[str, int]

# Where Sveltos registers the cluster that it runs in, unless it is told otherwise.
SELF = ClusterIdentity("Sveltos", "mgmt", "mgmt")

_NAMESPACE = GroupKind("", "Namespace")
_IN_CLUSTER_HOST = re.compile(r"kubernetes(\.default(\.svc(\..*)?)?)?")


class ManagedCluster(Struct, frozen=True):
    identity: ClusterIdentity
    labels: Mapping[str, str]
    endpoint: Endpoint | None
    secret: str  # empty if there is none, and then `no_secret` says why
    secret_key: str  # empty if the cluster object leaves it open
    no_secret: str = ""
    seen_as_management: bool = False  # where its Secret has led

    @property
    def is_management(self) -> bool:
        return self.seen_as_management or self.identity == SELF


class Match(Struct, frozen=True):
    context: str = ""
    ambiguity: str = ""


def members_of(management: Cluster) -> list[ManagedCluster]:
    found = [
        _sveltos(record)
        for record in management.records_of(kinds.SVELTOS_CLUSTER)
        if not record.deleting
    ]
    found += [
        _capi(record) for record in management.records_of(kinds.CAPI_CLUSTER) if not record.deleting
    ]
    return sorted(found, key=lambda member: member.identity)


def _sveltos(record: Record) -> ManagedCluster:
    spec = record.open().get("spec")
    no_secret = ""
    if value_at(spec, "pullMode") is True:
        no_secret = "it is in pull mode, so the management cluster has no way in"
    elif value_at(spec, "workloadIdentity"):
        no_secret = "it uses workload identity, so there is no kubeconfig Secret"
    secret = text_at(spec, "kubeconfigName") or f"{record.name}-sveltos-kubeconfig"
    return ManagedCluster(
        ClusterIdentity("Sveltos", record.namespace, record.name),
        record.labels,
        endpoint_of(text_at(spec, "workloadIdentity", "endpoint")),
        "" if no_secret else secret,
        text_at(spec, "kubeconfigKeyName"),
        no_secret,
    )


def _capi(record: Record) -> ManagedCluster:
    address = value_at(record.open(), "spec", "controlPlaneEndpoint")
    host = text_at(address, "host").lower()
    endpoint = (host, count_at(address, "port", default=443)) if host else None
    identity = ClusterIdentity("Capi", record.namespace, record.name)
    return ManagedCluster(identity, record.labels, endpoint, f"{record.name}-kubeconfig", "value")


def endpoint_of(server: str) -> Endpoint | None:
    """None for a URL with a path: behind such a proxy, one address serves many clusters."""
    try:
        url = urlsplit(server if "://" in server else f"https://{server}")
        return (url.hostname, url.port or 443) if url.hostname and not url.path.strip("/") else None
    except ValueError:
        return None


def leads_back(reached: Cluster, management: Cluster) -> bool:
    """Whether a cluster that is reached through its Secret is the management cluster again."""
    if not reached.server:
        return False
    host = (endpoint_of(reached.server) or ("",))[0]
    service = management.relations.find(kinds.SERVICE, "default", "kubernetes")
    inside = service and service.body and text_at(service.open(), "spec", "clusterIP")
    ours, theirs = (c.relations.find(_NAMESPACE, "", "kube-system") for c in (management, reached))
    return (
        reached.server.rstrip("/") == management.server.rstrip("/")
        # A kubeconfig made for a pod, where this address means the cluster that the pod runs in.
        or bool(host and (host == inside or _IN_CLUSTER_HOST.fullmatch(host)))
        or bool(ours and theirs and ours.uid and ours.uid == theirs.uid)
    )


def is_named(identity: ClusterIdentity, name: str) -> bool:
    """By `name`, `namespace/name` or `type/namespace/name`."""
    return name.lower() in (identity.name, str(identity), f"{identity.type.lower()}/{identity}")


def match_contexts(
    members: Sequence[ManagedCluster],
    servers: Mapping[str, str],
    mapping: Mapping[str, str],
    management: str,
) -> dict[ClusterIdentity, Match]:
    """`servers` has each context's URL, and `mapping` the config file's choice for some."""
    free = {context: server for context, server in servers.items() if context not in mapping}
    guesses = {m.identity: _candidates(m, free) for m in members if not m.is_management}
    own_server = servers.get(management)
    at_home = {
        identity: tuple(candidates)
        for identity, candidates in guesses.items()
        if candidates and own_server and all(servers[name] == own_server for name in candidates)
    }
    # Several clusters at one address are behind a gateway, which tells them apart by the login.
    if len({each for each in at_home.values() if management not in each}) > 1:
        at_home = {identity: each for identity, each in at_home.items() if management in each}
    matches = {}
    for member in members:
        candidates = [
            context for context, name in mapping.items() if is_named(member.identity, name)
        ]
        if not candidates:
            itself = member.is_management or member.identity in at_home
            candidates = [management] if itself else guesses[member.identity]
        if len(candidates) > 1:
            matches[member.identity] = Match(
                ambiguity=f"contexts {', '.join(candidates)} all match"
            )
        else:
            matches[member.identity] = Match(*candidates)
    _refuse_shared(members, matches, servers)
    return matches


def _candidates(member: ManagedCluster, servers: Mapping[str, str]) -> list[str]:
    name = member.identity.name
    by_name = [c for c in servers if c in (name, f"kind-{name}") or c.endswith(f"@{name}")]
    at_endpoint = [
        c for c in servers if member.endpoint and endpoint_of(servers[c]) == member.endpoint
    ]
    if name in by_name and len({servers[context] for context in by_name}) == 1:
        return [name]
    return [context for context in by_name if context in at_endpoint] or by_name or at_endpoint


def _refuse_shared(
    members: Sequence[ManagedCluster],
    matches: dict[ClusterIdentity, Match],
    servers: Mapping[str, str],
) -> None:
    """One context cannot be two clusters, unless their address shows that they are one."""
    claimants = defaultdict(list)
    for member in members:
        if (context := matches[member.identity].context) and not member.is_management:
            claimants[context].append(member)
    for context, rivals in claimants.items():
        address = endpoint_of(servers.get(context, ""))
        proven = [member for member in rivals if address and member.endpoint == address]
        for member in rivals if len(rivals) > 1 else ():
            if proven and member not in proven:
                matches[member.identity] = Match()
            elif not proven:
                names = ", ".join(f"{rival.identity.type} {rival.identity}" for rival in rivals)
                matches[member.identity] = Match(ambiguity=f"context {context} matches {names}")


def display_names(
    identities: Sequence[ClusterIdentity], contexts: Sequence[str]
) -> dict[ClusterIdentity, str]:
    """For clusters that have no context to be named after."""
    taken = [*map(str, identities), *contexts]
    return {
        identity: f"{identity.type}/{identity}" if taken.count(str(identity)) > 1 else str(identity)
        for identity in identities
    }
