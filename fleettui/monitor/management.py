"""Carries what the management cluster says over to the rules and to the other clusters."""

from collections import defaultdict

from msgspec.structs import replace

from fleettui.analysis.membership import INVENTORY
from fleettui.engine.library import RuleLibrary
from fleettui.engine.validations import Validation
from fleettui.integrations.sveltos import profiles
from fleettui.model import kinds
from fleettui.model.health_checks import HealthCheck, health_checks
from fleettui.model.objects import GroupKind, Object
from fleettui.sources.inventory import ManagedCluster, leads_back, members_of
from fleettui.sources.settings import Scope
from fleettui.store.cluster import Cluster, ClusterIdentity
from fleettui.store.fleet import Fleet
from fleettui.store.provenance import Provenance

_NOTHING_TO_MANAGE = "it serves no Sveltos or Cluster API kinds, so it manages no clusters"


class Management:
    def __init__(self, fleet: Fleet, library: RuleLibrary, scope: Scope) -> None:
        self._fleet = fleet
        self._library = library
        self._scope = scope
        self._validations: list[Object] = []
        self._checks: list[HealthCheck] = []
        self._reader = profiles.ProfileReader()
        self._traced: object = None
        self._itself: set[ClusterIdentity] = set()

    def members(self, management: Cluster | None) -> list[ManagedCluster]:
        if management is None:
            return []
        if _first_list_pending(management, *INVENTORY):
            # Half a list could match a context that the whole one shows to be ambiguous.
            return management.recall("members") or []
        for identity, name in self._fleet.members.items():
            cluster = self._fleet.clusters[name]
            if not cluster.context and leads_back(cluster, management):
                self._itself.add(identity)
        # What has left the inventory may come back as another cluster.
        self._itself &= self._fleet.members.keys()
        cache_key = management.revisions(*INVENTORY), set(self._itself)
        return management.remember("members", cache_key, lambda: self._read_members(management))

    def _read_members(self, management: Cluster) -> list[ManagedCluster]:
        return [
            replace(member, seen_as_management=member.identity in self._itself)
            for member in members_of(management)
        ]

    def follow(self, management: Cluster | None) -> None:
        fleet = self._fleet
        self._follow_validations(management)
        if management:
            _note_if_plain(management)
        if management and _first_list_pending(management, *profiles.SOURCES):
            return
        revisions = management and (management.name, management.revisions(*profiles.SOURCES))
        cache_key = revisions, dict(fleet.members), list(fleet.clusters.values())
        if (cache_key, self._library.rules) == self._traced:
            return
        fleet.profiles = self._reader.read(management) if management else {}
        fleet.touch()
        self._follow_checks()
        self._traced = cache_key, self._library.rules
        traced = self._provenances()
        for cluster in fleet.clusters.values():
            provenance = traced[cluster.name]
            provenance.profile_namespace = cluster.identity.namespace
            provenance.absence_counts = not self._scope.labels
            provenance.kinds_asked = self._scope.kinds
            provenance.namespaces_asked = self._scope.namespaces
            provenance.unchecked = self._unchecked(provenance)
            cluster.set_provenance(provenance)

    def _unchecked(self, provenance: Provenance) -> dict[GroupKind, frozenset[str]]:
        rules = self._library.rules
        found: dict[GroupKind, frozenset[str]] = dict.fromkeys(provenance.kinds, frozenset())
        for rule in rules.rules:
            if isinstance(rule, Validation) and (
                not rule.profile or rule.profile in provenance.profiles
            ):
                kind = rule.scope.kind.group_kind
                found[kind] = found.get(kind, frozenset()) | {rule.name}
        # A Service's verdict rests on them.
        found.pop(kinds.ENDPOINT_SLICE, None)
        return {kind: names for kind, names in found.items() if not rules.base_check(kind)}

    def _follow_checks(self) -> None:
        known = self._fleet.profiles
        checks = [c for p in known.values() for c in health_checks(p.name, p.spec)]
        if checks != self._checks:
            self._checks = checks
            self._library.use_health_checks(checks)
        refused = self._library.refused_checks
        for check in checks:
            if check.rule_name in refused:
                known[check.profile].refused_checks[check.rule_name] = refused[check.rule_name]

    def _follow_validations(self, management: Cluster | None) -> None:
        def read(cluster: Cluster) -> list[Object]:
            records = sorted(cluster.records_of(kinds.HEALTH_VALIDATION), key=lambda r: r.name)
            return [record.open() for record in records if not record.deleting]

        validations: list[Object] = []
        if management:
            revision = management.revisions(kinds.HEALTH_VALIDATION)
            validations = management.remember("validations", revision, lambda: read(management))
        if validations is not self._validations and validations != self._validations:
            self._library.use_validations(validations)
        self._validations = validations

    def _provenances(self) -> dict[str, Provenance]:
        fleet = self._fleet
        traced: dict[str, Provenance] = defaultdict(Provenance)
        for profile in fleet.profiles.values():
            for application in profile.applications.values():
                # A cluster that has left the inventory still has its local resources.
                remote = traced[fleet.members.get(application.member, "")]
                remote.profiles.add(profile.name)
                remote.kinds |= application.kinds
                remote.releases |= dict.fromkeys(application.releases, profile.name)
                for resource in application.resources:
                    kind, namespace, _ = resource.listed
                    where = traced[fleet.management] if resource.local else remote
                    where.kinds.add(kind)
                    if self._scope.takes_namespace(namespace):
                        if rival := where.expected.get(resource.listed):
                            where.contested.add(rival[0])
                        where.expected[resource.listed] = profile.name, resource.version
        return traced


def _note_if_plain(management: Cluster) -> None:
    telling = (*INVENTORY, *profiles.SOURCES, kinds.HEALTH_VALIDATION)
    plain = management.coverage.completed and management.kind_stores.keys().isdisjoint(telling)
    if plain != ("management" in management.notes):
        management.note("management", _NOTHING_TO_MANAGE if plain else "")


def _first_list_pending(cluster: Cluster, *wanted: GroupKind) -> bool:
    return any(
        watch.awaited and not watch.listed and key.kind.group_kind in wanted
        for key, watch in cluster.coverage.watches.items()
    )
