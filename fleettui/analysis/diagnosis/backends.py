"""Whether a request that is sent to a Service's port can reach a pod."""

from typing import NamedTuple

from fleettui.analysis.diagnosis.base import RULE
from fleettui.analysis.diagnosis.links import endpoint_slices, scaled_to_zero
from fleettui.analysis.diagnosis.services import service_verdict
from fleettui.analysis.diagnosis.wiring import services_in
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.backends import Backend
from fleettui.model.objects import text_at
from fleettui.model.ports import ServicePort
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.facts import ServiceFacts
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
    judged = service.own and not service.deleting and endpoint_slices(view, service)
    verdict = view.memo(service_verdict, service) if judged else None
    if verdict and verdict.status is Status.DEGRADED:
        return Fault(Reason.NO_ENDPOINTS, "has no ready endpoints")
    if verdict and verdict.status is Status.SUSPENDED and scaled_to_zero(view, service):
        return Fault(Reason.SCALED_TO_ZERO, "has no pods, as its workload is scaled to zero")
    return None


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


def needed_at_zero(
    view: ClusterView, backend: Backend, user: str = ""
) -> list[tuple[Record, Verdict]]:
    """The verdict on a Service whose workload is scaled to zero, though something sends to it."""
    service = view.find(kinds.SERVICE, backend.namespace, backend.service)
    if not (service and (workloads := scaled_to_zero(view, service))):
        return []
    text = f"{workloads[0].kind.kind} {workloads[0].name} is scaled to zero"
    text = f"{text}, but {user} still routes to it" if user else text
    return [(service, Verdict(Status.DEGRADED, text, RULE, reason=Reason.SCALED_TO_ZERO))]
