"""The part of a ResourceHealthReport that says whose it is, and how fresh."""

from dataclasses import dataclass

from fleettui.model import reports
from fleettui.model.clusters import ClusterIdentity, ConnectionState
from fleettui.model.objects import Object, count_at, text_at, value_at
from fleettui.model.times import format_instant, parse_instant

MISSED_HEARTBEATS = 3
# Clocks that differ by less than this are taken to agree.
CLOCK_TOLERANCE_SECONDS = 10

_CONNECTIONS = {state.value: state for state in ConnectionState}


@dataclass(frozen=True, slots=True)
class Heading:
    """A report without its lists, which stay compressed until they are needed."""

    version: tuple[str, str]
    name: str
    identity: ClusterIdentity
    aliases: tuple[str, ...]
    of_management: bool
    state: ConnectionState
    message: str
    written: float | None  # by the clock of the server that holds it
    since: float | None  # of a state other than Live, by the same clock
    heartbeat: int

    @classmethod
    def of(cls, report: Object) -> "Heading":
        metadata = report.get("metadata")
        spec, status = report.get("spec"), report.get("status")
        identity = ClusterIdentity(
            *(text_at(spec, f"cluster{k}") for k in ("Type", "Namespace", "Name"))
        )
        notes = value_at(report, "metadata", "annotations")
        state = _CONNECTIONS.get(text_at(status, "connection", "state"))
        return cls(
            (text_at(metadata, "uid"), text_at(metadata, "resourceVersion")),
            text_at(spec, "displayName") or identity.name or text_at(metadata, "name"),
            identity,
            tuple(text_at(notes, reports.ALIASES_ANNOTATION).split(",")),
            text_at(notes, reports.MANAGEMENT_ANNOTATION) == "true",
            state or ConnectionState.UNREACHABLE,
            text_at(status, "connection", "message") if state else "its report has no status",
            parse_instant(value_at(status, "lastEvaluationTime")),
            parse_instant(value_at(status, "connection", "since")),
            count_at(status, "heartbeatSeconds") or reports.DEFAULT_HEARTBEAT_SECONDS,
        )

    def doubt(self, server_now: float) -> str:
        """Why the report cannot be taken as current."""
        if self.written is None:
            return "" if self.state.lost else "its report has no date"
        allowed = MISSED_HEARTBEATS * self.heartbeat + CLOCK_TOLERANCE_SECONDS
        if server_now - self.written > allowed:
            return f"no report since {format_instant(self.written)}: is its exporter running?"
        if self.written - server_now > allowed:
            return f"its report is dated {format_instant(self.written)}, in the future"
        return ""
