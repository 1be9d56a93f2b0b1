"""A kubelet's messages about probes."""

import re
from enum import Enum, auto
from typing import NamedTuple

_PROBE = re.compile(
    r"(Readiness|Liveness|Startup) probe (?:failed|errored)"
    r"(?: and resulted in \w+ state)?:?\s*(.*)",
    re.DOTALL,
)
_KILL = re.compile(r"Container \S+ failed (liveness|startup) probe")
_STATUS = re.compile(r"statuscode: (\d{3})")


class Answer(Enum):
    """What a probe met at its port."""

    REFUSED = auto()
    NO_CONNECTION = auto()
    TOO_SLOW = auto()
    HUNG_UP = auto()
    TLS = auto()
    NOT_TLS = auto()
    NOT_HTTP = auto()
    NOT_GRPC = auto()
    OTHER = auto()


_ANSWERS = {
    Answer.TLS: re.compile(r'malformed HTTP response "\\x15\\x03'),
    Answer.NOT_HTTP: re.compile("malformed HTTP (response|status code|version)"),
    Answer.NOT_TLS: re.compile("HTTP response to HTTPS client|does not look like a TLS handshake"),
    Answer.NOT_GRPC: re.compile("does not implement the grpc health protocol|frame too large"),
    Answer.REFUSED: re.compile("connection refused"),
    Answer.NO_CONNECTION: re.compile(r"failed to connect service|dial tcp \S+ i/o timeout"),
    Answer.TOO_SLOW: re.compile("deadline exceeded|Client.Timeout|timed out|did not complete"),
    Answer.HUNG_UP: re.compile(r": EOF$|connection reset by peer"),
}


class ProbeFailure(NamedTuple):
    """A kubelet's report that a probe failed."""

    probe: str  # Readiness, Liveness or Startup
    output: str

    @property
    def answer(self) -> Answer:
        found = (answer for answer, words in _ANSWERS.items() if words.search(self.output))
        return next(found, Answer.OTHER)

    @property
    def http_status(self) -> int | None:
        status = _STATUS.search(self.output)
        return int(status[1]) if status else None


def killing_probe(message: str) -> str:
    """The probe for which a Killing event says that a container is stopped, or nothing."""
    kill = _KILL.match(message)
    return kill[1].capitalize() if kill else ""


def parse_probe_failure(message: str) -> ProbeFailure | None:
    probe = _PROBE.match(message)
    return ProbeFailure(probe[1], probe[2]) if probe else None
