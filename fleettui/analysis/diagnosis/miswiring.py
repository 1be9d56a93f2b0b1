"""Services and workloads that look well, but whose ports or addresses lead nowhere.

These concern healthy objects, so there is one query for each namespace and not one for each object.
Only a named port that no pod has is certain to fail. The rest is suspected, and so is a risk.
"""

from fleettui.analysis.diagnosis.base import RULE, SETTLING_SECONDS, Explainer
from fleettui.analysis.diagnosis.service_addresses import address_fault, dead_addresses
from fleettui.analysis.diagnosis.service_ports import port_fault, services_in_doubt
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import Object
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record

_CERTAIN = Reason.SERVICE_PORT_MISSING


def miswired(view: ClusterView, namespace: str) -> list[tuple[Record, Verdict]]:
    return [
        (record, Verdict(Status.DEGRADED, cause.text, RULE, reason=cause.reason))
        for record, cause in view.memo(_faults, namespace)
        if cause.reason == _CERTAIN
    ]


def suspicions(view: ClusterView, namespace: str) -> list[tuple[Record, Cause]]:
    return [each for each in view.memo(_faults, namespace) if each[1].reason != _CERTAIN]


def _faults(view: ClusterView, namespace: str) -> list[tuple[Record, Cause]]:
    if view.from_report:
        return []
    names = view.memo(services_in_doubt, namespace)
    found = [view.memo(_service_fault, namespace, name) for name in names]
    found += (view.memo(_settled_fault, each) for each in view.memo(dead_addresses, namespace))
    return [each for each in found if each]


def _service_fault(view: ClusterView, namespace: str, name: str) -> tuple[Record, Cause] | None:
    service = view.find(kinds.SERVICE, namespace, name)
    return _settled_fault(view, service) if service else None


def _settled_fault(view: ClusterView, record: Record) -> tuple[Record, Cause] | None:
    if not record.own or record.own.status is not Status.HEALTHY or record.deleting:
        return None
    if record.ready and not record.ready[1]:
        return None  # scaled to zero, so it calls nothing
    cause = view.memo(port_fault if record.group_kind == kinds.SERVICE else address_fault, record)
    if cause is None or not view.has_passed((record.created or 0) + SETTLING_SECONDS):
        return None
    return record, cause


def explain_missing_port(view: ClusterView, service: Record, obj: Object) -> Cause | None:
    if not (service.derived and service.derived.reason == _CERTAIN):
        return None
    cause = view.memo(port_fault, service)
    return cause if cause and cause.reason == _CERTAIN else None


MISWIRING = Explainer(kinds={kinds.SERVICE}, run=explain_missing_port)
