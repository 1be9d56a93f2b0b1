"""The list of risks."""

from functools import cache

from fleettui.analysis.diagnosis import certificates, restarts, signing_requests
from fleettui.analysis.diagnosis.base import ClusterRisk, Risk
from fleettui.model.objects import GroupKind

# Each that finds something gives a problem, so their order does not matter.
RISKS: tuple[Risk, ...] = (
    certificates.EXPIRY,
    restarts.FREQUENT_RESTARTS,
)
CLUSTER_RISKS: tuple[ClusterRisk, ...] = (signing_requests.UNAPPROVED,)


@cache
def risks_for(kind: GroupKind) -> tuple[Risk, ...]:
    return tuple(risk for risk in RISKS if kind in risk.kinds)
