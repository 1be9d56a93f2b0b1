"""Ingresses and routes that lead nowhere."""

from collections.abc import Sequence

from fleettui.analysis.diagnosis.backends import Fault, fault_of, needed_service
from fleettui.analysis.diagnosis.base import (
    RULE,
    SETTLING_SECONDS,
    Check,
    Explainer,
    Risk,
    Stage,
    Verdicts,
    evidence,
)
from fleettui.analysis.diagnosis.scale_to_zero import sleeps_on_purpose
from fleettui.analysis.diagnosis.teardown import teardown_verdict
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.backends import Backend, route_backends
from fleettui.model.cause import Cause
from fleettui.model.objects import Object, text_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record

_ABSENCES = (Reason.BACKEND_MISSING, Reason.BACKEND_PORT_MISSING)
# These controllers also take a Service's targetPort for its port.
_LENIENT = ("nginx", "haproxy")

Dead = tuple[Backend, Fault]


def _backends(_: ClusterView, route: Record) -> list[Backend]:
    return route_backends(route.open())


def _faults(view: ClusterView, route: Record) -> list[Dead]:
    """The route's own mistakes first."""
    found = ((each, fault_of(view, route, each)) for each in view.memo(_backends, route))
    faults = [(backend, fault) for backend, fault in found if fault]
    return sorted(faults, key=lambda dead: dead[1].reason not in _ABSENCES)


def _dead_backends(view: ClusterView, route: Record) -> list[Dead]:
    return [
        (backend, fault)
        for backend, fault in view.memo(_faults, route)
        if not _may_work(view, route, backend, fault)
    ]


def _may_work(view: ClusterView, route: Record, backend: Backend, fault: Fault) -> bool:
    if fault.reason is Reason.SCALED_TO_ZERO:
        return view.memo(sleeps_on_purpose, backend.namespace, backend.service)
    if route.group_kind != kinds.INGRESS or all(p.target != backend.port for p in fault.ports):
        return False
    known = view.find(kinds.INGRESS_CLASS, "", text_at(route.open(), "spec", "ingressClassName"))
    controller = text_at(known.open(), "spec", "controller") if known else ""
    return not controller or any(name in controller for name in _LENIENT)


def routes_nothing(view: ClusterView, route: Record) -> bool:
    """Whether a route has no Gateway, or every backend of it is dead."""
    if route.derived and route.derived.reason == Reason.GATEWAY_MISSING:
        return True
    return 0 < len(view.memo(_dead_backends, route)) == len(view.memo(_backends, route))


def judge_route(view: ClusterView, route: Record) -> Verdicts:
    dead = view.memo(_dead_backends, route)
    if not (dead and route.own):
        return
    if view.memo(teardown_verdict, route.namespace):
        return
    text, failed = _text(route, *dead[0]), route.own.status is Status.DEGRADED
    if not (failed or view.has_passed((route.created or 0) + SETTLING_SECONDS)):
        yield route, Verdict(Status.PROGRESSING, text, RULE, route.created)
        return
    reason = dead[0][1].reason if dead[0][1].reason in _ABSENCES else Reason.NO_ENDPOINTS
    # A route that its controller refuses has a fault of its own, whatever its pods do.
    if reason in _ABSENCES or not _is_refused(route):
        since = route.own.since if failed else None
        yield route, Verdict(Status.DEGRADED, text, RULE, since, reason=reason)
    for backend, fault in dead:
        yield from needed_service(view, backend, fault, f"{route.kind.kind} {route.name}")


def _is_refused(route: Record) -> bool:
    return any(result.is_base and result.status is Status.DEGRADED for result in route.results)


def _text(route: Record, backend: Backend, fault: Fault) -> str:
    where = "" if backend.namespace == route.namespace else f"{backend.namespace}/"
    return f"backend Service {where}{backend.service} {fault.text}"


def _cause(route: Record, dead: Sequence[Dead], text: str) -> Cause:
    told = route.own.message if route.own and _is_refused(route) else ""
    sent = (f"{b.sender} goes to {b.service}:{b.port}, which {fault.text}" for b, fault in dead)
    return Cause(
        dead[0][1].reason,
        text,
        (route.key,),
        qualifier=dead[0][0].service,
        evidence=evidence(*(("spec", each) for each in sent), ("condition", told)),
    )


def explain_route(view: ClusterView, route: Record, obj: Object) -> Cause | None:
    if route.derived and route.derived.reason in _ABSENCES:
        dead = view.memo(_dead_backends, route)
        return _cause(route, dead, _text(route, *dead[0])) if dead else None
    return None


def names_target_port(view: ClusterView, ingress: Record) -> Cause | None:
    for backend, fault in view.memo(_faults, ingress):
        if fault.ports and _may_work(view, ingress, backend, fault):
            text = f"{_text(ingress, backend, fault)}; not every controller takes its targetPort"
            return _cause(ingress, [(backend, fault)], text)
    return None


def explain_absent_class(view: ClusterView, ingress: Record, obj: Object) -> Cause | None:
    """Some controllers need no IngressClass, so this only explains the lack of an address."""
    name = text_at(obj, "spec", "ingressClassName")
    if not (name and ingress.was(Status.PROGRESSING)) or ingress.derived:
        return None
    if view.find(kinds.INGRESS_CLASS, "", name) or view.fleet.by_label:
        return None
    if not view.coverage.is_complete(kinds.INGRESS_CLASS):
        return None
    others = ", ".join(each.name for each in view.records_of(kinds.INGRESS_CLASS)) or "none"
    return Cause(
        Reason.INGRESS_CLASS_MISSING,
        f"no address, likely because IngressClass {name} does not exist",
        (ingress.key,),
        evidence=evidence(("spec", f"ingressClassName is {name}, and the cluster has {others}")),
    )


DEAD_BACKEND = Check(
    kinds=kinds.ROUTES,
    applies=lambda route: route.own and not route.deleting,
    run=judge_route,
    stage=Stage.OTHER_VERDICTS,
    reads={kinds.SERVICE},
)
ABSENT_BACKEND = Explainer(kinds=kinds.ROUTES, run=explain_route)
ABSENT_CLASS = Explainer(
    kinds={kinds.INGRESS}, run=explain_absent_class, reads={kinds.INGRESS_CLASS}
)
TARGET_PORT = Risk(kinds={kinds.INGRESS}, run=names_target_port, reads={kinds.INGRESS_CLASS})
