"""The list of explainers."""

from fleettui.analysis.diagnosis import (
    admission,
    aggregated_apis,
    certificates,
    crashes,
    cron_jobs,
    evictions,
    gateways,
    hooks,
    images,
    miswiring,
    namespaces,
    nodes,
    pod_startup,
    probes,
    quotas,
    rollouts,
    routes,
    scale_to_zero,
    scheduler,
    scheduling,
    service_selectors,
    sidecars,
    stated,
    volumes,
    waits,
    webhooks,
)
from fleettui.analysis.diagnosis.normal_events import with_normal_events
from fleettui.analysis.view import ClusterView
from fleettui.model.cause import Cause
from fleettui.model.secrets import redact_strings, secrets_of
from fleettui.model.verdict import PASSING
from fleettui.store.records import Record

# The first to name a cause decides.
EXPLAINERS = (
    nodes.STRANDED_POD,
    service_selectors.NEAR_SELECTOR,
    miswiring.MISWIRING,
    scale_to_zero.NEEDED_SERVICE,
    gateways.LOST_PARENT,
    routes.ABSENT_BACKEND,
    webhooks.DEAD_WEBHOOK,
    namespaces.TERMINATING,
    waits.WAIT,
    certificates.FAILURE,
    cron_jobs.OVERDUE_RUNS,
    sidecars.HELD_JOB,
    stated.DELETION_OR_RULE,
    routes.ABSENT_CLASS,
    aggregated_apis.API_DOWN,
    aggregated_apis.BLIND_AUTOSCALER,
    nodes.NODE_FAILURE,
    scheduler.UNSEEN,
    rollouts.OLD_REVISION,
    crashes.STARVED_SANDBOX,
    pod_startup.START_FAILURE,
    volumes.WAITING_POD,
    quotas.REFUSED_CLAIM,
    scheduling.UNSCHEDULED,
    scheduling.ABSENT_NODE,
    images.PULL_FAILURE,
    hooks.HOOK_FAILURE,
    probes.PROBE_FAILURE,
    crashes.CONTAINER_FAILURE,
    evictions.LOST_PODS,
    volumes.UNBOUND_CLAIM,
    admission.REFUSAL,
)


def own_cause(view: ClusterView, record: Record) -> Cause | None:
    """What is wrong with an object itself, without a look at what it owns. None if it passes."""
    verdict = record.verdict
    if verdict is None or verdict.status in PASSING:
        return None
    # What a drill-down fetches for a reported object must not change its problem.
    obj = {} if view.from_report else record.open()
    if known := secrets_of(obj):
        # A status may repeat a password from the spec, and explainers quote statuses.
        obj["status"] = redact_strings(obj.get("status"), known)
    for explainer in EXPLAINERS if record.body and fails_base_check(record) else ():
        applies = explainer.kinds is None or record.group_kind in explainer.kinds
        if applies and (cause := explainer.run(view, record, obj)):
            return with_normal_events(view, cause)
    return stated.stated_cause(record, verdict, obj)


def fails_base_check(record: Record) -> bool:
    """Whether the kind's own check objects. If only a team's rule does, that rule is the cause."""
    if record.derived and not record.derived.profile:
        return record.derived.is_base
    return any(result.is_base and result.status not in PASSING for result in record.results)
