"""What a profile has put on a cluster, and how much of that can be seen."""

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence

from fleettui.analysis.visibility import blind_spots, unserved
from fleettui.integrations.sveltos.profiles import PROVISIONED, Application
from fleettui.model import kinds
from fleettui.model.groups import is_custom_group
from fleettui.model.objects import GroupKind
from fleettui.model.verdict import PASSING
from fleettui.store.cluster import Cluster
from fleettui.store.coverage import Gap
from fleettui.store.fleet import Fleet
from fleettui.store.provenance import Listed
from fleettui.store.records import Record, TrackingId

# What the health of each kind also rests on.
_BELOW = {kind: {kinds.POD} for kind in kinds.WORKLOADS} | {
    kinds.DEPLOYMENT: {kinds.REPLICA_SET, kinds.POD},
    kinds.CRON_JOB: {kinds.JOB, kinds.POD},
    kinds.SERVICE: {kinds.ENDPOINT_SLICE},
}
_BELOW_AN_OPERATOR = {*kinds.WORKLOADS, kinds.POD}
_BOOKS = kinds.CLUSTER_SUMMARY, kinds.CLUSTER_CONFIGURATION


def cluster_of(fleet: Fleet, application: Application) -> Cluster | None:
    return fleet.clusters.get(fleet.members.get(application.member, ""))


def _clusters_touched(fleet: Fleet, application: Application) -> list[tuple[Cluster, bool]]:
    """Where it has objects, and whether those are its local ones."""
    management = fleet.clusters.get(fleet.management) if application.has_local else None
    sides = (cluster_of(fleet, application), False), (management, True)
    return [(cluster, local) for cluster, local in sides if cluster]


def _listed(application: Application, local: bool) -> list[Listed]:
    return [each.listed for each in application.resources if each.local == local]


def records_of(fleet: Fleet, application: Application) -> list[Record]:
    """Everything in scope that it deployed, with a verdict or without."""
    found: list[Record] = []
    for cluster, local in _clusters_touched(fleet, application):
        if not local:
            found += _by_deployer(cluster).get(application.profile, ())
        if local or application.profile in cluster.provenance.contested:
            more = dict.fromkeys(found)
            for each in _listed(application, local):
                if (record := cluster.relations.find(*each)) and record not in more:
                    more |= dict.fromkeys((record, *cluster.relations.descendants(record)))
            found = [record for record in more if record.in_scope]
    return found


def _by_deployer(cluster: Cluster) -> Mapping[str, list[Record]]:
    def index() -> Mapping[str, list[Record]]:
        groups = defaultdict(list)
        for kind_store in cluster.kind_stores.values():
            for record in kind_store.records.values():
                if record.deployed_by and record.in_scope:
                    groups[record.deployed_by].append(record)
        return groups

    return cluster.remember("by deployer", cluster.revision, index)


def calm_footprints(cluster: Cluster) -> Mapping[str, object]:
    """For profiles whose objects all pass, a value that outlasts changes which alter nothing."""

    def find() -> Mapping[str, object]:
        if cluster.coverage.loading or not cluster.connection.up:
            return {}
        counts = defaultdict(list)
        unsettled = set(cluster.provenance.contested)
        for kind_store in cluster.kind_stores.values():
            for (status, profile), count in kind_store.counts.items():
                counts[profile].append((status, count))
                if status not in PASSING:
                    unsettled.add(profile)
        sight = _sight(cluster)
        return {
            profile: (records, counts[profile], sight, cluster.provenance)
            for profile, records in _by_deployer(cluster).items()
            if profile not in unsettled
        }

    return cluster.remember("calm footprints", cluster.revision, find)


def unreadable(fleet: Fleet, application: Application, advisory: Container[str] = ()) -> list[str]:
    """Why its health cannot be told in full. What only `advisory` rules need does not count."""
    reasons = _unreadable_books(fleet, application)
    if cluster_of(fleet, application) is None:
        return [*reasons, f"cluster {application.member} is not in the inventory"]
    for cluster, local in _clusters_touched(fleet, application):
        gaps, absent = _sight(cluster)
        if gaps or absent or not cluster.connection.up:
            listed = _listed(application, local)
            hiding = (g for g in gaps if _hides(g, cluster, application, local, advisory))
            reasons += blind_spots(cluster, hiding)
            expected = cluster.provenance.expected
            reasons += unserved(cluster, {each[0] for each in listed if each in expected})
    return list(dict.fromkeys(reasons))


def _sight(cluster: Cluster) -> tuple[list[Gap], list[str]]:
    """What any profile could be missing there. Mostly nothing."""
    return cluster.remember(
        "sight",
        cluster.revision,
        lambda: (cluster.coverage.gaps(), unserved(cluster, cluster.provenance.kinds)),
    )


def _unreadable_books(fleet: Fleet, application: Application) -> list[str]:
    reasons = [application.flaw] if application.flaw else []
    if management := fleet.clusters.get(fleet.management):
        gaps, namespace = _sight(management)[0], application.member.namespace
        hiding = [gap for gap in gaps if gap.kind in _BOOKS and namespace not in gap.readable_in]
        if hiding or not management.connection.up:
            reasons += blind_spots(management, hiding)
    return reasons


def hides_verdicts(gap: Gap, cluster: Cluster, advisory: Container[str], profile: str = "") -> bool:
    """Not so if its kind is judged only by advice, by other profiles' checks, or not at all."""
    rules = gap.rules or cluster.provenance.unchecked.get(gap.kind)
    if rules is None:
        return gap.may_hide_verdicts
    # A profile's check is named after the profile, and a global rule's name has no slash.
    return any(
        name.startswith(profile and f"{profile}/") if "/" in name else name not in advisory
        for name in rules
    )


def _hides(
    gap: Gap, cluster: Cluster, application: Application, local: bool, advisory: Container[str]
) -> bool:
    judged = hides_verdicts(gap, cluster, advisory, application.profile)
    if gap.rules and not judged:
        return False
    if not local and judged and (application.releases or application.unlisted):
        return True
    if not local and gap.kind in application.kinds and application.unlisted:
        return True
    return any(
        gap.kind in (wanted, GroupKind(wanted.group, "")) and namespace not in gap.readable_in
        for kind, namespace, _ in _listed(application, local)
        for wanted in (kind, *_below(kind))
    )


def _below(kind: GroupKind) -> set[GroupKind]:
    return _BELOW_AN_OPERATOR if is_custom_group(kind.group) else _BELOW.get(kind, set())


def vanished(fleet: Fleet, application: Application, records: Sequence[Record]) -> list[str]:
    """What Sveltos calls deployed, but has left no object to judge. `records` are its own."""
    cluster = cluster_of(fleet, application)
    if application.state != PROVISIONED or cluster is None:
        return []
    marks = {record.mark for record in records} if application.releases else set()
    gone = [
        f"no object of Helm release {namespace}/{name} is found"
        for namespace, name in sorted(application.releases)
        if TrackingId("Helm", name, namespace) not in marks
        and cluster.provenance.takes_all_in(namespace)
    ]
    return gone or (
        [] if records or fleet.narrowed else [f"no object of {application.profile} is found"]
    )


def caveats(application: Application) -> list[str]:
    return [
        f"its ClusterConfiguration lists nothing for {feature}, so a deletion would go unnoticed"
        for feature in application.unlisted
    ]
