"""Objects that go with their namespace.

Kubernetes deletes a namespace's pods first, so all that needs them looks broken until its turn.
"""

from fleettui.analysis.diagnosis.base import RULE, Check, Stage, Verdicts, only_builtin_objects
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record

_TEARDOWN_SECONDS = 300


def teardown_verdict(view: ClusterView, name: str) -> Verdict | None:
    """The verdict for what fails in a namespace, while its deletion is recent."""
    namespace = view.find(kinds.NAMESPACE, "", name)
    since = namespace.own.since if namespace and namespace.deleting and namespace.own else None
    if since is None or view.has_passed(since - view.clock_skew + _TEARDOWN_SECONDS):
        return None
    return Verdict(Status.PROGRESSING, "its namespace is being deleted", RULE, since)


def excuse(view: ClusterView, record: Record) -> Verdicts:
    if verdict := view.memo(teardown_verdict, record.namespace):
        yield record, verdict


def _fails(record: Record) -> bool:
    failing = record.own is not None and record.own.status is Status.DEGRADED
    return failing and only_builtin_objects(record)


WORKLOAD = Check(kinds=kinds.WORKLOADS, applies=_fails, run=excuse, stage=Stage.WORKLOAD_VERDICTS)
DEPENDENT = Check(
    kinds={kinds.AUTOSCALER, kinds.DISRUPTION_BUDGET, *kinds.ROUTES},
    applies=_fails,
    run=excuse,
    stage=Stage.OTHER_VERDICTS,
)
