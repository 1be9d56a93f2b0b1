"""What a pod's status says of each of its containers."""

from msgspec import Struct

from fleettui.model.objects import Object, count_at, mappings_at, text_at, value_at
from fleettui.model.text import counted
from fleettui.model.times import parse_instant

STABLE_SECONDS = 600  # a run this long makes the kubelet forget earlier crashes
_STARTING = ("", "PodInitializing", "ContainerCreating")
# What a container ends with when the kubelet stops it: a clean stop, SIGKILL or SIGTERM.
_STOPPED_CODES = (0, 137, 143)


class Container(Struct, frozen=True):
    """One container of a pod, with its entry in the pod's status."""

    name: str
    init: bool
    image: str
    status: Object
    spec: Object
    runs_once: bool = False  # it is not restarted once it has succeeded

    @property
    def label(self) -> str:
        return f"init container {self.name}" if self.init else f"container {self.name}"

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
    def waiting_message(self) -> str:
        return text_at(self.status, "state", "waiting", "message")

    @property
    def never_started(self) -> bool:
        return not (self.running or self.last_run) and self.waiting_for in _STARTING

    @property
    def last_run(self) -> object:
        """The latest run to have ended."""
        return self.ended or value_at(self.status, "lastState", "terminated")

    @property
    def ended(self) -> object:
        return value_at(self.status, "state", "terminated")

    @property
    def termination_message(self) -> str:
        return "" if self.log_tail else text_at(self.last_run, "message")

    @property
    def log_tail(self) -> str:
        """The last run's message, where the kubelet may have taken it from the log."""
        from_log = text_at(self.spec, "terminationMessagePolicy") == "FallbackToLogsOnError"
        return text_at(self.last_run, "message") if from_log else ""

    @property
    def last_run_lost(self) -> bool:
        """Whether it runs again, and the kubelet has dropped its record of the run before."""
        return self.running and self.restarts > 0 and not self.last_run

    @property
    def last_run_failed(self) -> bool:
        return count_at(self.last_run, "exitCode") != 0 or self.out_of_memory

    @property
    def out_of_memory(self) -> bool:
        return text_at(self.last_run, "reason") == "OOMKilled"

    @property
    def finished_at(self) -> float | None:
        return parse_instant(text_at(self.last_run, "finishedAt"))

    @property
    def last_run_seconds(self) -> float | None:
        started, finished = self.started_at(last_run=True), self.finished_at
        return finished - started if started and finished else None

    @property
    def ran_briefly(self) -> bool:
        return (self.last_run_seconds or 0) < STABLE_SECONDS

    @property
    def has_completed(self) -> bool:
        """Whether it is done with its work, and will not run again."""
        return self.runs_once and self.ended is not None and not self.last_run_failed

    @property
    def memory_limit(self) -> str:
        return text_at(self.spec, "resources", "limits", "memory")

    @property
    def at_fault(self) -> bool:
        if self.ended is not None:
            return count_at(self.ended, "exitCode") != 0
        return not self.ready if self.running else self.waiting_for not in _STARTING

    @property
    def was_stopped(self) -> bool:
        """Whether the kubelet ended its last run, rather than a crash or a lack of memory."""
        run = self.last_run
        stopped = count_at(run, "exitCode", default=1) in _STOPPED_CODES
        return stopped and text_at(run, "reason") != "OOMKilled"

    @property
    def crash_loops(self) -> bool:
        """Whether it waits to be restarted, so that the run that failed is the previous one."""
        return self.restarts > 0 and self.waiting_for == "CrashLoopBackOff"

    def started_at(self, *, last_run: bool) -> float:
        run = self.last_run if last_run else value_at(self.status, "state", "running")
        return parse_instant(text_at(run, "startedAt")) or 0.0

    @property
    def state(self) -> str:
        """Its state and its restarts, in words."""
        if self.ended is not None:
            state = _ending(self.ended)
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
    """A pod's containers, init containers first."""
    found, policy = [], text_at(pod, "spec", "restartPolicy") or "Always"
    for part, init in (("initContainer", True), ("container", False)):
        statuses = {text_at(s, "name"): s for s in mappings_at(pod, "status", f"{part}Statuses")}
        specs = {text_at(spec, "name"): spec for spec in mappings_at(pod, "spec", f"{part}s")}
        for name, spec in (statuses | specs).items():
            image = text_at(spec, "image")
            once = (text_at(spec, "restartPolicy") or ("" if init else policy)) != "Always"
            found.append(Container(name, init, image, statuses.get(name, {}), spec, once))
    return found


def suspect(containers: list[Container]) -> Container | None:
    """The container that is at fault or, if none is just now, the one that restarted last."""
    if at_fault := [each for each in containers if each.at_fault]:
        if all(each.ended is not None or each.never_started for each in containers):
            # The others were stopped because of the first to fail.
            return min(at_fault, key=lambda each: (each.finished_at or 0, each.was_stopped))
        return min(at_fault, key=lambda each: each.running and not each.restarts)
    # A container that a probe kills, or whose command just ends, can exit with 0.
    restarted = (
        each
        for each in containers
        if (each.running and each.last_run_failed)
        or (each.restarts and each.last_run and each.ran_briefly and not each.has_completed)
        or (each.ended is not None and not each.runs_once and not each.init)
        or each.last_run_lost
    )
    return max(
        restarted,
        key=lambda each: (each.last_run_failed or each.restarts > 1, each.finished_at or 0),
        default=None,
    )
