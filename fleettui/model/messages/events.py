"""The meaning of an Event, where its message is a known one."""

from fleettui.model.messages.admission import Refusal, parse_refusal
from fleettui.model.messages.config import AbsentSource, parse_absent_source
from fleettui.model.messages.probes import ProbeFailure, parse_probe_failure
from fleettui.model.messages.pulls import PullFailure, parse_pull_failure

EventMeaning = ProbeFailure | PullFailure | AbsentSource | Refusal | None


def parse_event(reason: str, message: str) -> EventMeaning:
    if reason == "Unhealthy":
        return parse_probe_failure(message)
    if reason == "FailedCreate":
        return parse_refusal(message)
    if message.startswith("Failed to pull image"):
        return parse_pull_failure(message)
    return parse_absent_source(message)
