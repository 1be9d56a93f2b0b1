"""Workloads whose env holds the address of a Service, or of a port, that does not exist.

Many programs are given addresses that they never call, so absence alone is no fault. It takes
a Service or a workload that was plainly meant.
"""

from collections.abc import Mapping
from typing import NamedTuple

from fleettui.analysis.diagnosis.base import evidence
from fleettui.analysis.diagnosis.quotas import spent_quota
from fleettui.analysis.diagnosis.wiring import (
    MOST_COMPARED,
    services_in,
    workloads_in,
    workloads_named,
)
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.addresses import Address
from fleettui.model.cause import Cause
from fleettui.model.reasons import Reason
from fleettui.model.spelling import is_misspelling, squashed
from fleettui.store.facts import ServiceFacts
from fleettui.store.records import Record

_COUNTS_OF_SERVICES = (("services", 0), ("count/services", 0))


class DeadAddress(NamedTuple):
    """An address that leads nowhere, with what was meant."""

    address: Address
    ports: tuple[int, ...] = ()  # of the Service, if it exists
    similar: str = ""  # else the Service that was meant; with neither, a workload has the name


def dead_addresses(view: ClusterView, namespace: str) -> dict[Record, list[DeadAddress]]:
    found = {}
    for workload, facts in workloads_in(view, namespace).items():
        # Its own name is one that it tells others, and does not call.
        called = (address for address in facts.addresses if address.service != workload.name)
        each = (_dead(view, address, address.namespace or namespace) for address in called)
        if dead := [address for address in each if address]:
            found[workload] = dead
    return found


def _dead(view: ClusterView, address: Address, namespace: str) -> DeadAddress | None:
    services = view.memo(services_in, namespace)
    if service := services.get(address.service):
        ports = tuple(dict.fromkeys(each.port for each in service.ports))
        wrong = service.proxied and ports and address.port and address.port not in ports
        return DeadAddress(address, ports) if wrong else None
    if not view.memo(_sees_all_services, namespace):
        return None
    # Without a port, the name may be one that a mesh resolves.
    if address.port and address.service in view.memo(_workloads_with_ports, namespace):
        return DeadAddress(address)
    similar = _similar(address, services) if len(services) <= MOST_COMPARED else ""
    return DeadAddress(address, similar=similar) if similar else None


def _sees_all_services(view: ClusterView, namespace: str) -> bool:
    # A label selector may leave out the very Service, and so may a manifest of one application.
    return not view.fleet.by_label and all(
        view.coverage.is_complete(kind, namespace) for kind in (kinds.SERVICE, kinds.ENDPOINT_SLICE)
    )


def _workloads_with_ports(view: ClusterView, namespace: str) -> set[str]:
    return {each.name for each, facts in workloads_in(view, namespace).items() if facts.ports}


def _similar(address: Address, services: Mapping[str, ServiceFacts]) -> str:
    topic, host = squashed(address.topic), squashed(address.service)
    for name, service in sorted(services.items()):
        if address.port and all(each.port != address.port for each in service.ports):
            continue
        # CART_ADDR, say, was meant for the Service cart.
        plain = squashed(name)
        named_after = topic in (plain, f"{plain}service") and (address.port or plain in host)
        if named_after or is_misspelling(name, host):
            return name
    return ""


def address_fault(view: ClusterView, workload: Record) -> Cause | None:
    for dead in view.memo(_dead_addresses_of, workload):
        if cause := _cause(view, workload, dead):
            return cause
    return None


def _dead_addresses_of(view: ClusterView, workload: Record) -> list[DeadAddress]:
    return view.memo(dead_addresses, workload.namespace).get(workload, [])


def _cause(view: ClusterView, workload: Record, dead: DeadAddress) -> Cause | None:
    address, namespace = dead.address, dead.address.namespace or workload.namespace
    variable, name = address.variable, address.service
    setting = f"env {variable} of {workload.name} points to {address}"
    if dead.ports:
        ports = ", ".join(map(str, dead.ports))
        text = f"env {variable} has the wrong port {address.port}: Service {name} has {ports}"
        seen = f"Service {namespace}/{name} has only port {ports}"
    elif dead.similar:
        text = f"env {variable} names no Service: {name}, likely for {dead.similar}"
        seen = f"there is no Service {namespace}/{name}, but there is {dead.similar}"
    elif not view.memo(_is_running, namespace, name):
        return None
    else:
        text = f"env {variable} names no Service: {name} runs, but its Service is missing"
        seen = f"a workload {namespace}/{name} runs, and no Service has its name"
        if spent := view.memo(spent_quota, namespace, _COUNTS_OF_SERVICES):
            quota, usage = spent
            return Cause(
                Reason.SERVICE_QUOTA_FULL,
                f"quota {quota.name} likely refused Service {name}: {usage}",
                (workload.key,),
                evidence=evidence(("condition", str(usage)), ("spec", setting), ("spec", seen)),
                culprit=quota,
            )
    return Cause(
        Reason.SERVICE_ADDRESS_WRONG,
        text,
        (workload.key,),
        qualifier=variable,
        evidence=evidence(("spec", setting), ("spec", seen)),
    )


def _is_running(view: ClusterView, namespace: str, name: str) -> bool:
    workloads = workloads_named(view, namespace, name)
    return any(each.ready and each.ready[1] and not each.deleting for each in workloads)
