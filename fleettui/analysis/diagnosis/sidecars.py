"""Sidecars that keep a Job from ending.

The Pod rule knows common ones by name. Any other shows by not being in the Job's template.
"""

from msgspec.structs import replace

from fleettui.analysis.diagnosis.base import RULE, Check, Explainer, Stage, Verdicts, evidence
from fleettui.analysis.diagnosis.containers import containers_of
from fleettui.analysis.diagnosis.stated import stated_cause
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.objects import Object, mappings_at, text_at
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.records import Record

_EXIT_SECONDS = 300  # as in the Pod rule


def _is_partly_done(pod: Record) -> bool:
    if not (pod.owner and pod.owner.kind == kinds.JOB and pod.pod_phase == "Running"):
        return False
    passes = pod.own is not None and pod.own.status is Status.HEALTHY
    return passes and pod.ready is not None and pod.ready[0] < pod.ready[1]


def _template_containers(view: ClusterView, job: Record) -> frozenset[str]:
    listed = mappings_at(job.open(), "spec", "template", "spec", "containers")
    return frozenset(text_at(container, "name") for container in listed)


def degrade_held_pod(view: ClusterView, pod: Record) -> Verdicts:
    job = view.owner(pod)
    named = view.memo(_template_containers, job) if job and job.body else frozenset()
    containers = [each for each in containers_of(pod.open()) if not each.init]
    work = [each for each in containers if each.name in named]
    running = ", ".join(each.name for each in containers if each.running)
    if not (work and running and all(each.has_completed and each.finished_at for each in work)):
        return
    last = max(work, key=lambda each: each.finished_at or 0)
    done = last.finished_at or 0
    if view.has_passed(done - view.clock_skew + _EXIT_SECONDS):
        text = f"sidecar {running} keeps the Job from ending: {last.label} has completed"
        yield pod, Verdict(Status.DEGRADED, text, RULE, done, reason=Reason.JOB_HELD_BY_SIDECAR)


def explain_held_pod(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    if pod.verdict is None or pod.verdict.reason != Reason.JOB_HELD_BY_SIDECAR:
        return None
    states = (f"{c.label} of pod {pod.name}: {c.state}" for c in containers_of(obj) if not c.init)
    observed = evidence(*(("condition", state) for state in states))
    return replace(stated_cause(pod, pod.verdict, obj), evidence=observed)


HELD_JOB = Explainer(kinds={kinds.POD}, run=explain_held_pod)
INJECTED_SIDECAR = Check(
    kinds={kinds.POD}, applies=_is_partly_done, run=degrade_held_pod, stage=Stage.POD_VERDICTS
)
