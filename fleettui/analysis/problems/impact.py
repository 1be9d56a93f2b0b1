"""What a problem affects, and how badly."""

from collections.abc import Sequence

from fleettui.analysis.diagnosis.explainers import fails_base_check
from fleettui.analysis.diagnosis.routes import routes_nothing
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.objects import ObjectKey
from fleettui.model.problem import Affected, Impact
from fleettui.model.reasons import UNBOUND_CLAIM_REASONS, Reason
from fleettui.model.verdict import PASSING, Status
from fleettui.store.records import Record

# These say nothing about whether the object serves.
_FIXED_IMPACTS: dict[str, Impact] = {
    Reason.RULE_FAILED: Impact.UNKNOWN,
    Reason.RULE_VIOLATED: Impact.IMPAIRED,
    Reason.AUTOSCALER_FAILING: Impact.AT_RISK,
    Reason.DISRUPTION_BUDGET_UNMET: Impact.AT_RISK,
    Reason.NODE_CHECK_INVALID: Impact.AT_RISK,
}
_SERVES_NOTHING = (Reason.NO_ENDPOINTS, Reason.SERVICE_PORT_MISSING, Reason.SCALED_TO_ZERO)


def affected_object(view: ClusterView, key: ObjectKey) -> Affected:
    """A top-level object, with how many of its pods are ready."""
    record = view.get(key)
    if record is None or record.group_kind in kinds.BATCH:
        return Affected(key)
    if not record.body:
        return Affected(key, down=record.group_kind in (*kinds.REPLICATED, kinds.SERVICE))
    if record.group_kind == kinds.SERVICE:
        verdict = record.verdict
        return Affected(key, down=verdict is not None and verdict.reason in _SERVES_NOTHING)
    if record.group_kind in kinds.ROUTES:
        return Affected(key, down=record.was(Status.DEGRADED) and routes_nothing(view, record))
    if record.group_kind in (kinds.API_SERVICE, *kinds.WEBHOOKS):
        return Affected(key, down=record.was(Status.DEGRADED) and fails_base_check(record))
    if (counts := _pod_counts(view, record)) is None:
        return Affected(key)
    ready, desired = counts
    return Affected(key, ready, desired, down=desired > 0 and ready == 0 and not record.deleting)


def _pod_counts(view: ClusterView, record: Record) -> tuple[int, int] | None:
    if view.from_report:
        return None
    if record.group_kind in kinds.REPLICATED:
        return record.ready
    below = [record] if record.group_kind == kinds.POD else view.children(record)
    pods = [each for each in below if each.group_kind == kinds.POD and not each.finished]
    return (sum(map(_serves, pods)), len(pods)) if pods else None


def _serves(pod: Record) -> bool:
    if pod.was(*PASSING):
        return True
    return bool(pod.ready and pod.ready[0] == pod.ready[1] > 0) and not pod.was(Status.UNKNOWN)


def impact_of(reason: str, status: Status, affected: Sequence[Affected]) -> Impact:
    if reason in _FIXED_IMPACTS:
        return _FIXED_IMPACTS[reason]
    if status is Status.UNKNOWN:
        return Impact.UNKNOWN
    if any(each.down for each in affected):
        return Impact.DOWN
    unused = all(each.key.group_kind == kinds.CLAIM for each in affected)
    return Impact.AT_RISK if reason in UNBOUND_CLAIM_REASONS and unused else Impact.IMPAIRED
