"""Why one pod is not working, from its containers, its claims, its node and its events."""

import re

from fleettui.analysis.diagnosis.cause import Cause, stated_cause
from fleettui.analysis.diagnosis.containers import Container, containers_of, suspect
from fleettui.analysis.diagnosis.links import claims_of, dead_node_of
from fleettui.model.objects import Object, mappings_at, text_at
from fleettui.model.verdict import Status
from fleettui.store.cluster import Cluster
from fleettui.store.records import Record
from fleettui.store.warnings import Event

_ABSENT_SOURCE = re.compile(r'\b(configmap|secret)s? "([^"]{1,253})" not found', re.IGNORECASE)
_PROBE = re.compile(r"(Readiness|Liveness|Startup) probe (?:failed|errored):?\s*(.*)", re.DOTALL)
_PARTICULARS = re.compile(r"(?<![\w.-])(?=[\w.-]*?\d)[\w.-]++")  # words with a digit in them
_PULL_REASONS = ("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull")
_START_FAILURES = ("FailedMount", "FailedAttachVolume", "FailedCreatePodSandBox")


def node_cause(node: Record) -> Cause:
    silent = node.phase == "Unknown"
    told = stated_cause(node).text if node.was(Status.DEGRADED, Status.PROGRESSING) else ""
    return Cause(told or ("kubelet silent" if silent else "not ready"), (node,))


def start_failure(cluster: Cluster, pod: Record) -> str:
    """Why a pod's containers cannot be created. Only events tell; its status does not."""
    if pod.phase != "Pending":
        return ""
    events = [e for e in cluster.warnings.about(pod) if e.reason in _START_FAILURES]
    # Once any container has started, the volumes and the sandbox are there.
    if not events or not all(each.never_started for each in containers_of(pod.open())):
        return ""
    for event in events:
        if absent := _ABSENT_SOURCE.search(event.message):
            return f"{absent[1].lower()} {absent[2]} not found: {event.message}"
    what = "create its sandbox" if events[0].reason == _START_FAILURES[2] else "mount a volume"
    return f"cannot {what}: {events[0].message}"


def claim_cause(cluster: Cluster, claim: Record) -> Cause:
    events = cluster.warnings.about(claim)
    return Cause(events[0].message, (claim,)) if events else stated_cause(claim)


def stranding_node(cluster: Cluster, pod: Record) -> Record | None:
    """The node, if it explains the pod. A kubelet that still reports may show a pod's own fault,
    and that fault, as with a network plugin, may be why the node is not ready."""
    node = dead_node_of(cluster, pod)
    if node and node.phase == "False" and pod.was(Status.DEGRADED):
        cannot_run = any(c.at_fault and not c.running for c in containers_of(pod.open()))
        return None if cannot_run else node
    return node


def pod_cause(cluster: Cluster, pod: Record) -> Cause:
    if node := stranding_node(cluster, pod):
        cause = node_cause(node)
        return Cause(f"node {node.name}: {cause.text}", (pod, node), f"node {node.name}")
    text, obj = stated_cause(pod).text, pod.open()
    if pod.deleting:
        return Cause(text, (pod,))
    if failure := start_failure(cluster, pod):
        return Cause(failure, (pod,), _signature(failure))
    if is_unscheduled(obj):
        return _scheduling_cause(cluster, pod, text)
    containers, events = containers_of(obj), cluster.warnings.about(pod)
    container = suspect(containers, text)
    if container is None:
        return Cause(text, (pod,))
    if container.waiting_for in _PULL_REASONS:
        text = _pull_failure(text, events)
        return Cause(text, (pod,), text.partition(": ")[0], container.name)
    # Of containers that are merely not ready, the one with a failing probe is the culprit.
    merely_unready = [c for c in containers if c.running and not c.ready and not c.restarts]
    for each in [container, *merely_unready] if container in merely_unready else [container]:
        if probe := _failing_probe(each, events, cluster.clock_skew):
            return Cause(probe, (pod,), probe.partition(":")[0], each.name)
    return Cause(text, (pod,), text.partition(": ")[0], container.name)


def _signature(text: str) -> str:
    """The headline, and the innermost reason without what differs from pod to pod."""
    return f"{text.partition(': ')[0]}: {_PARTICULARS.sub('#', text.rpartition(': ')[2])}"


def is_unscheduled(pod: Object) -> bool:
    conditions = mappings_at(pod, "status", "conditions")
    return any((c.get("type"), c.get("status")) == ("PodScheduled", "False") for c in conditions)


def _scheduling_cause(cluster: Cluster, pod: Record, text: str) -> Cause:
    for claim in claims_of(cluster, pod):
        if text_at(claim.open(), "status", "phase") != "Bound" and (
            cluster.warnings.about(claim) or "volumeclaim" in text.lower()
        ):
            why = claim_cause(cluster, claim).text
            return Cause(
                f"claim {claim.name} not bound: {why}", (pod, claim), _signature(f"claim: {why}")
            )
    return Cause(text, (pod,), text.partition(":")[0])


def _pull_failure(text: str, events: list[Event]) -> str:
    """Older kubelets say why only in an event, and only that they back off in the status."""
    told = (event.message for event in events if event.message.startswith("Failed to pull image"))
    headline, _, detail = text.partition(": ")
    if why := next(told, ""):
        if "not found" in why or "manifest unknown" in why:
            headline = headline.replace("cannot be pulled", "not found")
        return text if why.rpartition(": ")[2] in detail else f"{headline}: {why}"
    return text


def _failing_probe(container: Container, events: list[Event], clock_skew: float) -> str:
    """A crash makes probes fail too, so they count only if the kubelet did the stopping."""
    for event in events:
        probe = _PROBE.match(event.message) if event.reason == "Unhealthy" else None
        if probe is None or event.container not in ("", container.name):
            continue
        at = event.at + clock_skew
        in_this_run = (
            container.running and not container.ready and at >= container.started_at(last_run=False)
        )
        if probe[1] != "Readiness" and container.restarts:
            counts = container.was_stopped and at >= container.started_at(last_run=True)
        else:
            counts = in_this_run and (not container.restarts or container.was_stopped)
        if counts:
            return f"{probe[1].lower()} probe of {container.name} fails: {probe[2]}".rstrip(": ")
    return ""
