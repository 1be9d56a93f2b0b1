"""Workloads whose pods a kubelet evicts or rejects as fast as they are replaced."""

from typing import NamedTuple

from fleettui.analysis.diagnosis.base import (
    RULE,
    Check,
    Explainer,
    Stage,
    Verdicts,
    evidence,
    with_detail,
)
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.messages.evictions import eviction_cause, is_rejection
from fleettui.model.objects import Object, mappings_at, text_at
from fleettui.model.reasons import Reason
from fleettui.model.secrets import redact
from fleettui.model.times import parse_instant
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Owner, Record

_REPLACEMENTS = 2  # that met the same end, before it is a pattern
_WINDOW_SECONDS = 3600
_ALARM_SECONDS = 600


class _Loss(NamedTuple):
    """A pod that a kubelet has evicted or rejected."""

    ended: float
    created: float
    rejected: bool
    code: str
    message: str
    node: str


class _Pattern(NamedTuple):
    """What a controller's lost pods have in common. It stays the same as more of them are lost."""

    rejected: bool
    code: str
    text: str
    since: float


def _loss(view: ClusterView, pod: Record) -> _Loss | None:
    obj = view.track(pod).open()
    code, message = text_at(obj, "status", "reason"), redact(text_at(obj, "status", "message"))
    rejected = is_rejection(code, message)
    if not rejected and code != "Evicted":
        return None
    conditions = mappings_at(obj, "status", "conditions")
    times = [parse_instant(text_at(each, "lastTransitionTime")) or 0 for each in conditions]
    created = pod.created or 0
    return _Loss(max([created, *times]), created, rejected, code, message, pod.node)


def _repeated_losses(view: ClusterView, controller: Record) -> list[_Loss]:
    """Its latest losses of one sort, oldest first, if replacements were lost as well."""
    failed = [pod for pod in view.children(controller) if pod.pod_phase == "Failed"]
    if len(failed) <= _REPLACEMENTS:
        return []
    losses = sorted(filter(None, (view.memo(_loss, pod) for pod in failed)))
    if not losses or view.has_passed(losses[-1].ended - view.clock_skew + _ALARM_SECONDS):
        return []
    last = losses[-1]
    alike = [
        each
        for each in losses
        if (each.rejected, each.code) == (last.rejected, last.code)
        and each.ended > last.ended - _WINDOW_SECONDS
    ]
    # Pods that one shortage on a node took together are a single event.
    first = alike[0]
    replacements = sum(e.created >= first.ended and e.created > first.created for e in alike)
    return alike if replacements >= _REPLACEMENTS else []


def _pattern(view: ClusterView, controller: Record) -> _Pattern | None:
    ready, wanted = view.track(controller).ready or (0, 0)
    losses = _repeated_losses(view, controller) if wanted and not controller.deleting else []
    # A pod that has been admitted stays, while one that will be evicted is ready until then.
    if not losses or (losses[-1].rejected and ready >= wanted):
        return None
    last = losses[-1]
    headline = (
        "the kubelet keeps rejecting its pods" if last.rejected else "pods keep being evicted"
    )
    text = with_detail(headline, eviction_cause(last.message) or last.code)
    return _Pattern(last.rejected, last.code, text, losses[0].ended)


def _proposals(
    view: ClusterView, namespace: str, reference: Owner | None
) -> list[tuple[Record, Verdict]]:
    controller = view.resolve(namespace, reference)
    if controller is None or (pattern := view.memo(_pattern, controller)) is None:
        return []
    verdict = Verdict(Status.DEGRADED, pattern.text, RULE, pattern.since)
    return [
        (each, verdict)
        for each in (controller, *view.owners(controller))
        if each.group_kind in kinds.REPLICATED and each.own
    ]


def _was_displaced(pod: Record) -> bool:
    replaced = pod.owner is not None and pod.owner.kind in kinds.REPLICATED
    return replaced and pod.pod_phase == "Failed"


def degrade_controller(view: ClusterView, pod: Record) -> Verdicts:
    return view.memo(_proposals, pod.namespace, pod.owner)


def explain_losses(view: ClusterView, controller: Record, obj: Object) -> Cause | None:
    if (pattern := view.memo(_pattern, controller)) is None:
        return None
    losses = _repeated_losses(view, controller)
    nodes = ", ".join(sorted({each.node for each in losses} - {""})[:5])
    return Cause(
        Reason.PODS_REJECTED if pattern.rejected else Reason.PODS_EVICTED,
        pattern.text,
        (controller.key,),
        qualifier=pattern.code,
        evidence=evidence(
            *(("condition", with_detail(each.code, each.message.strip())) for each in losses[-1:]),
            ("condition", f"{len(losses)} pods ended so" + (f", on {nodes}" if nodes else "")),
        ),
    )


REPEATED_LOSS = Check(
    kinds={kinds.POD}, applies=_was_displaced, run=degrade_controller, stage=Stage.WORKLOAD_VERDICTS
)
LOST_PODS = Explainer(kinds=kinds.REPLICATED, run=explain_losses)
