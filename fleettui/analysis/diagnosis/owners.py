"""Passes a pod's failure up to its owners, so that they have the status of their problem."""

from fleettui.analysis.diagnosis.base import RULE, Check, Stage, Verdicts
from fleettui.analysis.diagnosis.explainers import own_cause
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.verdict import PASSING, Status, Verdict
from fleettui.store.records import Owner, Record


def _is_failing(pod: Record) -> bool:
    verdict, owner = pod.verdict, pod.owner
    if not (owner and verdict and verdict.status is Status.DEGRADED and verdict.is_base):
        return False
    return owner.kind == kinds.JOB or not pod.finished


def degrade_owners(view: ClusterView, pod: Record) -> Verdicts:
    owners = view.memo(_owners_to_degrade, pod.namespace, pod.owner)
    if owners and pod.verdict and (cause := view.memo(own_cause, pod)):
        verdict = Verdict(Status.DEGRADED, cause.text, RULE, pod.verdict.since)
        yield from ((owner, verdict) for owner in owners)


def _owners_to_degrade(view: ClusterView, namespace: str, reference: Owner | None) -> list[Record]:
    """The owners that do not yet admit it: any that is on its way, and a workload that passes.

    Another kind of owner that says it is well has the last word, as an operator may know better.
    """
    nearest = view.resolve(namespace, reference)
    found = []
    for owner in (nearest, *view.owners(nearest)) if nearest else ():
        if owner.own and not owner.deleting and owner.group_kind != kinds.POD:
            claims_well = owner.own.status in PASSING and owner.group_kind in kinds.WORKLOADS
            if claims_well or owner.own.status is Status.PROGRESSING:
                found.append(owner)
    return found


FAILING_POD = Check(
    kinds={kinds.POD}, applies=_is_failing, run=degrade_owners, stage=Stage.WORKLOAD_VERDICTS
)
