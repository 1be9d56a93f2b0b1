"""The messages of kubelets, the scheduler and admission, parsed into values."""

import re
from typing import NamedTuple

from fleettui.model.reasons import Reason

_PROBE = re.compile(r"(Readiness|Liveness|Startup) probe (?:failed|errored):?\s*(.*)", re.DOTALL)
_ABSENT_SOURCE = re.compile(r'\b(configmap|secret)s? "([^"]{1,253})" not found', re.IGNORECASE)
_ABSENT_KEY = re.compile(
    r"couldn't find key (\S{1,253}) in (ConfigMap|Secret) (?:\S+/)?(\S{1,253})"
)
_ABSENT_ACCOUNT = re.compile(r'serviceaccount "([^"]{1,253})" not found')
_QUOTED = re.compile(r'"[^" ]{1,1000}"')
_INSUFFICIENT = re.compile(r"insufficient ([\w./-]{0,316}\w)")
# Registries say "not found" for a repository that is only hidden, so refusals come first.
_PULL_FAILURES = (
    (("toomanyrequests", "too many requests"), Reason.IMAGE_RATE_LIMITED),
    (("unauthorized", "denied", "forbidden"), Reason.IMAGE_ACCESS_DENIED),
    (("no match for platform",), Reason.IMAGE_WRONG_PLATFORM),
    (("not found", "manifest unknown"), Reason.IMAGE_NOT_FOUND),
    (("dial tcp",), Reason.REGISTRY_UNREACHABLE),
)
_REFUSALS = (
    (("exceeded quota", "failed quota"), Reason.QUOTA_EXCEEDED),
    (("violates podsecurity",), Reason.POD_SECURITY_REFUSED),
    (("failed calling webhook",), Reason.WEBHOOK_UNAVAILABLE),
    (("admission webhook", "validatingadmissionpolicy"), Reason.ADMISSION_REFUSED),
)
# By the scheduler's plugin. Taints and selectors come last, as most clusters have nodes that
# were never meant for the pod.
_SCHEDULING_OBSTACLES = (
    ("too many pods", "TooManyPods"),
    ("persistentvolumeclaim", "VolumeBinding"),
    ("volume node affinity", "VolumeZone"),
    ("free ports", "NodePorts"),
    ("anti-affinity", "InterPodAffinity"),
    ("topology spread", "PodTopologySpread"),
    ("were unschedulable", "NodeUnschedulable"),
    ("affinity/selector", "NodeAffinity"),
    ("taint", "TaintToleration"),
)


class ProbeFailure(NamedTuple):
    """A kubelet's report that a probe failed."""

    probe: str  # Readiness, Liveness or Startup
    output: str


class PullFailure(NamedTuple):
    """Why an image cannot be pulled."""

    reason: Reason


class AbsentSource(NamedTuple):
    """A ConfigMap or Secret, or a key in one, that a pod needs and that does not exist."""

    kind: str  # in lower case
    name: str
    key: str = ""


class Refusal(NamedTuple):
    """Why the API server does not accept a controller's pods."""

    reason: Reason
    detail: str  # without the name of the pod, which differs from try to try
    service_account: str = ""


class SchedulingObstacle(NamedTuple):
    """What keeps a pod off the nodes."""

    plugin: str  # the scheduler's; empty if the message is not understood
    resource: str  # the one that is short
    clause: str  # the part of the message that says so


EventMeaning = ProbeFailure | PullFailure | AbsentSource | Refusal | None


def parse_event(reason: str, message: str) -> EventMeaning:
    if reason == "Unhealthy":
        probe = _PROBE.match(message)
        return ProbeFailure(probe[1], probe[2]) if probe else None
    if reason == "FailedCreate":
        return parse_refusal(message)
    if message.startswith("Failed to pull image"):
        return parse_pull_failure(message)
    return parse_absent_source(message)


def parse_pull_failure(message: str) -> PullFailure:
    # An image's own name, which is quoted, may hold any word.
    return PullFailure(
        _first_match(_QUOTED.sub("", message), _PULL_FAILURES) or Reason.IMAGE_PULL_FAILED
    )


def parse_absent_source(message: str) -> AbsentSource | None:
    if found := _ABSENT_SOURCE.search(message):
        return AbsentSource(found[1].lower(), found[2])
    if found := _ABSENT_KEY.search(message):
        return AbsentSource(found[2].lower(), found[3], key=found[1])
    return None


def parse_refusal(message: str) -> Refusal:
    detail = message.partition(" is forbidden: ")[2] or message.removeprefix("Error creating: ")
    if account := _ABSENT_ACCOUNT.search(message):
        return Refusal(Reason.SERVICE_ACCOUNT_MISSING, detail, account[1])
    return Refusal(_first_match(message, _REFUSALS) or Reason.POD_CREATION_FAILED, detail)


def parse_scheduling(message: str) -> SchedulingObstacle:
    # What follows "preemption:" is about evicting other pods, not about this one.
    listed = message.partition(" preemption:")[0]
    clauses = (listed.partition("nodes are available: ")[2] or listed).rstrip(". ").split(", ")
    for clause in clauses:
        if short := _INSUFFICIENT.search(clause.lower()):
            return SchedulingObstacle("NodeResourcesFit", short[1], clause)
    for words, plugin in _SCHEDULING_OBSTACLES:
        for clause in clauses:
            if words in clause.lower():
                return SchedulingObstacle(plugin, "", clause)
    return SchedulingObstacle("", "", listed)


def innermost_error(message: str) -> str:
    """The last part of an error that Go programs have wrapped in their own words."""
    return message.rpartition(": ")[2]


def _first_match(message: str, table: tuple[tuple[tuple[str, ...], Reason], ...]) -> Reason | None:
    text = message.lower()
    return next((reason for words, reason in table if any(w in text for w in words)), None)
