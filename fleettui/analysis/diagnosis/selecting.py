"""Verdicts on Services and disruption budgets, from the pods that they select."""

from collections.abc import Iterator

from fleettui.analysis.diagnosis.cause import RULE, SETTLING_SECONDS, Derived
from fleettui.analysis.diagnosis.links import (
    endpoint_pods,
    endpoint_slices,
    has_own_fault,
    is_at_rest,
    selector_of,
    workloads_selected,
)
from fleettui.model import kinds
from fleettui.model.objects import value_at
from fleettui.model.verdict import PASSING, Status, Verdict
from fleettui.store.cluster import Cluster
from fleettui.store.records import Record


def services_without_endpoints(cluster: Cluster) -> list[Record]:
    def find() -> list[Record]:
        found = []
        for service in cluster.records_of(kinds.SERVICE):
            # With no slice at all there is no evidence: the controller always keeps one.
            slices = endpoint_slices(cluster, service)
            if slices and not any(each.ready and each.ready[0] for each in slices):
                spec = service.open().get("spec")
                # Without a selector, an empty slice is often just a place to keep annotations.
                listed = any(each.ready and each.ready[1] for each in slices)
                expects_some = listed or value_at(spec, "selector")
                if (
                    expects_some
                    and value_at(spec, "type") != "ExternalName"
                    and not service.deleting
                ):
                    found.append(service)
        return found

    slices = cluster.kind_stores.get(kinds.ENDPOINT_SLICE)
    if not (slices and slices.listed and slices.fresh_in):
        return []
    revisions = cluster.revisions(kinds.SERVICE, kinds.ENDPOINT_SLICE)
    return cluster.remember("services without endpoints", revisions, find)


def service_verdict(
    cluster: Cluster, service: Record, derived: Derived, now: float
) -> Verdict | None:
    slices = endpoint_slices(cluster, service)
    listed = any(each.ready and each.ready[1] for each in slices)
    pods = [pod for pod in endpoint_pods(cluster, service) if not pod.deleting] if listed else []
    behind = pods or workloads_selected(cluster, service)
    statuses = {found.status for each in behind if (found := derived.get(each) or each.own)}
    if behind and not pods and all(map(is_at_rest, behind)):
        return Verdict(Status.SUSPENDED, "no endpoints: its workload runs no pods now", RULE)
    new = now - (service.created or 0) < SETTLING_SECONDS and not statuses
    # Healthy pods without a ready endpoint are a moment ahead of the endpoints controller.
    if new or (statuses and statuses <= {Status.PROGRESSING, *PASSING}):
        return Verdict(Status.PROGRESSING, "no ready endpoints yet", RULE)
    selector = selector_of(service)
    unmatched = selector and not (behind or listed)
    detail = f": no pod matches {selector}" if unmatched else ""
    return Verdict(Status.DEGRADED, f"no ready endpoints{detail}", RULE)


def idle_budgets(cluster: Cluster, unhealthy: list[Record]) -> Iterator[tuple[Record, Verdict]]:
    for budget in unhealthy:
        if budget.group_kind != kinds.DISRUPTION_BUDGET or budget.deleting:
            continue
        failing = [result for result in budget.results if result.status is not Status.HEALTHY]
        short = len(failing) == 1 and failing[0].is_base and not has_own_fault(budget)
        if (
            short
            and (behind := workloads_selected(cluster, budget))
            and all(map(is_at_rest, behind))
        ):
            yield budget, Verdict(Status.SUSPENDED, "its workload runs no pods now", RULE)
