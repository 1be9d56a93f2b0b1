"""What a pod's status says of each of its containers."""

from msgspec import Struct

from fleettui.model.objects import Object, count_at, mappings_at, text_at, value_at
from fleettui.model.text import counted
from fleettui.model.times import parse_instant

_STARTING = ("", "PodInitializing", "ContainerCreating")
# What a container ends with when the kubelet stops it: a clean stop, SIGKILL or SIGTERM.
_STOPPED_CODES = (0, 137, 143)


class Container(Struct, frozen=True):
    name: str
    init: bool
    image: str
    status: Object

    @property
    def ready(self) -> bool:
        return self.status.get("ready") is True

    @property
    def restarts(self) -> int:
        return count_at(self.status, "restartCount")

    @property
    def running(self) -> bool:
        return value_at(self.status, "state", "running") is not None

    @property
    def waiting_for(self) -> str:
        return text_at(self.status, "state", "waiting", "reason")

    @property
    def never_started(self) -> bool:
        return not (self.running or self.last_run) and self.waiting_for in _STARTING

    @property
    def last_run(self) -> object:
        """The latest one to have ended."""
        return self._ended or value_at(self.status, "lastState", "terminated")

    @property
    def _ended(self) -> object:
        return value_at(self.status, "state", "terminated")

    @property
    def at_fault(self) -> bool:
        if self._ended is not None:
            return count_at(self._ended, "exitCode") != 0
        return not self.ready if self.running else self.waiting_for not in _STARTING

    @property
    def was_stopped(self) -> bool:
        """Rather than having crashed, or run out of memory."""
        run = self.last_run
        stopped = count_at(run, "exitCode", default=1) in _STOPPED_CODES
        return stopped and text_at(run, "reason") != "OOMKilled"

    @property
    def crash_loops(self) -> bool:
        """Then the run that failed is the previous one."""
        return self.restarts > 0 and self.waiting_for == "CrashLoopBackOff"

    def started_at(self, *, last_run: bool) -> float:
        run = self.last_run if last_run else value_at(self.status, "state", "running")
        return parse_instant(text_at(run, "startedAt")) or 0.0

    @property
    def state(self) -> str:
        """For people."""
        if self._ended is not None:
            state = _ending(self._ended)
        elif self.running:
            state = "running" if self.ready else "running, not ready"
        else:
            state = self.waiting_for or "not started"
        if self.restarts:
            previous = value_at(self.status, "lastState", "terminated")
            state += f", {counted(self.restarts, 'restart')}"
            state += f", last {_ending(previous)}" if previous else ""
        return state


def _ending(run: object) -> str:
    return f"{text_at(run, 'reason') or 'ended'} (exit {count_at(run, 'exitCode')})"


def containers_of(pod: Object) -> list[Container]:
    """Init containers first."""
    found = []
    for part, init in (("initContainer", True), ("container", False)):
        statuses = {text_at(s, "name"): s for s in mappings_at(pod, "status", f"{part}Statuses")}
        specs = {text_at(spec, "name"): spec for spec in mappings_at(pod, "spec", f"{part}s")}
        for name, spec in (statuses | specs).items():
            found.append(Container(name, init, text_at(spec, "image"), statuses.get(name, {})))
    return found


def suspect(containers: list[Container], said: str = "") -> Container | None:
    """The one at fault. A ready one is so only if the pod's verdict, `said`, names it."""
    named = [each for each in containers if f"container {each.name} " in said]
    at_fault = [each for each in containers if each.at_fault]
    return min(named or at_fault, key=lambda c: not (c.waiting_for or c.restarts), default=None)
