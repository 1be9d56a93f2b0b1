"""Shared parts whose failure is the real cause of another: a webhook's backend, say."""

from typing import NamedTuple

from fleettui.analysis.diagnosis.aggregated_apis import api_name
from fleettui.analysis.diagnosis.control_plane import DEFAULT_SCHEDULER, failing_pod
from fleettui.analysis.diagnosis.links import dependencies
from fleettui.analysis.diagnosis.secret_sources import failing_sources
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds, leases
from fleettui.model.cause import Cause
from fleettui.model.objects import ObjectKey, mappings_at, text_at, value_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status
from fleettui.store import indexes
from fleettui.store.facts import NodeFacts
from fleettui.store.records import Owner, Record

# What keeps a replacement off the nodes that are left, though its template ran before.
_WANT_OF_NODES = (
    Reason.INSUFFICIENT_RESOURCES,
    Reason.TAINT_NOT_TOLERATED,
    Reason.HOST_PORT_IN_USE,
    Reason.POD_ANTI_AFFINITY_CONFLICT,
    Reason.TOPOLOGY_SPREAD_UNMET,
    Reason.VOLUME_OUT_OF_REACH,
)


class Blocker(NamedTuple):
    """An object that may be behind a cause, and what it is to those that suffer."""

    record: Record
    role: str


def blocker_of(view: ClusterView, cause: Cause) -> Blocker | None:
    """The object to look at next. Only what the objects or the messages link is followed."""
    if cause.webhook:
        service = view.get(cause.culprit) if cause.culprit else None
        return _backend(service, f"webhook {cause.webhook}")
    if cause.reason == Reason.AGGREGATED_API_DOWN and cause.culprit:
        api = view.get(cause.culprit)
        service = next(iter(dependencies(view, api)), None) if api else None
        return _backend(service, f"API {api_name(cause.culprit.name)}")
    if cause.reason == Reason.NETWORK_PLUGIN_FAILED:
        return _network_plugin(view, cause.subject)
    if cause.reason == Reason.SCHEDULER_DOWN and cause.qualifier == DEFAULT_SCHEDULER:
        pod = failing_pod(view, leases.SCHEDULER)
        return Blocker(pod, "the scheduler") if pod else None
    if cause.secret:
        key = view.memo(failing_sources).get((cause.subject.namespace, cause.secret))
        source = view.get(key) if key else None
        return Blocker(source, "a source of Secrets") if source else None
    if cause.reason in _WANT_OF_NODES and (node := _node_left_behind(view, cause.subject)):
        return Blocker(node, f"its former node {node.name}")
    # A node that is not ready keeps pods off by a taint. Any other obstacle is the pod's own.
    if cause.reason in (Reason.TAINT_NOT_TOLERATED, Reason.UNSCHEDULABLE):
        name = view.memo(_node_if_all_have_failed)
        node = view.find(kinds.NODE, "", name) if name else None
        return Blocker(node, "every node") if node else None
    return None


def _node_left_behind(view: ClusterView, subject: ObjectKey) -> Record | None:
    """The failed node that holds a pod of the same owner, if this pod was made since it failed."""
    pod = view.get(subject) if subject.group_kind == kinds.POD else None
    if not (pod and pod.owner and pod.created and pod.owner.kind != kinds.DAEMON_SET):
        return None
    since, name = view.memo(_first_node_lost, pod.namespace, pod.owner)
    return view.find(kinds.NODE, "", name) if name and since <= pod.created else None


def _first_node_lost(view: ClusterView, namespace: str, reference: Owner) -> tuple[float, str]:
    owner = view.resolve(namespace, reference)
    nodes = (view.node_of(pod) for pod in (view.children(owner) if owner else ()))
    lost = (
        (node.facts.since, node.name)
        for node in nodes
        if node and isinstance(node.facts, NodeFacts) and node.facts.fault
        if node.facts.since and not node.facts.leaving
    )
    return min(lost, default=(0, ""))


def _backend(service: Record | None, role: str) -> Blocker | None:
    # A Service's own verdict says nothing about its endpoints.
    return Blocker(service, role) if service and (service.derived or not service.body) else None


def _node_if_all_have_failed(view: ClusterView) -> str:
    failed = view.indexed(indexes.FAILED_NODES)
    everything = failed and len(failed) == len(view.records_of(kinds.NODE))
    return min(node.name for node in failed) if everything else ""


def _network_plugin(view: ClusterView, subject: ObjectKey) -> Blocker | None:
    """The plugin's pod on the subject's node if that fails, and else the node."""
    record = view.get(subject)
    node = view.node_of(record) if record and subject.group_kind == kinds.POD else record
    name = node.name if node else record.node if record else ""
    if key := view.memo(_failing_network_agent, name) if name else None:
        return Blocker(agent, "the network plugin") if (agent := view.get(key)) else None
    if node and node is not record and node.node_fault == Reason.NETWORK_PLUGIN_FAILED:
        return Blocker(node, "the network plugin")
    return None


def _failing_network_agent(view: ClusterView, node: str) -> ObjectKey | None:
    """A plugin is a DaemonSet on the host's network, and most install their files on the host."""
    agents = [
        (pod, pod.open().get("spec"))
        for pod in view.pods_on(node)
        if pod.owner and pod.owner.kind == kinds.DAEMON_SET and not pod.finished
    ]
    on_host = [
        (pod, [text_at(volume, "hostPath", "path") for volume in mappings_at(spec, "volumes")])
        for pod, spec in agents
        if value_at(spec, "hostNetwork") is True
    ]
    installers = [pod for pod, paths in on_host if any("/cni" in path for path in paths)]
    # One that mounts other parts of the host has another job, as an exporter or kube-proxy has.
    candidates = installers or [
        pod for pod, paths in on_host if pod.namespace == "kube-system" and not any(paths)
    ]
    failing = [pod for pod in candidates if pod.was(Status.DEGRADED)]
    return failing[0].key if len(failing) == 1 else None
