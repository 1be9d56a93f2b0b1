"""Verdicts that no rule can reach from one object, because the evidence is in others.

They are written into the store, so that every view and output gives the same answer.
"""

from collections.abc import Iterator

from fleettui.analysis.diagnosis.cause import RULE, SETTLING_SECONDS, Derived
from fleettui.analysis.diagnosis.causes import refusal_of
from fleettui.analysis.diagnosis.growth import still_growing
from fleettui.analysis.diagnosis.history import History
from fleettui.analysis.diagnosis.pods import pod_cause, start_failure
from fleettui.analysis.diagnosis.selecting import (
    idle_budgets,
    service_verdict,
    services_without_endpoints,
)
from fleettui.model import kinds
from fleettui.model.verdict import PASSING, RANK, Status, Verdict, worst
from fleettui.store.cluster import Cluster
from fleettui.store.records import Record


def derive(cluster: Cluster, now: float) -> Derived:
    """Takes time in proportion to what is unwell, not to the size of the cluster."""
    derived: Derived = {}
    history = History(cluster)
    unhealthy = [record for record in cluster.unhealthy() if record.body]
    for record in unhealthy:
        if verdict := history.verdict(record) or _from_events(cluster, record, now):
            derived[record] = verdict
    derived.update(_stranded_pods(cluster))
    for record in unhealthy:
        if record.group_kind == kinds.POD:
            _raise_to_owners(cluster, record, derived)
        elif record.group_kind == kinds.JOB and record not in derived:
            derived.update(_raise_to_schedule(cluster, record))
    derived.update(still_growing(cluster, unhealthy, derived, now))
    derived.update(idle_budgets(cluster, unhealthy))
    for service in services_without_endpoints(cluster):
        verdict = service_verdict(cluster, service, derived, now)
        if verdict and service.own and RANK[verdict.status] <= RANK[service.own.status]:
            derived[service] = verdict
    for record in unhealthy:
        own_checks = (r for r in record.results if r.profile and r.profile == record.deployed_by)
        current = derived.get(record) or record.own
        verdict = worst([*filter(None, [current]), *own_checks])
        if verdict and verdict is not current:
            derived[record] = verdict
    return derived


def _from_events(cluster: Cluster, record: Record, now: float) -> Verdict | None:
    own = record.own
    if record.deleting or not (own and own.status is Status.PROGRESSING):
        return None
    if record.group_kind != kinds.POD:
        failure = refusal_of(cluster, record, now)
    elif failure := start_failure(cluster, record):
        lasting = any(event.count > 2 for event in cluster.warnings.about(record))
        failure = failure if lasting or now - (record.created or 0) > SETTLING_SECONDS else ""
    return Verdict(Status.DEGRADED, failure, RULE, own.since) if failure else None


def _stranded_pods(cluster: Cluster) -> Iterator[tuple[Record, Verdict]]:
    def silent() -> list[Record]:
        return [node for node in cluster.records_of(kinds.NODE) if node.phase == "Unknown"]

    for node in cluster.remember("silent nodes", cluster.revisions(kinds.NODE), silent):
        since = node.own.since if node.own else None
        for pod in cluster.relations.pods_on(node.name):
            if pod.own and not pod.finished:
                status = Status.DEGRADED if pod.own.status is Status.DEGRADED else Status.UNKNOWN
                message = f"{pod.phase or 'its state'} is doubtful: node {node.name} is silent"
                yield pod, Verdict(status, message, RULE, since)


def _raise_to_owners(cluster: Cluster, pod: Record, derived: Derived) -> None:
    """A workload is not merely on its way while its pods are failing."""
    verdict = derived.get(pod) or pod.own
    if not (verdict and verdict.status is Status.DEGRADED and verdict.is_base):
        return
    if pod.finished and pod.owner and pod.owner.kind != kinds.JOB:
        return
    raised = None
    for owner in cluster.relations.owners(pod):
        waiting = owner.own and owner.own.status is Status.PROGRESSING and not owner.deleting
        if waiting and owner not in derived:
            raised = raised or Verdict(
                Status.DEGRADED, pod_cause(cluster, pod).text, RULE, verdict.since
            )
            derived[owner] = raised


def _raise_to_schedule(cluster: Cluster, job: Record) -> Iterator[tuple[Record, Verdict]]:
    """When runs overlap, a CronJob's own status can hide that the latest one failed."""
    schedule = cluster.relations.owner(job)
    if not (schedule and schedule.group_kind == kinds.CRON_JOB and schedule.own and job.own):
        return
    if job.own.status is Status.DEGRADED and job.own.is_base and schedule.own.status in PASSING:
        message = f"last run failed: {job.own.message}"
        yield schedule, Verdict(Status.DEGRADED, message, RULE, job.own.since)
