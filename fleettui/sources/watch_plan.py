"""Decides what to list and watch in one cluster. Pure."""

from collections.abc import Iterator

from msgspec import Struct, field

from fleettui.analysis.node_groups.kinds import NODE_HEALTH_KINDS
from fleettui.engine.ruleset import Checks, RuleSet
from fleettui.integrations.sveltos import profiles
from fleettui.kube.resources import APIResource, Discovery, Target
from fleettui.model import kinds
from fleettui.model.objects import GroupKind
from fleettui.sources.settings import Scope
from fleettui.store.cluster import Cluster
from fleettui.store.coverage import Gap, WatchKey

WARNINGS, ARGOCD_CM = "warnings", "argocd-cm"
MANAGEMENT_KINDS = (
    kinds.SVELTOS_CLUSTER,
    kinds.CAPI_CLUSTER,
    *profiles.SOURCES,
    kinds.HEALTH_VALIDATION,
)

# Secret, huge or ever changing. Only a rule that names such a kind has it read in full.
_GUARDED = frozenset(
    {
        kinds.SECRET,
        kinds.CONFIG_MAP,
        kinds.EVENT,
        GroupKind("events.k8s.io", "Event"),
        GroupKind("coordination.k8s.io", "Lease"),
        GroupKind("cilium.io", "CiliumEndpoint"),
        GroupKind("cilium.io", "CiliumIdentity"),
    }
)
_NEVER_JUDGED_GROUPS = ("metrics.k8s.io", "spdx.softwarecomposition.kubescape.io")


class WatchSpec(Struct, frozen=True):
    target: Target
    required: bool = True
    variant: bool = False  # a further version of objects that another feed brings


class WatchPlan(Struct):
    orders: dict[WatchKey, WatchSpec] = field(default_factory=dict)
    gaps: list[Gap] = field(default_factory=list)


class Planner(Struct, frozen=True):
    cluster: Cluster
    discovery: Discovery
    rules: RuleSet
    scope: Scope
    fallback: tuple[str, ...]  # namespaces
    manages: bool
    argocd_namespace: str = ""

    def plan(self) -> WatchPlan:
        plan = WatchPlan()
        with_status = {crd.phase for crd in self.cluster.records_of(kinds.CRD)}
        for kind, (served, *_) in self.discovery.kinds.items():
            if "list" in served.verbs:
                self._plan_kind(plan, served, served.has_status or str(kind) in with_status)
        self._plan_evidence(plan)
        if self.argocd_namespace and (maps := self.discovery.find(kinds.CONFIG_MAP)):
            target = Target(maps, self.argocd_namespace, fields=f"metadata.name={ARGOCD_CM}")
            plan.orders[WatchKey(maps.kind, self.argocd_namespace, ARGOCD_CM)] = WatchSpec(target)
        wanted_kinds_found = self.scope.kinds and not unserved_kinds(self.scope, self.discovery)
        for group, reason in sorted(self.discovery.failed_groups.items()):
            if not wanted_kinds_found:
                plan.gaps.append(Gap(GroupKind(group, ""), reason))
        return plan

    def _plan_kind(self, plan: WatchPlan, served: APIResource, has_status: bool) -> None:
        kind, provenance = served.kind.group_kind, self.cluster.provenance
        checks = self.rules.checks_for(kind, self.cluster.labels, provenance.profiles)
        in_scope = self.scope.takes_kind(served.names) and (
            served.namespaced or self.scope.takes_namespace("")
        )
        whole = self.manages and kind in MANAGEMENT_KINDS
        if (
            whole
            or (in_scope and kind in NODE_HEALTH_KINDS)
            or (in_scope and self._is_judged(kind, checks, has_status))
        ):
            # A budget is counted over all of a group's nodes, whatever their labels.
            self._order(plan, served, whole=whole, labels="" if kind in NODE_HEALTH_KINDS else None)
            for version in (
                sorted(checks.named_versions - {served.kind.version}) if in_scope else ()
            ):
                if other := self.discovery.find(kind, version):
                    self._order(plan, other, whole=whole, variant=True)
                else:
                    rules = [r.name for r in checks.validations if r.scope.kind.version == version]
                    reason = f"rule {', '.join(rules)} needs version {version}, which is not served"
                    plan.gaps.append(Gap(kind, reason, rules=frozenset(rules)))
        elif in_scope and kind in provenance.kinds:
            self._order(plan, served, metadata_only=not has_status)
        elif in_scope and kind == kinds.CONFIG_MAP and provenance.releases:
            # A release may hold nothing else.
            self._order(plan, served, metadata_only=True, required=False)

    def _is_judged(self, kind: GroupKind, checks: Checks, has_status: bool) -> bool:
        if checks.validations or self.rules.names_exactly(kind, builtin=False):
            return True
        bulky = (
            kind in _GUARDED
            or kind.kind.endswith("Report")
            or kind.group.endswith(_NEVER_JUDGED_GROUPS)
        )
        if checks.base is None or (bulky and not checks.base.pattern.exact):
            return False
        broad = checks.base.pattern.catches_all and not self.rules.names_exactly(kind, builtin=True)
        return has_status or not broad

    def _plan_evidence(self, plan: WatchPlan) -> None:
        """What tells about the objects in scope, though it is not in scope itself."""
        planned = {key.kind.group_kind for key in plan.orders}
        if not planned:
            return

        def lacking(kind: GroupKind) -> Iterator[APIResource]:
            served = self.discovery.find(kind)
            yield from [served] if served and kind not in planned else []

        for served in lacking(kinds.ENDPOINT_SLICE) if kinds.SERVICE in planned else ():
            self._order(plan, served, labels="")
        for served in lacking(kinds.NODE) if kinds.POD in planned and not self.scope.kinds else ():
            self._order(plan, served, whole=True, required=False)
        for served in lacking(kinds.CRD) if self._may_miss_statuses() else ():
            self._order(plan, served, whole=True, required=False)
        if events := self.discovery.find(kinds.EVENT):
            for namespace in self._namespaces(events, WARNINGS):
                target = Target(events, namespace, fields="type=Warning")
                plan.orders[WatchKey(events.kind, namespace, WARNINGS)] = WatchSpec(
                    target, required=False
                )

    def _may_miss_statuses(self) -> bool:
        """Discovery shows a status only if it is a subresource; the CRD shows any."""
        return any(
            (base := self.rules.base_check(kind))
            and base.pattern.catches_all
            and not served.has_status
            and self.scope.takes_kind(served.names)
            for kind, (served, *_) in self.discovery.kinds.items()
        )

    def _order(
        self,
        plan: WatchPlan,
        served: APIResource,
        *,
        whole: bool = False,
        required: bool = True,
        variant: bool = False,
        metadata_only: bool = False,
        labels: str | None = None,
    ) -> None:
        """`whole` is for kinds that are needed beyond the scope."""
        whole = whole or served.kind.group_kind == kinds.CRD
        labels = "" if whole else str(self.scope.labels) if labels is None else labels
        for namespace in self._namespaces(served, whole=whole):
            target = Target(served, namespace, labels, metadata_only=metadata_only, urgent=whole)
            plan.orders[WatchKey(served.kind, namespace)] = WatchSpec(target, required, variant)

    def _namespaces(
        self, served: APIResource, purpose: str = "", *, whole: bool = False
    ) -> tuple[str, ...]:
        if not served.namespaced:
            return ("",)
        if self.scope.namespaces and not whole:
            return self.scope.namespaces
        everywhere = self.cluster.coverage.watches.get(WatchKey(served.kind, "", purpose))
        # The cluster-wide list is still tried now and then, as rights can be granted.
        return ("", *self.fallback) if everywhere and everywhere.forbidden else ("",)


def unserved_kinds(scope: Scope, discovery: Discovery) -> list[str]:
    served = (
        {name for versions in discovery.kinds.values() for name in versions[0].names}
        if scope.kinds
        else set()
    )
    return [kind for kind in scope.kinds if kind not in served]
