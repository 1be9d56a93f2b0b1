"""Aggregated APIs that are down, and the autoscalers that are blind for want of them."""

from fleettui.analysis.diagnosis.backends import fault_of, needed_service
from fleettui.analysis.diagnosis.base import Check, Explainer, Stage, Verdicts, evidence
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.backends import called_backend
from fleettui.model.cause import Cause, Evidence
from fleettui.model.objects import Object, ObjectKey, mappings_at, text_at, value_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status
from fleettui.store.records import Record

_METRICS_GROUPS = {
    "FailedGetResourceMetric": "metrics.k8s.io",
    "FailedGetContainerResourceMetric": "metrics.k8s.io",
    "FailedGetPodsMetric": "custom.metrics.k8s.io",
    "FailedGetObjectMetric": "custom.metrics.k8s.io",
    "FailedGetExternalMetric": "external.metrics.k8s.io",
}


def is_down(api_service: Record) -> bool:
    return any(each.is_base and each.status is Status.DEGRADED for each in api_service.results)


def apis_down(view: ClusterView) -> dict[str, str]:
    """For each API group with an APIService that is down, that one's name."""
    down = (each for each in view.records_of(kinds.API_SERVICE) if is_down(view.track(each)))
    return {each.name.partition(".")[2]: each.name for each in down}


def api_name(api_service: str) -> str:
    """An APIService is named `version.group`, and clients know it as `group/version`."""
    version, _, group = api_service.partition(".")
    return f"{group}/{version}"


def api_cause(record: Record, api_service: str, text: str, seen: tuple[Evidence, ...]) -> Cause:
    """The cause for an APIService and for all that wait for it, which makes them one problem."""
    culprit = ObjectKey(record.cluster, *kinds.API_SERVICE, "", api_service)
    return Cause(Reason.AGGREGATED_API_DOWN, text, (record.key,), evidence=seen, culprit=culprit)


def explain_api(view: ClusterView, api_service: Record, obj: Object) -> Cause | None:
    if not (is_down(api_service) and api_service.own):
        return None
    backend = called_backend(value_at(obj, "spec", "service"), api_service.name)
    served = backend and f"Service {backend.namespace}/{backend.service}:{backend.port} serves it"
    seen = evidence(("condition", api_service.own.message), ("spec", served or ""))
    return api_cause(api_service, api_service.name, api_service.own.message, seen)


def degrade_idle_backend(view: ClusterView, api_service: Record) -> Verdicts:
    backend = called_backend(value_at(api_service.open(), "spec", "service"), api_service.name)
    fault = fault_of(view, api_service, backend) if backend else None
    if backend and fault:
        yield from needed_service(view, backend, fault)


def explain_blind_autoscaler(view: ClusterView, autoscaler: Record, obj: Object) -> Cause | None:
    for condition in mappings_at(obj, "status", "conditions"):
        group = _METRICS_GROUPS.get(text_at(condition, "reason"))
        if group and (name := view.memo(apis_down).get(group)):
            seen = evidence(("condition", text_at(condition, "message")))
            return api_cause(autoscaler, name, f"no metrics, as API {api_name(name)} is down", seen)
    return None


IDLE_BACKEND = Check(
    kinds={kinds.API_SERVICE}, applies=is_down, run=degrade_idle_backend, stage=Stage.OTHER_VERDICTS
)
API_DOWN = Explainer(kinds={kinds.API_SERVICE}, run=explain_api)
BLIND_AUTOSCALER = Explainer(kinds={kinds.AUTOSCALER}, run=explain_blind_autoscaler)
