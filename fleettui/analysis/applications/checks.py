"""The results of an application's own health checks in one cluster."""

from collections.abc import Iterator

from fleettui.analysis.view import ClusterView
from fleettui.model.health_checks import HealthCheck
from fleettui.model.objects import GroupKind, text_at
from fleettui.model.text import counted
from fleettui.model.verdict import PASSING, RANK, Status
from fleettui.store import indexes
from fleettui.store.applications import ApplicationGroup, CheckState


def check_states(view: ClusterView, group: ApplicationGroup) -> Iterator[CheckState]:
    """Each check's state. A check covers every object that it selects, whoever deployed it."""
    for check in group.checks:
        if check.not_evaluated:
            yield _skipped(check, check.not_evaluated)
        elif refusal := group.refused_checks.get(check.rule_name):
            yield CheckState(check.name, Status.DEGRADED, refusal)
        else:
            yield _unseen(view, check) or _judged(view, check)


def _skipped(check: HealthCheck, why: str) -> CheckState:
    return CheckState(check.name, None, f"not evaluated: {why}")


def _served_kind(view: ClusterView, check: HealthCheck) -> GroupKind:
    """The check's kind, as the cluster spells it."""
    written = check.kind
    watched = (kind for kind, _ in view.coverage.stored_watches)
    return next(filter(written.names, watched), written.group_kind)


def _unseen(view: ClusterView, check: HealthCheck) -> CheckState | None:
    kind, coverage = _served_kind(view, check), view.coverage
    watches = [watch for each, watch in coverage.stored_watches if each == kind]
    undiscovered = kind.group in coverage.undiscovered_groups
    unlisted = any(each.problem or each.awaited for each in watches) if watches else undiscovered
    if unlisted or not coverage.state.up:
        return CheckState(check.name, Status.UNKNOWN, f"{kind.kind} cannot be read", blind=True)
    return None if watches else _skipped(check, f"{kind} is not served, or not in scope")


def _judged(view: ClusterView, check: HealthCheck) -> CheckState:
    kind, rule = _served_kind(view, check), check.rule_name
    results = [
        (record, result)
        for record in view.indexed(indexes.by_application_check(rule))
        for result in record.results
        if result.rule == rule
    ]
    if not results:
        namespace = text_at(check.entry, "namespace")
        if not view.provenance.takes_all_in(namespace, view.aliases(kind)):
            return _skipped(check, f"no {kind.kind} in scope matches")
        return CheckState(check.name, Status.DEGRADED, f"no {kind.kind} matches", empty=True)
    record, result = min(results, key=lambda pair: (RANK[pair[1].status], pair[0].key))
    if result.status in PASSING:
        passes = f"passes on {counted(len(results), 'object')}"
        return CheckState(check.name, Status.HEALTHY, passes)
    message = f"{view.title(record.key)}: {result.message}"
    return CheckState(check.name, result.status, message, culprit=record)
