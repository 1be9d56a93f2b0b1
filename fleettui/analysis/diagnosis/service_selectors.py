"""Services whose selector matches no pod, but nearly matches those of a workload."""

from collections.abc import Mapping

from fleettui.analysis.diagnosis.base import Explainer, evidence
from fleettui.analysis.diagnosis.links import endpoint_slices
from fleettui.analysis.diagnosis.wiring import MOST_COMPARED, selects, workloads_in
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import Object
from fleettui.model.reasons import Reason
from fleettui.model.spelling import is_misspelling
from fleettui.store.facts import ServiceFacts
from fleettui.store.records import Record

Labels = Mapping[str, str]


def explain_selector(view: ClusterView, service: Record, obj: Object) -> Cause | None:
    verdict, facts = service.derived, service.facts
    if not (verdict and verdict.reason == Reason.NO_ENDPOINTS and isinstance(facts, ServiceFacts)):
        return None
    if any(each.ready and each.ready[1] for each in endpoint_slices(view, service)):
        return None
    selector, workloads = facts.selector, view.memo(workloads_in, service.namespace)
    if any(selects(selector, each.pod_labels) for each in workloads.values()):
        return None
    named = {w: f for w, f in workloads.items() if w.name == service.name}
    others = workloads if len(workloads) <= MOST_COMPARED else {}
    for candidates in (named, others):
        near = [
            (workload, each.pod_labels)
            for workload, each in candidates.items()
            if _is_near(selector, each.pod_labels, namesake=candidates is named)
        ]
        if len(near) == 1:
            return _cause(service, selector, *near[0])
    return None


def _unmet(selector: Labels, labels: Labels) -> list[str]:
    return [key for key, value in selector.items() if labels.get(key) != value]


def _is_near(selector: Labels, labels: Labels, *, namesake: bool) -> bool:
    if len(unmet := _unmet(selector, labels)) != 1:
        return False
    key, value = unmet[0], selector[unmet[0]]
    if namesake:
        return True
    # Another value is usually another component, however many labels the two share.
    if key in labels:
        return is_misspelling(value, labels[key])
    return len(selector) > 1 or value in labels.values()


def _cause(service: Record, selector: Labels, workload: Record, labels: Labels) -> Cause:
    [key] = _unmet(selector, labels)
    renamed = (k for k, value in labels.items() if value == selector[key] and k not in selector)
    instead = key if key in labels else next(renamed, "")
    has = f"has {instead}={labels[instead]}" if instead else "lacks that label"
    title = f"{workload.kind.kind} {workload.name}"
    return Cause(
        Reason.NO_ENDPOINTS,
        f"selector {key}={selector[key]} matches no pod: {workload.name}, likely meant, {has}",
        (service.key,),
        evidence=evidence(
            ("spec", f"the Service selects {_listed(selector)}"),
            ("spec", f"the pods of {title} have {_listed(labels)}"),
        ),
        next_step=f"correct {key} in the Service's selector, or in the pods of {title}",
    )


def _listed(labels: Labels) -> str:
    return ",".join(f"{key}={value}" for key, value in sorted(labels.items()))


NEAR_SELECTOR = Explainer(kinds={kinds.SERVICE}, run=explain_selector)
