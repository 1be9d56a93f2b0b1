"""Normal events as evidence: a probe's kill, preemption, a wait for a volume."""

from msgspec.structs import replace

from fleettui.analysis.diagnosis.base import evidence
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.messages.node_autoscalers import DECISIONS
from fleettui.store.records import Record

_MOST_TOLD = 2
_REPLACEMENT_SECONDS = 300  # a StatefulSet's pod is made again only when the old one has stopped


def with_normal_events(view: ClusterView, cause: Cause) -> Cause:
    """The cause, with what the Normal events of its pod and its claim add."""
    told: list[str] = []
    for key in cause.chain:
        if key.group_kind in (kinds.POD, kinds.CLAIM) and (record := view.get(key)):
            told += _preemption(view, record)
            told += (
                event.message
                for event in view.events(record)
                # An autoscaler's latest decision is evidence already, and older ones mislead.
                if not event.warning and event.reason not in DECISIONS
                if not cause.container or event.container in ("", cause.container)
            )
    added = evidence(*(("event", text) for text in told[:_MOST_TOLD]))
    return replace(cause, evidence=tuple(dict.fromkeys(cause.evidence + added))) if told else cause


def _preemption(view: ClusterView, pod: Record) -> list[str]:
    """What became of the pod that this one replaces, if that was preempted."""
    if pod.pod_phase != "Pending" or pod.node or not (pod.owner and pod.created):
        return []
    return [
        f"it replaces pod {event.subject[2]}: {event.message}"
        for event in view.preemptions(pod)
        if abs(pod.created - event.at) <= _REPLACEMENT_SECONDS
    ][:1]
