"""Services that forward to a port, or in a protocol, that their pods do not have.

A container may listen on ports that it does not declare, so an undeclared number proves nothing.
It takes a declared port that is plainly the one meant. A name, though, must be declared to work.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from fleettui.analysis.diagnosis.base import evidence
from fleettui.analysis.diagnosis.links import endpoint_slices
from fleettui.analysis.diagnosis.wiring import Templates, services_in, workloads_in
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import mappings_at, text_at, value_at
from fleettui.model.ports import (
    ContainerPort,
    ServicePort,
    container_ports,
    probed_ports,
    serving_containers,
)
from fleettui.model.reasons import Reason
from fleettui.store.facts import ServiceFacts
from fleettui.store.indexes import by_selector
from fleettui.store.records import Record

# Ports beside a program's work, which are often switched off or left undeclared.
_AUXILIARY = re.compile(r"metric|prom|monitor|telemetry|health|probe|admin|manage|debug|webhook")
_OVER_UDP = re.compile("udp|quic|http3|h3")
_OVER_TCP = re.compile(r"(?:https?|http2|grpc|tcp)(?:-|$)")
_NUMBER = re.compile(r"(?<![\w.])\d{2,5}(?!\w)")
_MOST_SAMPLES = 5


class _Listener(NamedTuple):
    """What a pod's spec tells about its ports."""

    declared: tuple[ContainerPort, ...]
    probed: set[int]
    mentioned: set[int]  # in its commands, env and annotations
    on_host: bool
    labels: dict[str, str]


def services_in_doubt(view: ClusterView, namespace: str) -> list[str]:
    """The Services with a port that no template of theirs declares. The others need no look."""
    templates, found = Templates(workloads_in(view, namespace)), []
    for name, service in services_in(view, namespace).items():
        behind = templates.selected_by(service.selector) if service.proxied else ()
        declared = [port for template in behind for port in template.ports]
        if behind and not all(any(d.serves(port) for d in declared) for port in service.ports):
            found.append(name)
    return sorted(found)


def port_fault(view: ClusterView, service: Record) -> Cause | None:
    """Goes by the pods and not their template, as a sidecar may have been injected."""
    facts = service.facts
    samples = (view.memo(_listener, service.namespace, n) for n in view.memo(_samples, service))
    pods = [pod for pod in samples if pod]
    if not (pods and isinstance(facts, ServiceFacts) and facts.proxied):
        return None
    siblings = view.memo(_ports_in_front, service.namespace, tuple(pods[0].labels.items()))
    for port in facts.ports:
        causes = [_fault(service, facts.ports, port, pod, siblings) for pod in pods]
        if all(causes):
            return causes[0]
    return None


def _samples(view: ClusterView, service: Record) -> list[str]:
    """The name of one ready pod of each controller behind a Service."""
    names = sorted(
        text_at(endpoint, "targetRef", "name")
        for endpoint_slice in endpoint_slices(view, service)
        for endpoint in mappings_at(endpoint_slice.open(), "endpoints")
        if value_at(endpoint, "conditions", "ready") is not False
    )
    return list({name.rpartition("-")[0]: name for name in names}.values())[:_MOST_SAMPLES]


def _listener(view: ClusterView, namespace: str, name: str) -> _Listener | None:
    if (pod := view.find(kinds.POD, namespace, name)) is None or not pod.body:
        return None
    obj = pod.open()
    spec = obj.get("spec")
    settings = [
        value_at(obj, "metadata", "annotations"),
        *(c.get(key) for c in serving_containers(spec) for key in ("command", "args")),
        # Not the addresses of other hosts, whose ports say nothing about this one's.
        *(
            value
            for container in serving_containers(spec)
            for entry in mappings_at(container, "env")
            if not re.search(r"[a-z](?<!localhost):\d", value := text_at(entry, "value"))
        ),
    ]
    mentioned = set(map(int, _NUMBER.findall(str(settings))))
    on_host = bool(value_at(spec, "hostNetwork"))
    return _Listener(
        container_ports(spec), probed_ports(spec), mentioned, on_host, dict(pod.labels)
    )


def _ports_in_front(
    view: ClusterView, namespace: str, labels: tuple[tuple[str, str], ...]
) -> set[ServicePort]:
    """The ports of every Service that selects pods with these labels."""
    having = dict(labels)
    fitting = (keys for keys in view.memo(_selector_keys, namespace) if keys <= having.keys())
    selectors = ({key: having[key] for key in keys} for keys in fitting)
    found = (s.facts for each in selectors for s in view.indexed(by_selector(namespace, each)))
    return {port for facts in found if isinstance(facts, ServiceFacts) for port in facts.ports}


def _selector_keys(view: ClusterView, namespace: str) -> set[frozenset[str]]:
    """The sets of label keys that selectors use. There are few, and they seldom change."""
    return {frozenset(each.selector) for each in view.memo(services_in, namespace).values()}


def _fault(
    service: Record,
    ports: Sequence[ServicePort],
    port: ServicePort,
    pod: _Listener,
    siblings: Collection[ServicePort],
) -> Cause | None:
    if any(each.serves(port) for each in pod.declared):
        return None
    declared = ", ".join(map(str, dict.fromkeys(pod.declared))) or "none"
    other = next((each for each in pod.declared if each.is_target_of(port)), None)
    named = isinstance(port.target, str)
    all_named = all(isinstance(each.target, str) for each in ports)
    serves_nothing = all_named and not any(d.serves(p) for d in pod.declared for p in ports)
    if serves_nothing and not _is_auxiliary(service, port):
        reason = Reason.SERVICE_PORT_MISSING
        text = f"targetPort {port.target} is wrong: its pods declare {declared}"
        if other:
            text = _protocol_text(port, other, "wrong")
    elif other and _is_wrong_protocol(port, other, pod, siblings):
        reason = Reason.SERVICE_PROTOCOL_MISMATCH
        text = _protocol_text(port, other, "wrong" if named else "likely wrong")
    elif not other and (meant := _port_meant(service, ports, port, pod, siblings)):
        reason = Reason.SERVICE_PORT_MISMATCH
        text = f"targetPort {port.target} is likely wrong: its pods declare {meant}"
    else:
        return None
    offered = ", ".join(f"{each}/{each.protocol}" for each in pod.declared) or "no ports"
    probed = ", ".join(map(str, sorted(pod.probed)))
    return Cause(
        reason,
        text,
        (service.key,),
        qualifier=str(port.port),
        evidence=evidence(
            ("spec", f"port {port.port}/{port.protocol} has targetPort {port.target}"),
            ("spec", f"the pods declare {offered}"),
            ("spec", probed and f"the pods answer their probes on TCP port {probed}"),
        ),
    )


def _protocol_text(port: ServicePort, declared: ContainerPort, judgement: str) -> str:
    return (
        f"protocol {port.protocol} of port {port.port} is {judgement}: "
        f"its pods declare {declared} as {declared.protocol}"
    )


def _is_auxiliary(service: Record, port: ServicePort) -> bool:
    purpose = service.name.rpartition("-")[2] if "-" in service.name else ""
    named_so = purpose in ("metrics", "webhook") or "webhook-" in service.name
    return named_so or bool(_AUXILIARY.search(f"{port.name} {port.target}"))


def _is_wrong_protocol(
    port: ServicePort, declared: ContainerPort, pod: _Listener, siblings: Collection[ServicePort]
) -> bool:
    # DNS and QUIC use one number in both protocols, and often declare only one.
    if any(declared.serves(each) and each.name != port.name for each in siblings):
        return False
    if declared.protocol != "TCP":
        return port.protocol != "TCP" or declared.number not in pod.probed
    if _OVER_UDP.search(f"{port.name} {declared.name}") or declared.number == 53:
        return False
    # TCP is the default, so that a port is declared with it may only be an omission.
    return declared.number in pod.probed or bool(_OVER_TCP.match(declared.name or port.name))


def _port_meant(
    service: Record,
    ports: Sequence[ServicePort],
    port: ServicePort,
    pod: _Listener,
    siblings: Collection[ServicePort],
) -> ContainerPort | None:
    """The declared port that a Service's port was plainly meant to reach, if there is one."""
    if pod.on_host or port.target in pod.probed or port.target in pod.mentioned:
        return None
    for each in pod.declared:
        if each.protocol != port.protocol or any(map(each.serves, ports)):
            continue
        reaching = [other for other in siblings if each.serves(other)]
        paired = (
            port.port == each.number
            or (port.name and port.name == each.name)
            or any(other.port == port.port for other in reaching)
        )
        auxiliary = _is_auxiliary(service, port) or _AUXILIARY.search(each.name)
        named_apart = port.name and each.name and port.name != each.name
        only_one = len(pod.declared) == len(ports) == 1 and not (
            reaching or auxiliary or named_apart
        )
        # A declared port may be left over from a template, so something must show it in use.
        in_use = each.number in pod.probed or each.number in pod.mentioned
        if (paired or only_one) and (in_use or isinstance(port.target, str)):
            return each
    return None
