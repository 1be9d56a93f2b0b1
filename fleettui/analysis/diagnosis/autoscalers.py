"""HorizontalPodAutoscalers that want more replicas than they may have."""

from collections.abc import Iterator

from fleettui.analysis.diagnosis.base import Risk, evidence
from fleettui.analysis.diagnosis.links import scale_target
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import Object, count_at, mappings_at, text_at, value_at
from fleettui.model.quantities import parse_millis
from fleettui.model.reasons import Reason
from fleettui.model.times import parse_instant
from fleettui.store.records import Record

_PEAK_SECONDS = 15 * 60  # a shorter stay at the maximum is what the maximum is for
_SOURCES = ("resource", "containerResource", "pods", "object", "external")
_MEASURES = {"averageUtilization": "%", "averageValue": "", "value": ""}


def pinned_at_maximum(view: ClusterView, autoscaler: Record) -> Cause | None:
    obj = autoscaler.open()
    spec, status = obj.get("spec"), obj.get("status")
    most = count_at(spec, "maxReplicas")
    conditions = mappings_at(status, "conditions")
    limited = next((each for each in conditions if each.get("reason") == "TooManyReplicas"), None)
    if not limited or limited.get("status") != "True":
        return None
    # With its minimum at its maximum it has a fixed size on purpose.
    if not count_at(spec, "minReplicas", default=1) < most <= count_at(status, "currentReplicas"):
        return None
    # The condition keeps its time when only its reason changes, as from TooFewReplicas.
    times = limited.get("lastTransitionTime"), value_at(status, "lastScaleTime")
    began = max(filter(None, map(parse_instant, times)), default=None)
    since = began and began - view.clock_skew
    if not view.has_passed((since or 0) + _PEAK_SECONDS):
        return None
    loads, target = list(_over_target(obj)), scale_target(view, autoscaler)
    return Cause(
        Reason.AUTOSCALER_AT_MAXIMUM,
        f"pinned at its maximum of {most} replicas" + (f": {loads[0]}" if loads else ""),
        (target.key, autoscaler.key) if target else (autoscaler.key,),
        evidence=evidence(
            ("condition", text_at(limited, "message")),
            ("spec", f"maxReplicas: {most}"),
            *(("condition", load) for load in loads),
        ),
        culprit=autoscaler.key,
        since=since,
    )


def _over_target(obj: Object) -> Iterator[str]:
    targets = dict(_readings(mappings_at(obj, "spec", "metrics"), "target"))
    for metric, value in _readings(mappings_at(obj, "status", "currentMetrics"), "current"):
        target, (_, name, unit) = targets.get(metric), metric
        if target is not None and (parse_millis(value) or 0) > (parse_millis(target) or 0):
            yield f"{name} is at {value}{_MEASURES[unit]}, against {target}{_MEASURES[unit]}"


def _readings(metrics: list[Object], key: str) -> Iterator[tuple[tuple[str, str, str], object]]:
    for source, metric in ((source, each.get(source)) for each in metrics for source in _SOURCES):
        name = text_at(metric, "name") or text_at(metric, "metric", "name")
        for measure in _MEASURES:
            if (value := value_at(metric, key, measure)) is not None:
                yield (source + text_at(metric, "container"), name, measure), value


AT_MAXIMUM = Risk(kinds={kinds.AUTOSCALER}, run=pinned_at_maximum)
