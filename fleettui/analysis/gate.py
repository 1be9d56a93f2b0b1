"""Decides whether a deployment may go on."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from fleettui.analysis.applications.checks import check_states
from fleettui.analysis.applications.managed_resources import (
    caveats,
    cluster_of,
    hides_verdicts,
    records_of,
    unreadable,
    vanished,
)
from fleettui.analysis.applications.problems import absences
from fleettui.analysis.diagnosis.causes import diagnose
from fleettui.analysis.visibility import blind_spots, describe_loading, unserved
from fleettui.integrations.sveltos.opt_in import blocking_rules, opts_in
from fleettui.integrations.sveltos.profiles import (
    PROVISIONED,
    SOURCES,
    Application,
    Profile,
    find_profile,
    no_such_profile,
)
from fleettui.model import kinds
from fleettui.model.errors import InputError
from fleettui.model.objects import GroupKind
from fleettui.model.verdict import PASSING, RANK, Status, Verdict, worst
from fleettui.store.cluster import Cluster
from fleettui.store.fleet import Fleet
from fleettui.store.records import Record

_INVENTORY = {"Sveltos": kinds.SVELTOS_CLUSTER, "Capi": kinds.CAPI_CLUSTER}
_HELM_CAVEAT = "Sveltos does not list a Helm release's objects, so a deleted one can go unnoticed"


@dataclass(frozen=True, slots=True)
class GateRequest:
    profile: str = ""
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()


@dataclass(slots=True)
class Decision:
    matched: int = 0
    rules: frozenset[str] = frozenset()  # the global ones that block
    loading: list[str] = field(default_factory=list)
    blind: list[str] = field(default_factory=list)  # what cannot be seen
    holding: list[str] = field(default_factory=list)  # what is seen, and is not well
    advice: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what a pass does not vouch for

    @property
    def passes(self) -> bool:
        return self.matched > 0 and not (self.loading or self.blind or self.holding)

    @property
    def can_tell(self) -> bool:
        return not (self.loading or self.blind) and bool(self.matched or self.holding)


@dataclass(frozen=True, slots=True)
class GlobalRules:
    names: Collection[str]
    refused: Collection[str]  # they exist in the management cluster, but do not load


def decide(fleet: Fleet, request: GateRequest, rules: GlobalRules, now: float) -> Decision:
    decision = Decision(loading=_awaited(fleet))
    if decision.loading:
        return decision
    profile = find_profile(fleet.profiles, request.profile) if request.profile else None
    decision.blind = management_blind_spots(fleet, request, profile)
    if request.profile and profile is None and not decision.blind:
        if not fleet.management and len(fleet.clusters) > 1:
            raise InputError("--profile needs the management cluster: pass --management CONTEXT")
        absence = no_such_profile(fleet.profiles, request.profile, fleet.management)
        decision.blind.append(f"nothing matched: {absence}")
    if decision.blind:
        return decision
    known = {*rules.names, *rules.refused}
    blocking = decision.rules = blocking_rules(known, profile, request.include, request.exclude)
    decision.blind += [f"rule {name} does not load" for name in rules.refused if name in blocking]
    advisory = known - blocking
    if profile:
        records = _of_profile(fleet, profile, advisory, decision)
    else:
        records = _of_fleet(fleet, advisory, decision)
    decision.matched = len(records)
    if fleet.managed_only and not profile:
        # A profile that has failed to deploy has no object to show for it.
        summaries = (
            each.summary for p in fleet.profiles.values() for each in p.applications.values()
        )
        records += filter(None, summaries)
    _weigh(fleet, records, advisory, decision, now)
    decision.blind = list(dict.fromkeys(decision.blind))
    return decision


def _awaited(fleet: Fleet) -> list[str]:
    """Until the management cluster is read, neither the clusters nor the rules are known."""
    candidates = [fleet.clusters[fleet.management]] if fleet.management else fleet.clusters.values()
    if all(cluster.coverage.loading for cluster in candidates):
        return [describe_loading(cluster) for cluster in candidates]
    return []


def management_blind_spots(
    fleet: Fleet, request: GateRequest, profile: Profile | None
) -> list[str]:
    """What keeps the clusters, resources or rules that a request is about from being known."""
    if not fleet.management:
        # A lone cluster that does not answer may well be a management cluster.
        lone = fleet.clusters.values() if len(fleet.clusters) == 1 else ()
        return [reason for cluster in lone for reason in blind_spots(cluster, ())]
    types = {member.type for member in profile.applications} if profile else _INVENTORY.keys()
    needed = {*SOURCES, *(kind for name, kind in _INVENTORY.items() if name in types)}
    if profile is None or request.include or request.exclude or opts_in(profile):
        needed.add(kinds.HEALTH_VALIDATION)
    namespace = None
    if profile and profile.name.lower() == request.profile.lower():
        # Named in full, it can have no namesake, so a tenant's rights are enough for its Profile.
        namespace = "".join(profile.name.split("/")[1:-1])
        needed.remove(kinds.CLUSTER_PROFILE if namespace else kinds.PROFILE)
    needed |= {GroupKind(kind.group, "") for kind in needed}
    management = fleet.clusters[fleet.management]
    gaps = (gap for gap in management.coverage.gaps() if namespace not in gap.readable_in)
    return blind_spots(management, (gap for gap in gaps if gap.kind in needed and not gap.rules))


def _of_fleet(fleet: Fleet, advisory: Collection[str], decision: Decision) -> list[Record]:
    for cluster in fleet.clusters.values():
        if cluster.coverage.loading:
            decision.loading.append(describe_loading(cluster))
            continue
        gaps = (
            gap
            for gap in cluster.coverage.gaps()
            if hides_verdicts(gap, cluster, advisory)
            or (gap.kind in cluster.provenance.kinds and not gap.rules)
        )
        decision.blind += blind_spots(cluster, gaps)
        decision.blind += unserved(cluster, {kind for kind, _, _ in cluster.provenance.expected})
        for name, status, why in absences(fleet, cluster) if cluster.connection.up else ():
            # A release may hold only kinds that are not watched, and must not bar every gate.
            doubts = decision.blind if fleet.managed_only else decision.notes
            reasons = doubts if status is Status.UNKNOWN else decision.holding
            reasons.append(f"{cluster.name}: {name}: {why}")
    for profile in fleet.profiles.values():
        if profile.applications:
            decision.blind += [f"check {name} does not load" for name in profile.refused_checks]
        decision.blind += [
            f"{member}: {profile.name}: {application.flaw}"
            for member, application in profile.applications.items()
            if application.flaw
        ]
    return [
        record
        for cluster in fleet.clusters.values()
        for kind_store in cluster.kind_stores.values()
        for record in kind_store.records.values()
        if record.in_scope and (record.deployed_by or (record.verdict and not fleet.managed_only))
    ]


def _of_profile(
    fleet: Fleet, profile: Profile, advisory: Collection[str], decision: Decision
) -> list[Record]:
    if any(application.releases for application in profile.applications.values()):
        decision.notes.append(_HELM_CAVEAT)
    if not profile.applications:
        decision.blind.append(f"nothing matched: {profile.name} matches no cluster")
    records: dict[Record, None] = {}
    for application in profile.applications.values():
        cluster = cluster_of(fleet, application)
        if cluster and cluster.coverage.loading:
            decision.loading.append(describe_loading(cluster))
            continue
        found = records_of(fleet, application)
        records |= dict.fromkeys(found)
        _note_placement(fleet, application, found, advisory, decision)
        if cluster and cluster.connection.up:
            _note_checks(fleet, profile, cluster, decision)
    return list(records)


def _note_placement(
    fleet: Fleet,
    application: Application,
    found: list[Record],
    advisory: Collection[str],
    decision: Decision,
) -> None:
    where = fleet.members.get(application.member, str(application.member))
    gone = vanished(fleet, application, found)
    if application.state == PROVISIONED and not (found or gone):
        gone = [f"no object of {application.profile} is in scope"]
    decision.blind += unreadable(fleet, application, advisory) or [
        f"{where}: nothing matched: {what}" for what in gone
    ]
    decision.notes += [f"{where}: {caveat}" for caveat in caveats(application)]
    if application.state != PROVISIONED:
        state = f"{where}: {application.profile} is {application.state}, not {PROVISIONED}"
        waits = [f"waits on {name}" for name in application.waits_on]
        decision.holding.append(": ".join([state, *waits, *application.failures]))


def _note_checks(fleet: Fleet, profile: Profile, cluster: Cluster, decision: Decision) -> None:
    for check in check_states(fleet, profile, cluster):
        line = f"{cluster.name}: check {check.name}: {check.message}"
        if check.status is None:
            decision.advice.append(line)
        elif check.blind:
            decision.blind.append(line)
        elif check.fails:
            decision.holding.append(line)


def _weigh(
    fleet: Fleet, records: list[Record], advisory: Collection[str], decision: Decision, now: float
) -> None:
    held: dict[Record, Verdict] = {}
    for record in records:
        if record.stale_since is not None:
            # Mostly its cluster or kind is named already, as something that cannot be read.
            if not (decision.blind or decision.loading):
                decision.blind.append(f"{record.cluster}: {record.kind.kind} is out of date")
        elif record.status not in (None, Status.HEALTHY):
            failing = [
                result
                for result in record.results
                if result.status not in PASSING and result.profile in ("", record.deployed_by)
            ]
            where = f"{record.cluster}: {fleet.title(record)}"
            decision.advice += [
                f"{where}: {r.rule}: {r.message}" for r in failing if r.rule in advisory
            ]
            if verdict := _blocking_verdict(record, [r for r in failing if r.rule not in advisory]):
                held[record] = verdict
    for record in sorted(held, key=lambda record: (RANK[held[record].status], record.key)):
        # A workload's line already gives the cause that its pods would repeat.
        owners = fleet.clusters[record.cluster].relations.owners(record)
        if not any(owner in held and held[owner].status is held[record].status for owner in owners):
            decision.holding.append(_describe(fleet, record, held[record], now))


def _blocking_verdict(record: Record, failing: list[Verdict]) -> Verdict | None:
    if record.derived and record.derived.status not in PASSING:
        return record.derived
    if record.status in PASSING or not failing:
        return None
    # The record's own verdict may have turned Degraded with time.
    if record.own and record.own.rule in {result.rule for result in failing}:
        return record.own
    return worst(failing)


def _describe(fleet: Fleet, record: Record, verdict: Verdict, now: float) -> str:
    why = verdict.message
    if verdict is record.verdict:
        why = diagnose(fleet.clusters[record.cluster], record, now).text
    return f"{record.cluster}: {fleet.title(record)} is {verdict.status}: {why} ({verdict.rule})"
