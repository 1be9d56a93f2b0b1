"""A control plane component that has stopped, by its Lease, and the statuses left frozen."""

from collections.abc import Mapping

from fleettui.analysis.diagnosis.base import RULE
from fleettui.analysis.diagnosis.nodes import stranding_node
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds, leases
from fleettui.model.leases import Lease
from fleettui.model.nodes.labels import marks_control_plane
from fleettui.model.objects import GroupKind, ObjectKey, text_at
from fleettui.model.problem import CONTROL_PLANE
from fleettui.model.verdict import FAILING, Status, Verdict
from fleettui.store import indexes
from fleettui.store.records import Record

# The controller manager writes their statuses or endpoints, or notices that they have died.
FROZEN_KINDS = kinds.WORKLOADS | {
    kinds.NODE,
    kinds.SERVICE,
    kinds.AUTOSCALER,
    kinds.DISRUPTION_BUDGET,
}
# Only the controller manager makes their pods, and a scheduler places them.
_POD_OWNERS = (kinds.REPLICA_SET, kinds.STATEFUL_SET, kinds.DAEMON_SET)
_ABANDONED_SECONDS = 3600  # a shorter outage is not worth a search through all pods
DEFAULT_SCHEDULER = "default-scheduler"


def stopped_components(view: ClusterView) -> Mapping[str, Lease]:
    """The Leases that have run out, by their component. An absent one proves nothing."""
    expired = _in_files(view) if view.from_files else view.expired_leases
    return {name: lease for name, lease in expired.items() if not _is_abandoned(view, lease)}


def _is_abandoned(view: ClusterView, lease: Lease) -> bool:
    """Whether its component has worked since, as it does once leader election is turned off."""
    since = lease.overdue_at - view.clock_skew
    if not view.has_passed(since + _ABANDONED_SECONDS):
        return False
    made = (
        view.track(pod)
        for pod in view.records_of(kinds.POD)
        if (pod.created or 0) > since and pod.owner and pod.owner.kind in _POD_OWNERS
    )
    if lease.name == leases.CONTROLLER_MANAGER:
        return any(made)
    schedulers = (text_at(pod.open(), "spec", "schedulerName") for pod in made if pod.node)
    return any(name in ("", DEFAULT_SCHEDULER) for name in schedulers)


def _in_files(view: ClusterView) -> dict[str, Lease]:
    saved = {record: Lease.of(view.track(record).open()) for record in view.records_of(kinds.LEASE)}
    ours = {
        record: lease
        for record, lease in saved.items()
        if lease and record.namespace == leases.NAMESPACE and record.name in leases.COMPONENTS
    }
    # A dump takes a while and is read later, so other live Leases tell when these were saved.
    newest = max((x.renewed for record, x in saved.items() if x and record not in ours), default=0)
    return {
        lease.name: lease
        for lease in ours.values()
        if view.has_passed(lease.overdue_at)
        and not abs(newest - lease.renewed) <= lease.overdue_at - lease.renewed
    }


def frozen_statuses(view: ClusterView) -> list[tuple[Record, Verdict]]:
    """Unknown for what only looks well because nobody updates it."""
    if leases.CONTROLLER_MANAGER not in view.memo(stopped_components):
        return []
    return [each for kind in sorted(FROZEN_KINDS) for each in view.memo(_frozen, kind)]


def _frozen(view: ClusterView, kind: GroupKind) -> list[tuple[Record, Verdict]]:
    lease = view.memo(stopped_components).get(leases.CONTROLLER_MANAGER)
    if lease is None:
        return []
    since = lease.renewed - view.clock_skew
    message = "its status is frozen: the controller manager has stopped"
    # Provisional, as the controller manager's own row says it once for all of them.
    verdict = Verdict(Status.UNKNOWN, message, RULE, since, provisional=True)
    records = map(view.track, view.records_of(kind))
    return [(each, verdict) for each in records if each.own and each.own.status not in FAILING]


def _hosts(view: ClusterView) -> list[str]:
    nodes = map(view.track, view.records_of(kinds.NODE))
    return [node.name for node in nodes if marks_control_plane(node.labels)]


def sole_host(view: ClusterView) -> str | None:
    """The control plane's node, if it has just one. None for a cluster that has no nodes at all."""
    has_none = not view.records_of(kinds.NODE) and not view.from_files
    if has_none and view.coverage.is_complete(kinds.NODE, ""):
        return None
    hosts = view.memo(_hosts)
    return hosts[0] if len(hosts) == 1 else ""


def component_key(view: ClusterView, component: str) -> ObjectKey:
    return ObjectKey(view.name, "", CONTROL_PLANE, "", view.memo(sole_host) or component)


def _unhealthy_pods(view: ClusterView, component: str) -> list[Record]:
    key = indexes.by_pod_label(indexes.UNHEALTHY_PODS, leases.NAMESPACE, "component", component)
    return sorted((pod for pod in view.indexed(key) if pod.node), key=lambda pod: pod.name)


def failing_pod(view: ClusterView, component: str) -> Record | None:
    """A component's static pod that is not healthy, where the cluster shows such pods."""
    return next(iter(_unhealthy_pods(view, component)), None)


def components_stopped_by_pods(view: ClusterView) -> Mapping[ObjectKey, str]:
    """The stopped components whose every replica has a fault of its own, by each of those pods."""
    found: dict[ObjectKey, str] = {}
    for component in view.memo(stopped_components):
        pods = _unhealthy_pods(view, component)
        broken = [pod for pod in pods if pod.was(Status.DEGRADED) and not stranding_node(view, pod)]
        if broken and {pod.node for pod in broken}.issuperset(view.memo(_hosts)):
            found |= {pod.key: component for pod in broken}
    return found
