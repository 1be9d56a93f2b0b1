"""Pods that do not get as far as their containers. Only their events tell why."""

from typing import NamedTuple

from fleettui.analysis.diagnosis.base import (
    RULE,
    SETTLING_SECONDS,
    Check,
    Explainer,
    Stage,
    Verdicts,
    evidence,
    with_detail,
)
from fleettui.analysis.diagnosis.containers import containers_of
from fleettui.analysis.diagnosis.csi_drivers import driver_key
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.messages.config import AbsentSource
from fleettui.model.messages.starts import StartFailure, Step, parse_start_failure
from fleettui.model.objects import Object, mappings_at, text_at, value_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record
from fleettui.store.warnings import Event

_TRIES = 3
# A new node's agents take this long to come up, and a volume to leave the node that had it.
_AGENT_SECONDS = 60
_DETACH_SECONDS = 120

_HEADLINES = {
    Reason.VOLUME_MOUNT_FAILED: "cannot mount a volume",
    Reason.NETWORK_PLUGIN_FAILED: "the network plugin is not ready",
    Reason.POD_ADDRESSES_EXHAUSTED: "no IP address is free for the pod",
    Reason.CGROUP_FAILED: "cannot create its cgroup",
    Reason.DEVICE_NOT_PREPARED: "cannot prepare its devices",
    Reason.SANDBOX_FAILED: "cannot create its sandbox",
    Reason.POD_START_FAILED: "cannot start",
}
_VOLUME_HEADLINES = {
    "FailedAttachVolume": "cannot attach a volume",
    "FailedMapVolume": "cannot map a block volume",
}
_EXACT = (Reason.HOST_PATH_INVALID, Reason.CSI_DRIVER_MISSING)


class _Obstacle(NamedTuple):
    """A warning that keeps a pod from starting."""

    event: Event
    failure: StartFailure


def _obstacles(view: ClusterView, pod: Record) -> list[_Obstacle]:
    """Those of the step that failed last, the most telling first."""
    events = view.warnings(pod) if pod.pod_phase == "Pending" else ()
    parsed = ((event, parse_start_failure(event.reason, event.message)) for event in events)
    found = [_Obstacle(event, failure) for event, failure in parsed if failure]
    # Anyone may warn about a pod, so an unknown warning counts only if it keeps coming.
    found = [each for each in found if each.failure.step is not Step.OTHER] or [
        each for each in found if pod.node and each.event.count >= _TRIES
    ]
    return sorted(
        (each for each in found if each.failure.step is found[0].failure.step),
        key=lambda each: (
            not isinstance(each.event.meaning, AbsentSource),
            each.failure.reason not in _EXACT,
            each.failure.only_timeout,
        ),
    )


def _is_past_setup(pod: Object) -> bool:
    """Whether it has its volumes and its sandbox, so that warnings about them are history."""
    conditions = mappings_at(pod, "status", "conditions")
    states = ((each.get("type"), each.get("status")) for each in conditions)
    has_sandbox = ("PodReadyToStartContainers", "True") in states
    return has_sandbox or not all(each.never_started for each in containers_of(pod))


def explain_start_failure(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    obstacles = _obstacles(view, pod)
    return _cause(view, pod, obstacles) if obstacles and not _is_past_setup(obj) else None


def _cause(view: ClusterView, pod: Record, obstacles: list[_Obstacle]) -> Cause:
    event, failure = obstacles[0]
    reason, qualifier, step, culprit = failure.reason, "", "", None
    absent = event.meaning if isinstance(event.meaning, AbsentSource) else None
    if failure.step is Step.VOLUMES and absent:
        absent = absent._replace(name=absent.name or _source_of(pod, failure.volume, absent))
        reason, qualifier = Reason.CONFIG_MISSING, f"{absent.kind} {absent.name}".strip()
        lack = f"has no key {absent.key}" if absent.key else "not found"
        text = f"{qualifier} {lack}, so a volume cannot be mounted"
    elif reason is Reason.HOST_PATH_INVALID:
        text = f"hostPath {failure.detail} on {_node(pod)}"
    elif reason is Reason.CSI_DRIVER_MISSING:
        text = f"CSI driver {failure.name} is not registered on {_node(pod)}"
        culprit = driver_key(view, failure.name)
    elif reason is Reason.VOLUME_IN_USE:
        holder = f"pod {failure.name} on another node" if failure.name else "another node"
        text = f"multi-attach: {holder} still holds volume {failure.volume}"
        if view.memo(_stays, pod.namespace, failure.name):
            step = (
                f"stop pod {failure.name}; a Deployment with such a volume needs strategy Recreate"
            )
    else:
        text = with_detail(_VOLUME_HEADLINES.get(event.reason, _HEADLINES[reason]), failure.detail)
        qualifier = event.reason if failure.step is Step.OTHER else ""
    return Cause(
        reason,
        text,
        (pod.key,),
        qualifier=qualifier,
        evidence=evidence(*(("event", each.event.message) for each in obstacles)),
        secret=absent.secret if absent else "",
        next_step=step,
        culprit=culprit,
    )


def _source_of(pod: Record, volume_name: str, absent: AbsentSource) -> str:
    """The name of the ConfigMap or Secret from which a volume takes the absent key."""
    field = "secret" if absent.kind == "secret" else "configMap"
    for volume in mappings_at(pod.open(), "spec", "volumes"):
        parts = (volume, *mappings_at(volume, "projected", "sources"))
        for part in parts if volume.get("name") == volume_name else ():
            source = value_at(part, field)
            if any(item.get("key") == absent.key for item in mappings_at(source, "items")):
                return text_at(source, "secretName") or text_at(source, "name")
    return ""


def _node(pod: Record) -> str:
    return f"node {pod.node}" if pod.node else "its node"


def _stays(view: ClusterView, namespace: str, name: str) -> bool:
    """Whether a pod that holds a volume is there and is not about to let go of it."""
    holder = view.find(kinds.POD, namespace, name) if name else None
    return bool(holder and not holder.deleting and not holder.finished)


def _lasts(view: ClusterView, pod: Record, obstacles: list[_Obstacle]) -> bool:
    failure = obstacles[0].failure
    # The wait for a node is no part of the time that its start may take.
    began = (pod.own.since if pod.own else None) or pod.created or 0
    if failure.reason is Reason.VOLUME_IN_USE:
        held = view.memo(_stays, pod.namespace, failure.name)
        return view.has_passed(began + (SETTLING_SECONDS if held else _DETACH_SECONDS))
    if failure.step is Step.NETWORK or failure.reason is Reason.CSI_DRIVER_MISSING:
        return view.has_passed(began + _AGENT_SECONDS)
    tries = max(each.event.count for each in obstacles)
    # A kubelet tries again within seconds, so a lone warning has passed, and it is pulling images.
    is_current = tries > 1 or failure.reason in _EXACT
    return tries >= _TRIES or (is_current and view.has_passed(began + SETTLING_SECONDS))


def _is_pending(pod: Record) -> bool:
    waiting = pod.own is not None and pod.own.status is Status.PROGRESSING
    return waiting and pod.pod_phase == "Pending" and not pod.deleting


def degrade_lasting_failure(view: ClusterView, pod: Record) -> Verdicts:
    obstacles = _obstacles(view, pod)
    if obstacles and pod.own and _lasts(view, pod, obstacles) and not _is_past_setup(pod.open()):
        yield pod, Verdict(Status.DEGRADED, _cause(view, pod, obstacles).text, RULE, pod.own.since)


START_FAILURE = Explainer(kinds={kinds.POD}, run=explain_start_failure, reads={kinds.EVENT})
LASTING_START_FAILURE = Check(
    kinds={kinds.POD},
    applies=_is_pending,
    run=degrade_lasting_failure,
    stage=Stage.POD_VERDICTS,
    reads={kinds.EVENT},
)
