"""A probe as a pod's spec sets it, and what is likely wrong with it when it fails."""

from typing import NamedTuple

from msgspec import Struct

from fleettui.analysis.diagnosis.containers import Container, containers_of
from fleettui.model.messages.probes import Answer, ProbeFailure
from fleettui.model.objects import Object, count_at, mappings_at, text_at, value_at

PROBES = ("Liveness", "Startup", "Readiness")
_HANDLERS = {"httpGet": "HTTP", "grpc": "gRPC", "tcpSocket": "TCP", "exec": "exec"}
_SILENT = (Answer.REFUSED, Answer.NO_CONNECTION)
_WRONG_PROTOCOL = {
    Answer.TLS: "expects HTTPS",
    Answer.NOT_TLS: "does not speak HTTPS",
    Answer.NOT_HTTP: "does not speak HTTP",
    Answer.NOT_GRPC: "has no gRPC health service",
}
_SHORT_START_SECONDS = 60
_SLACK_SECONDS = 5
# Time for a program to open its ports, where only the spec speaks against one of them.
_OPENING_SECONDS = 60


class Probe(Struct, frozen=True):
    """One probe of a container, with the API's defaults."""

    kind: str
    protocol: str
    port: int | str  # a name only if the container has no port of that name; 0 for none
    path: str
    delay: int
    period: int
    timeout: int
    threshold: int
    grace: int

    @property
    def allowance(self) -> int:
        """The most seconds that it gives a container to start."""
        return self.delay + self.threshold * self.period

    def fits(self, seconds: float | None, *, with_grace: bool) -> bool:
        """Whether a run lasted as long as one in which this probe never passes."""
        latest = self.allowance + self.timeout + _SLACK_SECONDS + self.grace * with_grace
        return seconds is not None and self.allowance - self.period <= seconds <= latest

    @property
    def described(self) -> str:
        target = f" port {self.port}{self.path}" if self.port else ""
        return (
            f"{self.kind.lower()} probe: {self.protocol}{target}, delay {self.delay}s, "
            f"period {self.period}s, timeout {self.timeout}s, failure threshold {self.threshold}"
        )


class Mistake(NamedTuple):
    """What is likely wrong with a probe."""

    text: str  # it follows "liveness probe of app"
    next_step: str = ""
    sure_after: int | None = None  # seconds of failing; None if waiting may yet mend it


def probe_of(pod: Object, container: Container, kind: str) -> Probe | None:
    spec = container.spec.get(f"{kind.lower()}Probe")
    handler = next((name for name in _HANDLERS if value_at(spec, name) is not None), None)
    if handler is None:
        return None
    port: int | str = count_at(spec, handler, "port")
    if name := text_at(spec, handler, "port"):
        named = (p for p in mappings_at(container.spec, "ports") if p.get("name") == name)
        port = count_at(next(named, None), "containerPort") or (
            int(name) if name.isdecimal() else name
        )
    grace = count_at(pod, "spec", "terminationGracePeriodSeconds", default=30)
    return Probe(
        kind,
        text_at(spec, handler, "scheme") or _HANDLERS[handler],
        port,
        text_at(spec, handler, "path").partition("?")[0],
        count_at(spec, "initialDelaySeconds"),
        count_at(spec, "periodSeconds") or 10,
        count_at(spec, "timeoutSeconds") or 1,
        count_at(spec, "failureThreshold") or 3,
        count_at(spec, "terminationGracePeriodSeconds", default=grace),
    )


def find_mistake(
    pod: Object, container: Container, probe: Probe, failure: ProbeFailure, failing: set[str]
) -> Mistake | None:
    """What the failure says about the probe. `failing` are the kinds of probe that fail now."""
    if not probe.port:
        return None
    found = (probe_of(pod, container, kind) for kind in PROBES if kind != probe.kind)
    others = [other for other in found if other and other.port]
    # No other probe runs until the startup probe has passed.
    passing = [o for o in others if o.kind not in failing and probe.kind != "Startup"]
    return (
        _protocol(probe, failure, passing)
        or _port(pod, probe, failure, others, passing)
        or _timing(container, probe, failure, others)
        or _answer(probe, failure)
    )


def _protocol(probe: Probe, failure: ProbeFailure, passing: list[Probe]) -> Mistake | None:
    step = "make the probe use the protocol that its port speaks"
    if said := _WRONG_PROTOCOL.get(failure.answer):
        return Mistake(f"uses the wrong protocol: port {probe.port} {said}", step, 0)
    # A gRPC probe reports any other protocol as a failure to connect.
    garbled = failure.answer in (Answer.HUNG_UP, Answer.NO_CONNECTION) or failure.http_status == 400
    for other in passing if garbled else ():
        protocols = {probe.protocol, other.protocol}
        if other.port == probe.port and len(protocols) == 2 and "TCP" not in protocols:
            text = f"{probe.protocol}, but port {probe.port} speaks {other.protocol}"
            return Mistake(f"likely uses the wrong protocol: {text}", step, _OPENING_SECONDS)
    return None


def _port(
    pod: Object, probe: Probe, failure: ProbeFailure, others: list[Probe], passing: list[Probe]
) -> Mistake | None:
    step = "point the probe at the port that the container listens on"
    if isinstance(probe.port, str):
        return Mistake(f"has the wrong port: the container has none named {probe.port}", step, 0)
    # A pod's containers share their ports.
    ports = (port for each in containers_of(pod) for port in mappings_at(each.spec, "ports"))
    declared = sorted({count_at(port, "containerPort") for port in ports} - {0})
    answering = [other.port for other in passing]
    if failure.answer not in _SILENT or probe.port in (*declared, *answering):
        return None
    if declared:
        instead = f"the pod declares {', '.join(map(str, declared))}"
    elif answering:
        instead = f"its {passing[0].kind.lower()} probe passes on {answering[0]}"
    else:
        return None
    # Ports need not be declared, and one that several probes agree on is less often a slip.
    # With no other probe that passes, a program that is not ready may only be slow to start.
    may_be_slow = probe.kind == "Readiness" and not answering
    if may_be_slow or any(other.port == probe.port for other in others):
        return Mistake(f"gets no answer on port {probe.port}; {instead}")
    return Mistake(
        f"likely has the wrong port: {probe.port}, but {instead}", step, _OPENING_SECONDS
    )


def _timing(
    container: Container, probe: Probe, failure: ProbeFailure, others: list[Probe]
) -> Mistake | None:
    shielded = any(other.kind == "Startup" for other in others)
    if probe.kind == "Readiness" or shielded or probe.allowance > _SHORT_START_SECONDS:
        return None
    if failure.answer not in _SILENT or not probe.fits(container.last_run_seconds, with_grace=True):
        return None
    text = f"likely kills it too early: port {probe.port} is not open within {probe.allowance}s"
    if probe.kind == "Startup":
        return Mistake(text, "raise the startup probe's failureThreshold")
    return Mistake(text, "add a startup probe, or raise initialDelaySeconds")


def _answer(probe: Probe, failure: ProbeFailure) -> Mistake | None:
    if failure.http_status == 404:
        text = f"likely has the wrong path: {probe.path or '/'} answers HTTP 404"
        return Mistake(text, "point the probe at a path that the container serves")
    if failure.http_status:
        text = f"fails: HTTP {failure.http_status} from {probe.path or '/'} on port {probe.port}"
        return Mistake(text, "read the container's log for why it reports itself unwell")
    if failure.answer is Answer.REFUSED:
        return Mistake(f"fails: connection refused on port {probe.port}")
    if failure.answer in (Answer.TOO_SLOW, Answer.NO_CONNECTION):
        return Mistake(f"fails: no answer on port {probe.port} within its {probe.timeout}s timeout")
    return None
