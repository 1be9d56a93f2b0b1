"""Carries what the management cluster says over to the rules and to the other clusters."""

from collections import defaultdict
from collections.abc import Mapping

from fleettui.analysis.integration import Integrations
from fleettui.analysis.membership import first_list_pending
from fleettui.engine.library import RuleLibrary
from fleettui.engine.validations import Validation
from fleettui.model import kinds
from fleettui.model.health_checks import HealthCheck
from fleettui.model.objects import GroupKind, Object
from fleettui.sources.settings import Scope
from fleettui.store.applications import ApplicationGroup
from fleettui.store.cluster import Cluster
from fleettui.store.provenance import Provenance
from fleettui.store.writer import FleetWriter


class Management:
    """Follows the management cluster's global rules and applications."""

    def __init__(
        self, writer: FleetWriter, library: RuleLibrary, scope: Scope, integrations: Integrations
    ) -> None:
        self._writer = writer
        self._fleet = writer.fleet
        self._library = library
        self._scope = scope
        self._integrations = integrations
        self._validations: list[Object] = []
        self._validations_from: object = None
        self._checks: list[HealthCheck] = []
        self._applications_from: object = None

    def follow(self) -> None:
        """Cheap, unless something that it depends on has changed."""
        management, watched = self._fleet.management, self._integrations.deployer_kinds
        self._follow_validations(management)
        if management:
            self._note_if_plain(management)
            if first_list_pending(management.coverage, watched):
                return
        inputs = management and management.revisions(*watched), self._fleet.membership
        if (inputs, self._library.rules) != self._applications_from:
            self._follow_applications(management)
            self._applications_from = inputs, self._library.rules

    def _follow_validations(self, management: Cluster | None) -> None:
        inputs = management and (management, management.revisions(kinds.HEALTH_VALIDATION))
        if inputs == self._validations_from:
            return
        self._validations_from = inputs
        records = management.records_of(kinds.HEALTH_VALIDATION) if management else []
        validations = [r.open() for r in sorted(records, key=lambda r: r.name) if not r.deleting]
        if validations != self._validations:
            self._validations = validations
            self._library.use_validations(validations)

    def _note_if_plain(self, management: Cluster) -> None:
        serves = not management.kind_stores.keys().isdisjoint(self._integrations.management_kinds)
        projects = " or ".join(self._integrations.inventory_titles)
        note = f"it serves no {projects} kinds, so it manages no clusters"
        plain = management.coverage.completed and not serves
        self._writer.clusters[management.name].set_note("management", note if plain else "")

    def _follow_applications(self, management: Cluster | None) -> None:
        groups: dict[str, ApplicationGroup] = {}
        for deployer in self._integrations.deployers:
            groups |= deployer.read(management) if management else {}
        checks = [check for group in groups.values() for check in group.checks]
        if checks != self._checks:
            self._checks = checks
            self._library.use_health_checks(checks)
        refused = self._library.refused_checks
        for check in checks:
            if check.rule_name in refused:
                groups[check.profile].refused_checks[check.rule_name] = refused[check.rule_name]
        self._writer.set_application_groups(groups)

        provenances = self._provenances(groups)
        for name, writer in self._writer.clusters.items():
            provenance = provenances[name]
            provenance.inventory_namespace = writer.cluster.info.identity.namespace
            provenance.absence_counts = not self._scope.labels
            provenance.kinds_asked = self._scope.kinds
            provenance.namespaces_asked = self._scope.namespaces
            provenance.unchecked = self._unchecked(provenance)
            writer.set_provenance(provenance)

    def _provenances(self, groups: Mapping[str, ApplicationGroup]) -> dict[str, Provenance]:
        membership = self._fleet.membership
        found: dict[str, Provenance] = defaultdict(Provenance)
        for app in (app for group in groups.values() for app in group.applications.values()):
            # A cluster that has left the inventory still has its local resources.
            remote = found[membership.members.get(app.member, "")]
            remote.applications.add(app.name)
            remote.kinds |= app.kinds
            remote.releases |= dict.fromkeys(app.releases, app.name)
            for resource in app.resources:
                kind, namespace, _ = resource.name
                where = found[membership.management] if resource.local else remote
                where.kinds.add(kind)
                if self._scope.takes_namespace(namespace):
                    if rival := where.expected.get(resource.name):
                        where.contested.add(rival[0])
                    where.expected[resource.name] = app.name, resource.version
        return found

    def _unchecked(self, provenance: Provenance) -> dict[GroupKind, frozenset[str]]:
        rules = self._library.rules
        found: dict[GroupKind, frozenset[str]] = dict.fromkeys(provenance.kinds, frozenset())
        for rule in rules.rules if provenance.applications or rules.validations else ():
            applies = not rule.profile or rule.profile in provenance.applications
            if isinstance(rule, Validation) and applies:
                kind = rule.scope.kind.group_kind
                found[kind] = found.get(kind, frozenset()) | {rule.name}
        # A Service's verdict rests on them.
        found.pop(kinds.ENDPOINT_SLICE, None)
        return {kind: names for kind, names in found.items() if not rules.base_check(kind)}
