"""The objects that an object depends on, other than through ownership."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from fleettui.model import kinds
from fleettui.model.bodies import unpack
from fleettui.model.errors import InputError
from fleettui.model.objects import GroupKind, Object, labels_of, mappings_at, text_at, value_at
from fleettui.model.selectors import Selector
from fleettui.model.verdict import PASSING
from fleettui.store.cluster import Cluster
from fleettui.store.records import Record

_DOWN_TO_PODS = (
    "InsufficientPods",
    "FailedGetResourceMetric",
    "FailedGetContainerResourceMetric",
    "FailedGetPodsMetric",
)
_BATCH = (kinds.JOB, kinds.CRON_JOB)
_TEMPLATES = dict.fromkeys(
    (kinds.DEPLOYMENT, kinds.STATEFUL_SET, kinds.DAEMON_SET, kinds.JOB), ("spec", "template")
) | {kinds.CRON_JOB: ("spec", "jobTemplate", "spec", "template")}


def dead_node_of(cluster: Cluster, pod: Record) -> Record | None:
    node = cluster.relations.node_of(pod)
    return node if node and node.phase in ("False", "Unknown") and not pod.finished else None


def claim_names(pod: Object) -> list[str]:
    volumes = mappings_at(pod, "spec", "volumes")
    return [name for v in volumes if (name := text_at(v, "persistentVolumeClaim", "claimName"))]


def claims_of(cluster: Cluster, pod: Record) -> list[Record]:
    names = claim_names(pod.open())
    found = (cluster.relations.find(kinds.CLAIM, pod.namespace, name) for name in names)
    return [claim for claim in found if claim]


def endpoint_slices(cluster: Cluster, service: Record) -> list[Record]:
    children = cluster.relations.children(service)
    return [child for child in children if child.group_kind == kinds.ENDPOINT_SLICE]


def endpoint_pods(cluster: Cluster, service: Record) -> list[Record]:
    names = {
        text_at(endpoint, "targetRef", "name")
        for endpoint_slice in endpoint_slices(cluster, service)
        for endpoint in mappings_at(endpoint_slice.open(), "endpoints")
    }
    found = (cluster.relations.find(kinds.POD, service.namespace, name) for name in sorted(names))
    return [pod for pod in found if pod]


def scale_target(cluster: Cluster, autoscaler: Record) -> Record | None:
    target = value_at(autoscaler.open(), "spec", "scaleTargetRef")
    kind = GroupKind(text_at(target, "apiVersion").rpartition("/")[0], text_at(target, "kind"))
    return cluster.relations.find(kind, autoscaler.namespace, text_at(target, "name"))


def selector_of(record: Record) -> Selector | None:
    """Of a Service or a disruption budget. None if it selects nothing."""
    selector = value_at(record.open(), "spec", "selector")
    if record.group_kind == kinds.SERVICE:
        selector = {"matchLabels": selector} if selector else None
    try:
        return None if selector is None else Selector.from_object(selector)
    except InputError:
        return None


class _LabelIndex:
    """So that a thousand selectors need not each be tried on a thousand objects."""

    def __init__(self, labelled: Iterable[tuple[Record, Mapping[str, str]]]) -> None:
        self._entries: dict[tuple[str, ...], list[tuple[Record, Mapping[str, str]]]] = defaultdict(
            list
        )
        self._answers: dict[Record, tuple[bytes, list[Record]]] = {}
        for record, labels in labelled:
            for pair in ((), *labels.items()):
                self._entries[record.namespace, *pair].append((record, labels))

    def selected_by(self, record: Record) -> list[Record]:
        if (record.namespace,) not in self._entries:
            return []
        body, found = self._answers.get(record, (None, []))
        if body is not record.body:
            found = self._select(record.namespace, selector_of(record))
            self._answers[record] = record.body, found
        return found

    def _select(self, namespace: str, selector: Selector | None) -> list[Record]:
        if selector is None:
            return []
        exact = [r for r in selector.requirements if r.operator == "In" and len(r.values) == 1]
        keys = [(namespace,), *((namespace, each.key, each.values[0]) for each in exact)]
        fewest = min((self._entries.get(key, []) for key in keys), key=len)
        return [record for record, labels in fewest if selector.matches(labels)]


def unhealthy_pods_selected(cluster: Cluster, record: Record) -> list[Record]:
    def index() -> _LabelIndex:
        pods = cluster.kind_stores[kinds.POD].unhealthy if kinds.POD in cluster.kind_stores else ()
        return _LabelIndex((pod, pod.labels) for pod in pods)

    return cluster.remember("unwell pods", cluster.revision, index).selected_by(record)


def workloads_selected(cluster: Cluster, record: Record) -> list[Record]:
    """The workloads whose pods, if they had any ready, a Service or a budget would select."""

    def index() -> _LabelIndex:
        found = (workload for kind in _TEMPLATES for workload in cluster.records_of(kind))
        idle = (w for w in found if w.group_kind in _BATCH or (w.ready and w.ready[0] == 0))
        return _LabelIndex((w, _template_labels(w.group_kind, w.body)) for w in idle)

    return cluster.remember("idle workloads", cluster.revisions(*_TEMPLATES), index).selected_by(
        record
    )


@lru_cache(maxsize=8192)
def _template_labels(kind: GroupKind, body: bytes) -> Mapping[str, str]:
    template = value_at(unpack(body), *_TEMPLATES[kind])
    return labels_of(template) if isinstance(template, dict) else {}


def is_at_rest(workload: Record) -> bool:
    """Whether it is meant to have no pods just now."""
    if workload.group_kind in _BATCH:
        return bool(workload.own and workload.own.status in PASSING)
    return workload.ready == (0, 0)


def has_own_fault(record: Record) -> bool:
    """Whether something that selects pods fails in a way that no pod can explain."""
    if record.group_kind == kinds.SERVICE:
        return record.derived is None
    if record.group_kind not in (kinds.AUTOSCALER, kinds.DISRUPTION_BUDGET):
        return False
    return any(
        condition.get("status") == "False" and condition.get("reason") not in _DOWN_TO_PODS
        for condition in mappings_at(record.open(), "status", "conditions")
        if condition.get("type") != "ScalingLimited"
    )


def dependencies(cluster: Cluster, record: Record) -> list[Record]:
    """What lies one step down from an object, towards its containers."""
    kind = record.group_kind
    if kind == kinds.POD:
        return claims_of(cluster, record)
    if kind == kinds.NODE:
        return cluster.relations.pods_on(record.name)
    if kind == kinds.SERVICE:
        return endpoint_pods(cluster, record) or workloads_selected(cluster, record)
    if kind == kinds.AUTOSCALER:
        return [target] if (target := scale_target(cluster, record)) else []
    if kind == kinds.DISRUPTION_BUDGET:
        return unhealthy_pods_selected(cluster, record)
    return cluster.relations.children(record)
