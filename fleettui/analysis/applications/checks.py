"""How a profile's own `validateHealths` stand on one cluster."""

from collections.abc import Iterator

from msgspec import Struct

from fleettui.integrations.sveltos.profiles import Profile
from fleettui.model.health_checks import HealthCheck, health_checks
from fleettui.model.objects import text_at
from fleettui.model.text import counted
from fleettui.model.verdict import PASSING, RANK, Status
from fleettui.store.cluster import Cluster
from fleettui.store.fleet import Fleet
from fleettui.store.records import Record


class CheckState(Struct, frozen=True):
    name: str
    status: Status | None  # None if it is not evaluated
    message: str
    blind: bool = False  # its objects cannot be read
    culprit: Record | None = None
    empty: bool = False  # it fails for want of any object

    @property
    def fails(self) -> bool:
        return self.status is not None and self.status not in PASSING


def check_states(fleet: Fleet, profile: Profile, cluster: Cluster) -> Iterator[CheckState]:
    """As in Sveltos, a check covers every object that it selects, whoever deployed it."""
    for check in health_checks(profile.name, profile.spec):
        if check.not_evaluated:
            yield _skipped(check, check.not_evaluated)
        elif refusal := profile.refused_checks.get(check.rule_name):
            yield CheckState(check.name, Status.DEGRADED, refusal)
        else:
            yield _unseen(check, cluster) or _judged(fleet, check, cluster)


def _skipped(check: HealthCheck, why: str) -> CheckState:
    return CheckState(check.name, None, f"not evaluated: {why}")


def _unseen(check: HealthCheck, cluster: Cluster) -> CheckState | None:
    kind, coverage = check.kind.group_kind, cluster.coverage
    watches = [watch for key, watch in coverage.watches.items() if key.kind.group_kind == kind]
    undiscovered = any(gap.kind == (kind.group, "") for gap in coverage.other_gaps)
    unlisted = any(watch.problem or watch.awaited for watch in watches) if watches else undiscovered
    if unlisted or not cluster.connection.up:
        return CheckState(check.name, Status.UNKNOWN, f"{kind.kind} cannot be read", blind=True)
    return None if watches else _skipped(check, f"{kind} is not served, or not in scope")


def _judged(fleet: Fleet, check: HealthCheck, cluster: Cluster) -> CheckState:
    kind, rule = check.kind.group_kind, check.rule_name
    results = [
        (record, result)
        for record in cluster.records_of(kind)
        for result in record.results
        if result.rule == rule
    ]
    namespace = text_at(check.entry, "namespace")
    kind_store = cluster.kind_stores.get(kind)
    if not (
        results or (kind_store and cluster.provenance.takes_all_in(namespace, kind_store.aliases))
    ):
        return _skipped(check, f"no {kind.kind} in scope matches")
    if not results:
        return CheckState(check.name, Status.DEGRADED, f"no {kind.kind} matches", empty=True)
    record, result = min(results, key=lambda pair: RANK[pair[1].status])
    if result.status in PASSING:
        return CheckState(
            check.name, Status.HEALTHY, f"passes on {counted(len(results), 'object')}"
        )
    message = f"{fleet.title(record)}: {result.message}"
    return CheckState(check.name, result.status, message, culprit=record)
