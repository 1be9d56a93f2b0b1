"""Pods that no scheduler looks at. One that runs answers within seconds, if only to refuse."""

from fleettui.analysis.diagnosis.base import RULE, Check, Explainer, Stage, Verdicts, evidence
from fleettui.analysis.diagnosis.control_plane import DEFAULT_SCHEDULER, sole_host
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds, leases
from fleettui.model.cause import Cause
from fleettui.model.objects import Object, ObjectKey, text_at
from fleettui.model.problem import CONTROL_PLANE
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.facts import PodFacts
from fleettui.store.records import Record

_ANSWER_SECONDS = 60  # enough for a change of leader, or a queue of some thousand pods


def _is_unseen(pod: Record) -> bool:
    return isinstance(pod.facts, PodFacts) and pod.facts.unseen and not pod.deleting


def explain_unseen(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    if not (_is_unseen(pod) and pod.created) or (host := view.memo(sole_host)) is None:
        return None
    if not view.has_passed(pod.created + _ANSWER_SECONDS):
        return None
    name = text_at(obj, "spec", "schedulerName") or DEFAULT_SCHEDULER
    if name == DEFAULT_SCHEDULER:
        who = f"the scheduler on {host}" if host else "the scheduler"
        culprit, text = host or leases.SCHEDULER, f"{who} is likely down: it answers no new pod"
    else:
        culprit, text = name, f"waiting for scheduler {name}, which has not answered"
    return Cause(
        Reason.SCHEDULER_DOWN,
        text,
        (pod.key,),
        qualifier=name,
        evidence=evidence(
            ("condition", f"pod {pod.path} has no node and no PodScheduled condition")
        ),
        culprit=ObjectKey(view.name, "", CONTROL_PLANE, "", culprit),
    )


def degrade_unseen(view: ClusterView, pod: Record) -> Verdicts:
    """Only for the default scheduler: a batch scheduler may queue pods without a word."""
    if pod.created and view.has_passed(since := pod.created + _ANSWER_SECONDS):
        cause = explain_unseen(view, pod, pod.open())
        if cause and cause.qualifier == DEFAULT_SCHEDULER:
            yield pod, Verdict(Status.DEGRADED, cause.text, RULE, since)


UNSEEN = Explainer(kinds={kinds.POD}, run=explain_unseen, reads={kinds.NODE})
UNSEEN_POD = Check(
    kinds={kinds.POD},
    applies=lambda pod: _is_unseen(pod) and pod.own and pod.own.status is Status.PROGRESSING,
    run=degrade_unseen,
    stage=Stage.POD_VERDICTS,
    reads={kinds.NODE},
)
