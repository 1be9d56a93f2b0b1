"""Workloads that are scaled to zero while something still needs them."""

from fleettui.analysis.diagnosis.base import Explainer, Risk, evidence
from fleettui.analysis.diagnosis.links import scaled_to_zero
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import GroupKind, Object, text_at, value_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status
from fleettui.store import indexes
from fleettui.store.records import Record

_SCALED_OBJECT = GroupKind("keda.sh", "ScaledObject")
_SCALERS = (kinds.AUTOSCALER, GroupKind("http.keda.sh", "HTTPScaledObject"), _SCALED_OBJECT)
_SLEEP_SCHEDULE = GroupKind("kube-green.com", "SleepInfo")
# How the labels and annotations begin of tools that stop workloads and start them again.
_SLEEP_MARKS = (
    "serving.knative.dev/",
    "scaledobject.keda.sh/",
    "downscaler/original-replicas",
    "idling.alpha.openshift.io/",
    "sablier.enable",
)


def sleeps_on_purpose(view: ClusterView, namespace: str, name: str) -> bool:
    """Whether an autoscaler or an operator, and not a person, has stopped a Service's pods."""
    service = view.find(kinds.SERVICE, namespace, name)
    workloads = scaled_to_zero(view, service) if service else []
    if view.fleet.by_label or (service and _is_marked(service)):
        return True  # a label selector may hide the autoscaler
    if namespace in view.memo(_sleeping_namespaces):
        return True
    woken = view.memo(_woken_on_demand)
    return any(w.owner or _is_marked(w) or (namespace, w.name) in woken for w in workloads)


def _sleeping_namespaces(view: ClusterView) -> set[str]:
    schedules = map(view.track, view.records_of(_SLEEP_SCHEDULE))
    return {s.namespace for s in schedules if text_at(s.open(), "status", "operation") == "SLEEP"}


def _is_marked(record: Record) -> bool:
    annotations = value_at(record.open(), "metadata", "annotations")
    keys = (*record.labels, *(annotations if isinstance(annotations, dict) else ()))
    return any(key.startswith(_SLEEP_MARKS) for key in keys)


def _woken_on_demand(view: ClusterView) -> set[tuple[str, str]]:
    # A ScaledObject comes last, and so overrules the autoscaler that KEDA makes for it.
    scalers = (scaler for kind in _SCALERS for scaler in view.records_of(kind))
    wakes = dict(view.memo(_target_of, each) for each in scalers)
    return {target for target, from_zero in wakes.items() if from_zero}


def _target_of(view: ClusterView, scaler: Record) -> tuple[tuple[str, str], bool]:
    """The workload that it scales, and whether it may leave that at zero."""
    obj = view.track(scaler).open()
    spec = obj.get("spec")
    target = scaler.namespace, text_at(spec, "scaleTargetRef", "name")
    if scaler.group_kind == kinds.AUTOSCALER:
        owned_by_keda = scaler.owner is not None and scaler.owner.kind in _SCALERS
        return target, value_at(spec, "minReplicas") == 0 or owned_by_keda or _is_marked(scaler)
    paused_at = text_at(obj, "metadata", "annotations", "autoscaling.keda.sh/paused-replicas")
    idles = value_at(spec, "idleReplicaCount") == 0 or paused_at == "0"
    return target, idles or not value_at(spec, "minReplicaCount")


def _cause(service: Record, workload: Record, text: str, seen: str = "") -> Cause:
    title = f"{workload.kind.kind} {workload.name}"
    selects = f"Service {service.name} selects the pods of {title}, which has replicas: 0"
    return Cause(
        Reason.SCALED_TO_ZERO,
        text,
        (service.key,),
        evidence=evidence(("spec", selects), ("spec", seen)),
        culprit=workload.key,
    )


def explain_needed_service(view: ClusterView, service: Record, obj: Object) -> Cause | None:
    verdict = service.derived
    if verdict and verdict.reason == Reason.SCALED_TO_ZERO:
        workloads = scaled_to_zero(view, service)
        return _cause(service, workloads[0], verdict.message) if workloads else None
    return None


def likely_in_use(view: ClusterView, service: Record) -> Cause | None:
    """Nothing shows that these clients send anything, so it is only a risk."""
    workloads = scaled_to_zero(view, service)
    use = _use_of(view, service) if workloads else ""
    if not use or view.memo(sleeps_on_purpose, service.namespace, service.name):
        return None
    text = f"{workloads[0].kind.kind} {workloads[0].name} is scaled to zero, but {use}"
    return _cause(service, workloads[0], text, use)


def _use_of(view: ClusterView, service: Record) -> str:
    if (service.namespace, service.name) == ("kube-system", "kube-dns"):
        return "pods likely need it for DNS"
    callers = view.indexed(indexes.by_called_service(service.namespace, service.name))
    if running := [each for each in callers if each.ready and each.ready[0] and each.ready[1]]:
        caller = min(running, key=lambda each: each.key)
        return f"the env of {caller.kind.kind} {caller.name} points to its Service"
    balanced = text_at(service.open(), "spec", "type") == "LoadBalancer"
    return f"load balancer {service.name} still routes to it" if balanced else ""


NEEDED_SERVICE = Explainer(kinds={kinds.SERVICE}, run=explain_needed_service)
LIKELY_IN_USE = Risk(
    kinds={kinds.SERVICE},
    applies=lambda service: service.was(Status.SUSPENDED),
    run=likely_in_use,
)
