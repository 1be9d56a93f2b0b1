"""Rollouts that fail: whether the old version still serves, and pods left on an old revision."""

from typing import NamedTuple

from msgspec.structs import replace

from fleettui.analysis.diagnosis.base import Explainer, evidence, with_detail
from fleettui.analysis.diagnosis.crashes import explain_container
from fleettui.analysis.diagnosis.hooks import explain_hook
from fleettui.analysis.diagnosis.images import explain_pull
from fleettui.analysis.diagnosis.probes import explain_probe
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import Object, count_at, text_at
from fleettui.model.reasons import Reason
from fleettui.model.text import counted
from fleettui.model.verdict import Status
from fleettui.store.records import Owner, Record

_REVISION = "deployment.kubernetes.io/revision"
_REVISION_LABEL = "controller-revision-hash"


class _Update(NamedTuple):
    """The rolling update of a StatefulSet that replaces no pod until all are ready."""

    current: str
    wanted: str
    first_ordinal: int  # the pods below it are meant to stay as they are
    begun: bool


def with_rollout(view: ClusterView, workload: Record, cause: Cause) -> Cause:
    """A workload's cause, which also says so if only its new version suffers from it."""
    if workload.group_kind not in kinds.REPLICATED or cause.culprit:
        return cause
    failing = view.get(cause.chain[1]) if len(cause.chain) > 1 else None
    if failing is None or cause.reason == Reason.STUCK_ON_OLD_REVISION:
        return cause
    if not (serving := _old_pods_ready(view, workload, failing)):
        return cause
    noted = f"the rollout fails; the old version still serves with {counted(serving, 'pod')}"
    return replace(
        cause,
        old_version_serves=True,
        evidence=cause.evidence + evidence(("condition", noted)),
    )


def _old_pods_ready(view: ClusterView, workload: Record, failing: Record) -> int:
    others = [each for each in view.children(workload) if each.ready and each.ready[0]]
    if failing.group_kind == kinds.REPLICA_SET:
        return sum(
            each.ready[0]
            for each in others
            if each.ready
            and each is not failing
            and each.was(Status.HEALTHY)
            and view.memo(_revision, each) < view.memo(_revision, failing)
        )
    revision = failing.labels.get(_REVISION_LABEL)
    return sum(
        each.labels.get(_REVISION_LABEL, revision) != revision
        and (each.created or 0) < (failing.created or 0)
        and each.was(Status.HEALTHY)
        for each in (others if revision else ())
    )


def _revision(view: ClusterView, replica_set: Record) -> int:
    revision = text_at(view.track(replica_set).open(), "metadata", "annotations", _REVISION)
    return int(revision) if revision.isdecimal() else 0


def _ordered_update(view: ClusterView, namespace: str, reference: Owner) -> _Update | None:
    owner = view.resolve(namespace, reference)
    obj = owner.open() if owner and owner.body else {}
    spec, status = obj.get("spec"), obj.get("status")
    by_hand = text_at(spec, "updateStrategy", "type") == "OnDelete"
    wanted = text_at(status, "updateRevision")
    if by_hand or not wanted or text_at(spec, "podManagementPolicy") == "Parallel":
        return None
    partition = count_at(spec, "updateStrategy", "rollingUpdate", "partition")
    return _Update(
        text_at(status, "currentRevision"),
        wanted,
        count_at(spec, "ordinals", "start") + partition,
        count_at(status, "updatedReplicas") > 0,
    )


def explain_old_revision(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    """The controller waits for a broken pod to be ready before it gives it the mended template."""
    owner, revision = pod.owner, pod.labels.get(_REVISION_LABEL)
    if not (owner and owner.kind == kinds.STATEFUL_SET and revision and pod.verdict):
        return None
    update = view.memo(_ordered_update, pod.namespace, owner)
    if update is None or revision == update.wanted or not pod.was(Status.DEGRADED):
        return None
    ordinal = pod.name.rpartition("-")[2]
    held = not ordinal.isdecimal() or int(ordinal) < update.first_ordinal
    # One that fails while it awaits its turn in a rollout has a fault of its own.
    if held or (revision == update.current and update.begun):
        return None
    explainers = explain_pull, explain_hook, explain_probe, explain_container
    own = next(filter(None, (explain(view, pod, obj) for explain in explainers)), None)
    failure = pod.verdict.message
    return Cause(
        Reason.STUCK_ON_OLD_REVISION,
        with_detail(f"pod {pod.name} is stuck on an old revision", own.text if own else failure),
        (pod.key,),
        evidence=evidence(
            ("spec", f"the pod has revision {revision}, and the StatefulSet {update.wanted}"),
            ("condition", failure),
        ),
        next_step=f"delete pod {pod.name}, as a StatefulSet updates no pod while one is not ready",
    )


OLD_REVISION = Explainer(
    kinds={kinds.POD}, run=explain_old_revision, reads={kinds.EVENT, kinds.NODE}
)
