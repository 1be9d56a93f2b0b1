"""Probes that fail."""

from fleettui.analysis.diagnosis.base import Explainer, evidence, with_detail
from fleettui.analysis.diagnosis.containers import Container, containers_of, suspect
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.cause import Cause
from fleettui.model.messages.probes import ProbeFailure
from fleettui.model.objects import Object
from fleettui.model.reasons import Reason
from fleettui.store.records import Record
from fleettui.store.warnings import Event

_REASONS = {
    "Readiness": Reason.READINESS_PROBE_FAILED,
    "Liveness": Reason.LIVENESS_PROBE_FAILED,
    "Startup": Reason.STARTUP_PROBE_FAILED,
}
# Where several probes fail, the cause must not change with each event. The others run only once
# the startup probe has passed, and a readiness probe restarts nothing.
_IN_THE_FIRST_RUN = ("Readiness", "Liveness", "Startup")
_AFTER_A_RESTART = ("Liveness", "Startup", "Readiness")


def explain_probe(view: ClusterView, pod: Record, obj: Object) -> Cause | None:
    events = [(e.meaning, e) for e in view.warnings(pod) if isinstance(e.meaning, ProbeFailure)]
    containers = containers_of(obj) if events else []
    first = suspect(containers)
    if first is None or first.waiting_for not in ("", "CrashLoopBackOff"):
        return None
    # Of containers that are merely not ready, the one with a failing probe is the culprit.
    merely_unready = [c for c in containers if c.running and not c.ready and not c.restarts]
    for container in merely_unready if first in merely_unready else [first]:
        order = _AFTER_A_RESTART if container.restarts else _IN_THE_FIRST_RUN
        for failure, event in sorted(events, key=lambda each: order.index(each[0].probe)):
            if _explains(view, event, failure, container):
                headline = f"{failure.probe.lower()} probe of {container.name} fails"
                return Cause(
                    _REASONS[failure.probe],
                    with_detail(headline, failure.output.strip()),
                    (pod.key,),
                    qualifier=container.name,
                    container=container.name,
                    evidence=evidence(
                        ("event", event.message),
                        ("condition", f"{container.label} of pod {pod.name}: {container.state}"),
                    ),
                )
    return None


def _explains(view: ClusterView, event: Event, failure: ProbeFailure, container: Container) -> bool:
    """Whether the probe is the cause. A crash fails probes too, but is no kill by the kubelet."""
    if event.container not in ("", container.name):
        return False
    at = event.at + view.clock_skew
    if failure.probe != "Readiness" and container.restarts:
        return container.was_stopped and at >= container.started_at(last_run=True)
    unready = container.running and not container.ready
    in_this_run = unready and at >= container.started_at(last_run=False)
    return in_this_run and (not container.restarts or container.was_stopped)


PROBE_FAILURE = Explainer(kinds={kinds.POD}, run=explain_probe, reads={kinds.EVENT})
