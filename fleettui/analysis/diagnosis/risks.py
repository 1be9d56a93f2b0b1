"""The list of risks."""

from functools import cache

from fleettui.analysis.diagnosis import (
    autoscalers,
    certificates,
    drains,
    long_jobs,
    misscheduled,
    quotas,
    restarts,
    routes,
    scale_to_zero,
    signing_requests,
    webhooks,
)
from fleettui.analysis.diagnosis.base import ClusterRisk, Risk
from fleettui.model.objects import GroupKind

# Each that finds something gives a problem, so their order does not matter.
RISKS: tuple[Risk, ...] = (
    certificates.EXPIRY,
    restarts.FREQUENT_RESTARTS,
    autoscalers.AT_MAXIMUM,
    drains.BLOCKED_DRAIN,
    long_jobs.RUNS_LONG,
    misscheduled.MISSCHEDULED,
    quotas.NEARLY_USED,
    routes.TARGET_PORT,
    scale_to_zero.LIKELY_IN_USE,
    webhooks.LEFT_BEHIND,
)
CLUSTER_RISKS: tuple[ClusterRisk, ...] = (signing_requests.UNAPPROVED,)


@cache
def risks_for(kind: GroupKind) -> tuple[Risk, ...]:
    return tuple(risk for risk in RISKS if kind in risk.kinds)
