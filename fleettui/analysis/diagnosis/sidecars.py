"""Sidecars that keep a Job from ending, and those that are stopped once its work is done.

The Pod rule knows common ones by name. Any other shows by not being in the Job's template.
"""

from msgspec.structs import replace

from fleettui.analysis.diagnosis.base import (
    RULE,
    Check,
    Explainer,
    Stage,
    Verdicts,
    evidence,
    only_builtin_objects,
)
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


def _may_be_finishing(pod: Record) -> bool:
    failing = pod.own is not None and pod.own.status is Status.DEGRADED
    runs_for_ever = pod.owner is not None and pod.owner.kind in kinds.REPLICATED
    return failing and pod.pod_phase == "Running" and not runs_for_ever


def excuse_stopped_sidecar(view: ClusterView, pod: Record) -> Verdicts:
    """A sidecar may end with any code, and its pod says Running for a while before Succeeded."""
    containers = containers_of(pod.open())
    done = all(each.has_completed for each in containers if not each.init)
    stopped = any(each.init and each.ended is not None and each.at_fault for each in containers)
    if done and stopped and only_builtin_objects(pod):
        yield pod, Verdict(Status.PROGRESSING, "its work is done, and its sidecars stop", RULE)


HELD_JOB = Explainer(kinds={kinds.POD}, run=explain_held_pod)
INJECTED_SIDECAR = Check(
    kinds={kinds.POD}, applies=_is_partly_done, run=degrade_held_pod, stage=Stage.POD_VERDICTS
)
STOPPED_SIDECAR = Check(
    kinds={kinds.POD},
    applies=_may_be_finishing,
    run=excuse_stopped_sidecar,
    stage=Stage.POD_VERDICTS,
)
