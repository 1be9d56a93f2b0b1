"""Shared parts whose failure is the real cause of another: a webhook's backend, say."""

from typing import NamedTuple

from fleettui.analysis.diagnosis.scheduler import DEFAULT_SCHEDULER
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import ObjectKey, mappings_at, text_at, value_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status
from fleettui.store import indexes
from fleettui.store.records import Record


class Blocker(NamedTuple):
    """An object that may be behind a cause, and what it is to those that suffer."""

    record: Record
    role: str


def blocker_of(view: ClusterView, cause: Cause) -> Blocker | None:
    """The object to look at next. Only what the objects or the messages link is followed."""
    if cause.webhook:
        service = view.get(cause.culprit) if cause.culprit else None
        # A Service's own verdict says nothing about its endpoints.
        return Blocker(service, f"webhook {cause.webhook}") if service and service.derived else None
    if cause.reason == Reason.NETWORK_PLUGIN_FAILED:
        return _network_plugin(view, cause.subject)
    if cause.reason == Reason.SCHEDULER_DOWN and cause.qualifier == DEFAULT_SCHEDULER:
        key = indexes.by_pod_label(
            indexes.UNHEALTHY_PODS, "kube-system", "component", "kube-scheduler"
        )
        pods = [pod for pod in view.indexed(key) if pod.node]
        return Blocker(min(pods, key=lambda pod: pod.name), "the scheduler") if pods else None
    # A node that is not ready keeps pods off by a taint. Any other obstacle is the pod's own.
    if cause.reason in (Reason.TAINT_NOT_TOLERATED, Reason.UNSCHEDULABLE):
        name = view.memo(_node_if_all_have_failed)
        node = view.find(kinds.NODE, "", name) if name else None
        return Blocker(node, "every node") if node else None
    return None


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
    on_host = [(pod, spec) for pod, spec in agents if value_at(spec, "hostNetwork") is True]
    installers = [
        pod
        for pod, spec in on_host
        if any("/cni" in text_at(v, "hostPath", "path") for v in mappings_at(spec, "volumes"))
    ]
    candidates = installers or [pod for pod, _ in on_host]
    failing = [pod for pod in candidates if pod.was(Status.DEGRADED)]
    return failing[0].key if len(failing) == 1 else None
