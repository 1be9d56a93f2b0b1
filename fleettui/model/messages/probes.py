"""A kubelet's messages about probes."""

import re
from typing import NamedTuple

_PROBE = re.compile(r"(Readiness|Liveness|Startup) probe (?:failed|errored):?\s*(.*)", re.DOTALL)


class ProbeFailure(NamedTuple):
    """A kubelet's report that a probe failed."""

    probe: str  # Readiness, Liveness or Startup
    output: str


def parse_probe_failure(message: str) -> ProbeFailure | None:
    probe = _PROBE.match(message)
    return ProbeFailure(probe[1], probe[2]) if probe else None
