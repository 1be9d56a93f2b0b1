"""Verdicts on Services and workloads that look well, but whose ports or addresses lead nowhere.

These concern healthy objects, so there is one query for each namespace and not one for each object.
"""

from fleettui.analysis.diagnosis.base import RULE, SETTLING_SECONDS, Explainer
from fleettui.analysis.diagnosis.service_addresses import address_fault, dead_addresses
from fleettui.analysis.diagnosis.service_ports import port_fault, services_in_doubt
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import Object
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record


def miswired(view: ClusterView, namespace: str) -> list[tuple[Record, Verdict]]:
    if view.from_report:
        return []
    names = view.memo(services_in_doubt, namespace)
    verdicts = [view.memo(_service_verdict, namespace, name) for name in names]
    verdicts += (view.memo(_verdict, each) for each in view.memo(dead_addresses, namespace))
    return [each for each in verdicts if each]


def _service_verdict(view: ClusterView, namespace: str, name: str) -> tuple[Record, Verdict] | None:
    service = view.find(kinds.SERVICE, namespace, name)
    return _verdict(view, service) if service else None


def _verdict(view: ClusterView, record: Record) -> tuple[Record, Verdict] | None:
    if not record.own or record.own.status is not Status.HEALTHY or record.deleting:
        return None
    if record.ready and not record.ready[1]:
        return None  # scaled to zero, so it calls nothing
    cause = _fault(view, record)
    if cause is None or not view.has_passed((record.created or 0) + SETTLING_SECONDS):
        return None
    return record, Verdict(Status.DEGRADED, cause.text, RULE, reason=cause.reason)


def _fault(view: ClusterView, record: Record) -> Cause | None:
    return view.memo(port_fault if record.group_kind == kinds.SERVICE else address_fault, record)


def explain_miswiring(view: ClusterView, record: Record, obj: Object) -> Cause | None:
    if not (record.derived and record.derived.reason):
        return None
    cause = _fault(view, record)
    return cause if cause and cause.reason == record.derived.reason else None


MISWIRING = Explainer(kinds=kinds.WIRED, run=explain_miswiring)
