"""Tells a slow scale-up from a loss of pods, which a workload's own status cannot."""

from fleettui.analysis.diagnosis.cause import RULE, Derived
from fleettui.model import kinds
from fleettui.model.objects import mappings_at, text_at
from fleettui.model.verdict import PASSING, Status, Verdict
from fleettui.store.cluster import Cluster
from fleettui.store.records import Record

STARTUP_SECONDS = 300  # as the Pod rule allows
_REVISION = "deployment.kubernetes.io/revision"


def still_growing(
    cluster: Cluster, unhealthy: list[Record], derived: Derived, now: float
) -> Derived:
    """Workloads that have outlasted their grace, though all they lack is new and starting."""
    growing = {}
    for workload in unhealthy:
        own, ready = workload.own, workload.ready
        if not (own and ready and ready[0] and workload.group_kind in kinds.WORKLOADS):
            continue
        failing = [result for result in workload.results if result.status not in PASSING]
        only_short = (
            len(failing) == 1 and own.rule.startswith("builtin/") and _only_short(workload, own)
        )
        if not only_short or workload.was_healthy or workload in derived:
            continue
        pods = [
            r
            for r in cluster.relations.descendants(workload)
            if r.group_kind == kinds.POD and not r.finished
        ]
        awaited = [pod for pod in pods if not (pod.own and pod.own.status in PASSING)]
        if (
            awaited
            and len(pods) >= ready[1]
            and all(_is_starting(pod, derived, now) for pod in awaited)
        ):
            growing[workload] = Verdict(
                Status.PROGRESSING, f"{own.message}, the rest starting", RULE
            )
    return growing


def _only_short(workload: Record, own: Verdict) -> bool:
    if own.status is not Status.DEGRADED:
        return False
    if own.degraded_after is not None or workload.group_kind != kinds.DEPLOYMENT:
        return own.degraded_after is not None
    obj = workload.open()
    scaled = text_at(obj, "metadata", "annotations", _REVISION) != str(workload.generation)
    states = {
        (text_at(c, "type"), text_at(c, "status")) for c in mappings_at(obj, "status", "conditions")
    }
    failed = states & {("Progressing", "False"), ("ReplicaFailure", "True")}
    return scaled and workload.generation > 1 and not failed


def _is_starting(pod: Record, derived: Derived, now: float) -> bool:
    young = now - (pod.created or 0) < STARTUP_SECONDS and not pod.deleting
    return young and pod not in derived and bool(pod.own and pod.own.status is Status.PROGRESSING)
