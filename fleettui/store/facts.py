"""The few fields of each kind that are read on arrival, so that its body can stay compressed."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from msgspec import Struct

from fleettui.model import kinds
from fleettui.model.objects import (
    GroupKind,
    Object,
    count_at,
    labels_of,
    mappings_at,
    text_at,
    value_at,
)


class PodFacts(Struct, frozen=True, gc=False):
    """Where a pod runs, and how far it has come."""

    node: str
    phase: str
    awaited_claims: tuple[str, ...] = ()  # its claims, for as long as it has no node


class NodeFacts(Struct, frozen=True, gc=False):
    """A node's readiness."""

    ready: str  # the status of its Ready condition


class WorkloadFacts(Struct, frozen=True, gc=False):
    """What a workload's pods will look like to a selector."""

    pod_labels: Mapping[str, str]


class CrdFacts(Struct, frozen=True, gc=False):
    """The kind that a CustomResourceDefinition defines."""

    defines: GroupKind
    has_status: bool


Facts = PodFacts | NodeFacts | WorkloadFacts | CrdFacts | None


class Reading(NamedTuple):
    """What is read from one object."""

    facts: Facts = None
    ready: tuple[int, int] | None = None  # how many are, of how many
    restarts: int | None = None


_NOTHING = Reading()


def read_facts(kind: GroupKind, obj: Object) -> Reading:
    reader = _READERS.get(kind)
    return reader(obj) if reader and obj else _NOTHING


def claim_names(pod: Object) -> list[str]:
    volumes = mappings_at(pod, "spec", "volumes")
    return [name for v in volumes if (name := text_at(v, "persistentVolumeClaim", "claimName"))]


@lru_cache(maxsize=4096)
def shared_labels(pairs: tuple[tuple[str, str], ...]) -> Mapping[str, str]:
    """One mapping for all objects that have these labels, which saves memory."""
    return {intern(key): intern(value) for key, value in pairs}


@lru_cache(maxsize=256)
def _pair(ready: int, wanted: int) -> tuple[int, int]:
    return ready, wanted


_pod_facts = lru_cache(maxsize=4096)(PodFacts)


def _read_pod(pod: Object) -> Reading:
    spec, status = pod.get("spec"), pod.get("status")
    containers = mappings_at(status, "containerStatuses")
    ready = restarts = 0
    for container in containers:
        ready += container.get("ready") is True
    for container in containers + mappings_at(status, "initContainerStatuses"):
        restarts += count_at(container, "restartCount")
    node = text_at(spec, "nodeName")
    claims = () if node else tuple(claim_names(pod))
    return Reading(
        _pod_facts(node, text_at(status, "phase"), claims),
        _pair(ready, len(containers) or len(mappings_at(spec, "containers"))),
        restarts,
    )


def _template(obj: Object, *path: str) -> WorkloadFacts:
    template = value_at(obj, "spec", *path, "template")
    labels = labels_of(template) if isinstance(template, dict) else {}
    return WorkloadFacts(shared_labels(tuple(labels.items())))


def _replicas(obj: Object) -> tuple[int, int]:
    wanted = count_at(obj, "spec", "replicas", default=1)
    return _pair(count_at(obj, "status", "readyReplicas"), wanted)


def _read_daemon_set(obj: Object) -> Reading:
    status = obj.get("status")
    ready = count_at(status, "numberReady"), count_at(status, "desiredNumberScheduled")
    return Reading(_template(obj), ready)


def _read_job(obj: Object) -> Reading:
    wanted = count_at(obj, "spec", "completions", default=1)
    return Reading(_template(obj), _pair(count_at(obj, "status", "succeeded"), wanted))


def _read_node(obj: Object) -> Reading:
    ready = (c for c in mappings_at(obj, "status", "conditions") if c.get("type") == "Ready")
    return Reading(NodeFacts(intern(text_at(next(ready, None), "status"))))


def _read_endpoint_slice(obj: Object) -> Reading:
    endpoints = mappings_at(obj, "endpoints")
    # The API says to read an absent `ready` as true.
    ready = sum(value_at(entry, "conditions", "ready") is not False for entry in endpoints)
    return Reading(ready=_pair(ready, len(endpoints)))


def _read_crd(obj: Object) -> Reading:
    spec = obj.get("spec")
    has_status = any(
        value_at(version, "subresources", "status") is not None
        or value_at(version, "schema", "openAPIV3Schema", "properties", "status") is not None
        or value_at(version, "schema", "openAPIV3Schema", "x-kubernetes-preserve-unknown-fields")
        for version in mappings_at(spec, "versions")
    )
    defined = GroupKind(text_at(spec, "group"), text_at(spec, "names", "kind"))
    return Reading(CrdFacts(defined, has_status))


_READERS: dict[GroupKind, Callable[[Object], Reading]] = {
    kinds.POD: _read_pod,
    kinds.DEPLOYMENT: lambda obj: Reading(_template(obj), _replicas(obj)),
    kinds.STATEFUL_SET: lambda obj: Reading(_template(obj), _replicas(obj)),
    # Its Deployment stands for it where a selector is matched.
    kinds.REPLICA_SET: lambda obj: Reading(ready=_replicas(obj)),
    kinds.DAEMON_SET: _read_daemon_set,
    kinds.JOB: _read_job,
    kinds.CRON_JOB: lambda obj: Reading(_template(obj, "jobTemplate", "spec")),
    kinds.NODE: _read_node,
    kinds.ENDPOINT_SLICE: _read_endpoint_slice,
    kinds.CRD: _read_crd,
}
