"""One look at the fleet: what holds the gate, and what cannot be seen."""

from collections.abc import Collection
from dataclasses import dataclass, field

from fleettui.analysis.applications.absences import absences
from fleettui.analysis.applications.checks import check_states
from fleettui.analysis.applications.lookup import find_group, no_such_profile
from fleettui.analysis.applications.managed_resources import (
    hides_verdicts,
    records_of,
    unreadable,
    vanished,
)
from fleettui.analysis.gate.request import GateRequest, blocking_rules, management_blind_spots
from fleettui.analysis.integration import Integrations
from fleettui.analysis.view import ClusterView, FleetView
from fleettui.analysis.visibility import blind_spots, describe_loading, unserved
from fleettui.model import kinds
from fleettui.model.errors import InputError
from fleettui.model.objects import text_at
from fleettui.model.verdict import PASSING, RANK, Status, Verdict, worst
from fleettui.store.applications import Application, ApplicationGroup
from fleettui.store.fleet import Fleet
from fleettui.store.records import Record


@dataclass(slots=True)
class Decision:
    """What one look has found."""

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
    """The names of the GlobalHealthValidations."""

    names: Collection[str]
    refused: Collection[str]  # they exist in the management cluster, but do not load


def decide(
    fleet: Fleet, request: GateRequest, rules: GlobalRules, integrations: Integrations, now: float
) -> Decision:
    decision = Decision(loading=_awaited(fleet))
    if decision.loading:
        return decision
    group = find_group(fleet.application_groups, request.profile) if request.profile else None
    decision.blind = management_blind_spots(fleet, request, group, integrations)
    if request.profile and group is None and not decision.blind:
        if not fleet.management and len(fleet.clusters) > 1:
            raise InputError("--profile needs the management cluster: pass --management CONTEXT")
        absence = no_such_profile(fleet, integrations, request.profile)
        decision.blind.append(f"nothing matched: {absence}")
    if decision.blind:
        return decision

    known = {*rules.names, *rules.refused}
    blocking = decision.rules = blocking_rules(known, request, group, integrations)
    decision.blind += [f"rule {name} does not load" for name in rules.refused if name in blocking]
    advisory, view = known - blocking, FleetView.untracked(fleet, now)
    if group:
        records = _of_group(view, group, advisory, decision)
    else:
        records = _of_fleet(fleet, view, advisory, decision)
    decision.matched = len(records)
    if fleet.managed_only and not group:
        # An application that has failed to deploy has no object to show for it.
        groups = fleet.application_groups.values()
        records += [app.record for g in groups for app in g.applications.values() if app.record]
    _weigh(fleet, records, advisory, decision)
    decision.blind = list(dict.fromkeys(decision.blind))
    return decision


def _awaited(fleet: Fleet) -> list[str]:
    """What is loading, if neither the clusters nor the rules are known until it is read."""
    candidates = [fleet.management] if fleet.management else fleet.clusters.values()
    if all(cluster.coverage.loading for cluster in candidates):
        return [describe_loading(cluster) for cluster in candidates]
    return []


def _of_fleet(
    fleet: Fleet, view: FleetView, advisory: Collection[str], decision: Decision
) -> list[Record]:
    for cluster in fleet.clusters.values():
        if cluster.coverage.loading:
            decision.loading.append(describe_loading(cluster))
            continue
        provenance = cluster.provenance
        gaps = (
            gap
            for gap in cluster.coverage.gaps
            if hides_verdicts(gap, provenance, advisory)
            or (gap.kind in provenance.kinds and not gap.rules)
        )
        decision.blind += blind_spots(cluster, gaps)
        decision.blind += unserved(cluster, {kind for kind, _, _ in provenance.expected})
        for absence in absences(view.of(cluster)):
            # A release may hold only kinds that are not watched, and must not bar every gate.
            doubts = decision.blind if fleet.managed_only else decision.notes
            reasons = doubts if absence.status is Status.UNKNOWN else decision.holding
            reasons.append(f"{cluster.name}: {absence.application}: {absence.text}")
    for group in fleet.application_groups.values():
        if group.applications:
            decision.blind += [f"check {name} does not load" for name in group.refused_checks]
        flawed = (app for app in group.applications.values() if app.flaw)
        decision.blind += [f"{app.member}: {group.name}: {app.flaw}" for app in flawed]
    return [
        record
        for cluster in fleet.clusters.values()
        for record in cluster.records()
        if record.in_scope and (record.deployed_by or (record.verdict and not fleet.managed_only))
    ]


def _of_group(
    fleet: FleetView, group: ApplicationGroup, advisory: Collection[str], decision: Decision
) -> list[Record]:
    if any(app.releases for app in group.applications.values()):
        decision.notes.append(group.terms.release_caveat)
    if group.paused and not group.applications:
        decision.holding.append(f"{group.name} is {group.paused}")
    elif not group.applications:
        decision.blind.append(f"nothing matched: {group.name} matches no cluster")
    records: dict[Record, None] = {}
    for app in group.applications.values():
        view = fleet.member(app.member)
        if view and view.coverage.loading:
            decision.loading.append(describe_loading(view))
            continue
        found = records_of(fleet, app)
        records |= dict.fromkeys(found)
        _note_application(fleet, app, found, advisory, decision)
        if view and view.connection.up:
            _note_checks(view, group, decision)
    return list(records)


def _note_application(
    fleet: FleetView,
    app: Application,
    found: list[Record],
    advisory: Collection[str],
    decision: Decision,
) -> None:
    where = fleet.membership.members.get(app.member, str(app.member))
    gone = list(vanished(fleet, app, found).values())
    if app.done and not (found or gone):
        gone = [f"no object of {app.name} is in scope"]
    unmatched = [f"{where}: nothing matched: {what}" for what in gone]
    decision.blind += unreadable(fleet, app, advisory) or unmatched
    decision.notes += [f"{where}: {caveat}" for caveat in app.caveats]
    if not app.done:
        state = f"{where}: {app.name} is {app.state}, not {app.terms.done}"
        waits = [f"waits on {name}" for name in app.waits_on]
        decision.holding.append(": ".join([state, *waits, *app.failures]))


def _note_checks(view: ClusterView, group: ApplicationGroup, decision: Decision) -> None:
    for check in check_states(view, group):
        line = f"{view.name}: check {check.name}: {check.message}"
        if check.status is None:
            decision.advice.append(line)
        elif check.blind:
            decision.blind.append(line)
        elif check.fails:
            decision.holding.append(line)


def _weigh(
    fleet: Fleet, records: list[Record], advisory: Collection[str], decision: Decision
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
            blocking = [r for r in failing if r.rule not in advisory]
            unseen = [r for r in blocking if r.failed and r.provisional]
            decision.blind += [f"{record.cluster}: {r.message}" for r in unseen]
            verdict = _blocking_verdict(record, [r for r in blocking if r not in unseen])
            if verdict and not _is_scheduled_run(record, [verdict, *blocking]):
                held[record] = verdict
    for record in sorted(held, key=lambda record: (RANK[held[record].status], record.key)):
        # A workload's line already gives the cause that its pods would repeat.
        owners = fleet.clusters[record.cluster].relations.owners(record)
        if not any(owner in held and held[owner].status is held[record].status for owner in owners):
            decision.holding.append(_describe(fleet, record, held[record]))


def _blocking_verdict(record: Record, failing: list[Verdict]) -> Verdict | None:
    if record.derived and record.derived.status not in PASSING:
        return record.derived
    if record.status in PASSING or not failing:
        return None
    # The record's own verdict may have turned Degraded with time.
    if record.own and record.own.rule in {result.rule for result in failing}:
        return record.own
    return worst(failing)


def _is_scheduled_run(record: Record, verdicts: list[Verdict]) -> bool:
    """Whether it is a CronJob's run that is going well, at whichever attempt.

    No deployment waits for that, and the CronJob fails if it hangs.
    """
    if not (record.owner and record.owner.kind == kinds.CRON_JOB):
        return False
    running = all(each.open_ended and each.is_base for each in verdicts)
    by_hand = text_at(record.open(), "metadata", "annotations", "cronjob.kubernetes.io/instantiate")
    return running and not by_hand


def _describe(fleet: Fleet, record: Record, verdict: Verdict) -> str:
    cause = fleet.cause_of(record) if verdict is record.verdict else None
    why = cause.text + cause.ending if cause else verdict.message
    return f"{record.cluster}: {fleet.title(record)} is {verdict.status}: {why} ({verdict.rule})"
