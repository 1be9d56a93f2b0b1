"""Verdicts on Services and disruption budgets, from the pods that they select."""

from fleettui.analysis.diagnosis.base import RULE, SETTLING_SECONDS, Check, Stage, Verdicts
from fleettui.analysis.diagnosis.links import (
    endpoint_pods,
    endpoint_slices,
    has_own_fault,
    idle_workloads_selected,
    is_at_rest,
    selector_of,
)
from fleettui.analysis.diagnosis.teardown import teardown_verdict
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.objects import value_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import PASSING, RANK, Status, Verdict
from fleettui.store.records import Record


def judge_service(view: ClusterView, empty_slice: Record) -> Verdicts:
    """Judges a slice's Service. The controller keeps a slice for each, so none is no evidence."""
    service = view.owner(empty_slice)
    if service and service.group_kind == kinds.SERVICE and service.own and not service.deleting:
        verdict = view.memo(service_verdict, service)
        if verdict and RANK[verdict.status] <= RANK[service.own.status]:
            yield service, verdict


def service_verdict(view: ClusterView, service: Record) -> Verdict | None:
    """The verdict on a Service without a ready endpoint."""
    counts = [each.ready for each in endpoint_slices(view, service) if each.ready]
    if any(ready for ready, _ in counts):
        return None
    spec, listed = service.open().get("spec"), any(total for _, total in counts)
    # Without a selector, an empty slice is often just a place to keep annotations.
    if not (listed or value_at(spec, "selector")) or value_at(spec, "type") == "ExternalName":
        return None
    if not view.coverage.is_complete(kinds.ENDPOINT_SLICE, service.namespace):
        return None
    if leaving := view.memo(teardown_verdict, service.namespace):
        return leaving
    pods = [pod for pod in endpoint_pods(view, service) if not pod.deleting] if listed else []
    behind = pods or idle_workloads_selected(view, service)
    statuses = {each.verdict.status for each in behind if each.verdict}
    if behind and not pods and all(map(is_at_rest, behind)):
        return Verdict(Status.SUSPENDED, "no endpoints: its workload runs no pods now", RULE)
    # Monitoring charts add these to find the control plane's pods, which a managed one hides.
    headless = value_at(spec, "clusterIP") == "None"
    if headless and service.namespace == "kube-system" and not (behind or listed):
        return Verdict(Status.SUSPENDED, "no endpoints: this cluster shows no such pods", RULE)
    new = not statuses and not view.has_passed((service.created or 0) + SETTLING_SECONDS)
    # Healthy pods without a ready endpoint are a moment ahead of the endpoints controller.
    if new or (statuses and statuses <= {Status.PROGRESSING, *PASSING}):
        return Verdict(Status.PROGRESSING, "no ready endpoints yet", RULE)
    selector = selector_of(service)
    detail = f": no pod matches {selector}" if selector and not (behind or listed) else ""
    return Verdict(Status.DEGRADED, f"no ready endpoints{detail}", RULE, reason=Reason.NO_ENDPOINTS)


def excuse_idle_budget(view: ClusterView, budget: Record) -> Verdicts:
    failing = [result for result in budget.results if result.status is not Status.HEALTHY]
    if len(failing) == 1 and failing[0].is_base and not has_own_fault(budget):
        behind = idle_workloads_selected(view, budget)
        if behind and all(map(is_at_rest, behind)):
            yield budget, Verdict(Status.SUSPENDED, "its workload runs no pods now", RULE)


NO_ENDPOINTS = Check(
    kinds={kinds.ENDPOINT_SLICE},
    applies=lambda each: each.ready and not each.ready[0],
    run=judge_service,
    stage=Stage.OTHER_VERDICTS,
)
IDLE_BUDGET = Check(
    kinds={kinds.DISRUPTION_BUDGET},
    applies=lambda budget: budget.unhealthy and not budget.deleting,
    run=excuse_idle_budget,
    stage=Stage.OTHER_VERDICTS,
)
