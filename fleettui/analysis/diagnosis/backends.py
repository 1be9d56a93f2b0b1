"""Whether a request that is sent to a Service's port can reach a pod."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from fleettui.analysis.diagnosis.base import RULE
from fleettui.analysis.diagnosis.links import (
    endpoint_slices,
    idle_workloads_selected,
    is_at_rest,
    scaled_to_zero,
    selector_of,
)
from fleettui.analysis.diagnosis.services import service_verdict
from fleettui.analysis.diagnosis.teardown import teardown_verdict
from fleettui.analysis.diagnosis.wiring import services_in
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.backends import Backend
from fleettui.model.objects import text_at, value_at
from fleettui.model.ports import ServicePort
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.facts import ServiceFacts, WorkloadFacts
from fleettui.store.records import Record


class Fault(NamedTuple):
    """Why a backend takes no request."""

    reason: Reason
    text: str  # follows the Service's name
    ports: tuple[ServicePort, ...] = ()  # those that it has, if it lacks the one asked for


def fault_of(view: ClusterView, sender: Record, backend: Backend) -> Fault | None:
    """None if the backend serves, is on its way, or cannot be seen."""
    fault = view.memo(_fault, backend.namespace, backend.service, backend.port)
    if fault and fault.reason is Reason.BACKEND_MISSING:
        beside = sender.namespace == backend.namespace and sender.created is not None
        return fault if view.memo(_sees_services, backend.namespace, beside) else None
    return fault


def _fault(view: ClusterView, namespace: str, name: str, port: int | str) -> Fault | None:
    service = view.find(kinds.SERVICE, namespace, name)
    if service is None:
        return Fault(Reason.BACKEND_MISSING, "does not exist")
    if not isinstance(facts := service.facts, ServiceFacts):
        # It stands for one that an application lists, and that is the cause.
        return Fault(Reason.NO_ENDPOINTS, "does not exist")
    if text_at(service.open(), "spec", "type") == "ExternalName":
        return None
    if port and facts.ports and all(port not in (each.name, each.port) for each in facts.ports):
        has = ", ".join(f"{p.port} ({p.name})" if p.name else str(p.port) for p in facts.ports)
        return Fault(Reason.BACKEND_PORT_MISSING, f"has no port {port}, only {has}", facts.ports)
    verdict = view.memo(_backend_verdict, service) if service.own and not service.deleting else None
    leaving = verdict and view.memo(teardown_verdict, namespace)
    if leaving or (verdict and verdict.status is Status.DEGRADED):
        return Fault(Reason.NO_ENDPOINTS, "has no ready endpoints")
    if verdict and verdict.status is Status.SUSPENDED and scaled_to_zero(view, service):
        return Fault(Reason.SCALED_TO_ZERO, "has no pods, as its workload is scaled to zero")
    return None


def _backend_verdict(view: ClusterView, service: Record) -> Verdict | None:
    """The verdict on a Service that has no ready pod. Dumps often lack its EndpointSlices."""
    if endpoint_slices(view, service):
        return view.memo(service_verdict, service)
    selector = selector_of(service) if view.from_files else None
    idle = idle_workloads_selected(view, service) if selector is not None else []
    if not idle or selector is None or value_at(service.open(), "spec", "publishNotReadyAddresses"):
        return None
    if any(map(selector.matches, view.memo(_labels_of_serving).get(service.namespace, ()))):
        return None
    if all(map(is_at_rest, idle)):
        return Verdict(Status.SUSPENDED, "its workload runs no pods now", RULE)
    failing = any(workload.was(Status.DEGRADED) for workload in idle)
    verdict = Verdict(Status.DEGRADED, "no ready pods", RULE, reason=Reason.NO_ENDPOINTS)
    return verdict if failing else None


def _labels_of_serving(view: ClusterView) -> dict[str, list[Mapping[str, str]]]:
    """By namespace, the labels of the pods that are ready, or that a workload counts as ready."""
    found = defaultdict(list)
    for kind in (kinds.POD, *sorted(kinds.REPLICATED)):
        for each in map(view.track, view.records_of(kind)):
            ready, total = each.ready or (0, 0)
            if isinstance(each.facts, WorkloadFacts) and ready:
                found[each.namespace].append(each.facts.pod_labels)
            elif kind == kinds.POD and 0 < ready == total:
                found[each.namespace].append(each.labels)
    return found


def _sees_services(view: ClusterView, namespace: str, beside_sender: bool) -> bool:
    """Whether a Service that is not in the store does not exist."""
    if view.fleet.by_label or not view.coverage.is_complete(kinds.SERVICE, namespace):
        return False
    if not view.from_files or beside_sender or view.memo(services_in, namespace):
        return True
    # Files may hold only one namespace, which says nothing about another.
    return view.memo(_holds_several_namespaces)


def _holds_several_namespaces(view: ClusterView) -> bool:
    return len({service.namespace for service in view.records_of(kinds.SERVICE)}) > 1


def needed_service(
    view: ClusterView, backend: Backend, fault: Fault, user: str = ""
) -> list[tuple[Record, Verdict]]:
    """The verdict on a Service without pods, where it has one only because something needs it."""
    service = view.find(kinds.SERVICE, backend.namespace, backend.service)
    if service and fault.reason is Reason.NO_ENDPOINTS and not endpoint_slices(view, service):
        verdict = view.memo(_backend_verdict, service) if service.body else None
        return [(service, verdict)] if verdict else []
    at_zero = service and fault.reason is Reason.SCALED_TO_ZERO
    if not (service and at_zero and (workloads := scaled_to_zero(view, service))):
        return []
    text = f"{workloads[0].kind.kind} {workloads[0].name} is scaled to zero"
    text = f"{text}, but {user} still routes to it" if user else text
    return [(service, Verdict(Status.DEGRADED, text, RULE, reason=Reason.SCALED_TO_ZERO))]
