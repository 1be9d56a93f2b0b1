"""Follows an object that is not healthy down to what is at fault."""

from fleettui.analysis.diagnosis.cause import Cause, stated_cause
from fleettui.analysis.diagnosis.links import dependencies, has_own_fault
from fleettui.analysis.diagnosis.pods import claim_cause, node_cause, pod_cause, stranding_node
from fleettui.model import kinds
from fleettui.model.verdict import PASSING, RANK, Status
from fleettui.store.cluster import Cluster
from fleettui.store.records import Record
from fleettui.store.relations import DEEPEST_CHAIN

# The controller retries a refused pod with a back-off of up to about 17 minutes.
_REFUSAL_LASTS_SECONDS = 20 * 60
_DELETION_SECONDS = 120
_REFUSALS = (
    ("quota", "quota refuses the pods"),
    ("podsecurity", "pod security refuses the pods"),
    ("webhook", "admission refuses the pods"),
    ("validatingadmissionpolicy", "admission refuses the pods"),
)


def diagnose(cluster: Cluster, record: Record, now: float) -> Cause:
    return _diagnose(cluster, record, now, ())


def _diagnose(cluster: Cluster, record: Record, now: float, above: tuple[Record, ...]) -> Cause:
    kind, verdict = record.group_kind, record.verdict
    if verdict is None or verdict.status in PASSING or not record.body or not _is_base(record):
        return stated_cause(record)
    if kind == kinds.POD:
        return pod_cause(cluster, record)
    if record.deleting or has_own_fault(record):
        return stated_cause(record)
    if kind == kinds.NODE:
        return node_cause(record)
    if kind == kinds.CLAIM:
        return claim_cause(cluster, record)
    above = (*above, record)
    below = [other for other in _suspects(cluster, record) if other not in above]
    if below and len(above) < DEEPEST_CHAIN:
        worst = min(below, key=lambda other: _suspicion(cluster, other))
        cause = _diagnose(cluster, worst, now, above)
        # Something that is merely on its way says no more than the object itself does.
        culprit = cause.culprit
        held = culprit.deleting and now - (culprit.since or now) > _DELETION_SECONDS
        if cause.signature or held or not culprit.was(Status.PROGRESSING):
            return cause.through(record)
    if refusal := refusal_of(cluster, record, now):
        return Cause(refusal, (record,), refusal.partition(":")[0])
    return stated_cause(record)


def _is_base(record: Record) -> bool:
    """Whether the kind's own check objects. If only a team's rule does, that rule is the cause."""
    if record.derived and not record.derived.profile:
        return True
    return any(result.is_base and result.status not in PASSING for result in record.results)


def _suspects(cluster: Cluster, record: Record) -> list[Record]:
    found = [
        other
        for other in dependencies(cluster, record)
        if other.verdict and not other.was(*PASSING) and _is_base(other)
    ]
    if record.group_kind == kinds.CRON_JOB:
        failed = [job for job in found if job.was(Status.DEGRADED)]
        return sorted(failed, key=lambda job: job.created or 0)[-1:]
    if record.group_kind in kinds.WORKLOADS and record.group_kind != kinds.JOB:
        # A finished pod has been replaced, and explains nothing about those that run now.
        return [other for other in found if not other.finished]
    return found


def _suspicion(cluster: Cluster, record: Record) -> tuple[bool, int, float, str]:
    """A fault of the object's own comes before a dead node, which has a row to itself."""
    rank = RANK[record.verdict.status] if record.verdict else len(RANK)
    own_fault = record.was(Status.DEGRADED) and not _only_stranded(cluster, record)
    return not own_fault, rank, -(record.created or 0), record.name


def _only_stranded(cluster: Cluster, record: Record) -> bool:
    pods = [record] if record.group_kind == kinds.POD else cluster.relations.children(record)
    unhealthy = [pod for pod in pods if not pod.was(*PASSING)]
    return bool(unhealthy) and all(stranding_node(cluster, pod) for pod in unhealthy)


def refusal_of(cluster: Cluster, workload: Record, now: float) -> str:
    """Why a controller cannot create pods. Only ReplicaSets say so in their status."""
    if workload.group_kind not in (kinds.STATEFUL_SET, kinds.DAEMON_SET, kinds.JOB):
        return ""
    refused = (e for e in cluster.warnings.about(workload) if e.reason == "FailedCreate")
    event = next(refused, None)
    if event is None or (now - event.at > _REFUSAL_LASTS_SECONDS and not cluster.from_files):
        return ""
    pods = [pod for pod in cluster.relations.children(workload) if pod.group_kind == kinds.POD]
    got_through = any((pod.created or 0) > event.at for pod in pods)
    if got_through or (workload.ready and len(pods) >= workload.ready[1]):
        return ""
    known = (headline for word, headline in _REFUSALS if word in event.message.lower())
    return f"{next(known, 'cannot create pods')}: {event.message}"
