"""An object as the store keeps it: what tables and diagnosis need, beside its compressed body."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from sys import intern
from typing import Any, NamedTuple

from msgspec import Struct

from fleettui.model import kinds
from fleettui.model.bodies import unpack
from fleettui.model.objects import (
    GroupKind,
    GroupVersionKind,
    Object,
    ObjectKey,
    count_at,
    labels_of,
    mappings_at,
    text_at,
    value_at,
)
from fleettui.model.times import parse_instant
from fleettui.model.verdict import Status, Verdict

_SERVICE_LABEL = "kubernetes.io/service-name"
_OWNER_NAME, _RELEASE = "projectsveltos.io/owner-name", "meta.helm.sh/release-name"
_FINISHED = ("Succeeded", "Failed")


class Owner(NamedTuple):
    kind: GroupKind
    name: str
    uid: str


class TrackingId(NamedTuple):
    """What the object itself says about who deployed it."""

    kind: str  # ClusterProfile, Profile or Helm
    name: str
    namespace: str = ""


class Record(Struct, eq=False, gc=False):
    """Updated in place, so a record can be held on to, and compared by identity."""

    cluster: str
    kind: GroupVersionKind
    group_kind: GroupKind
    namespace: str
    name: str
    uid: str = ""
    version: str = ""
    body: bytes = b""  # empty for an object that should exist but does not
    created: float | None = None
    generation: int = 0
    deleting: bool = False
    labels: Mapping[str, str] = {}
    owner: Owner | None = None
    mark: TrackingId | None = None
    deployed_by: str = ""
    in_scope: bool = True  # if not, it is kept only as evidence about others
    node: str = ""
    # A pod's phase, a node's Ready status, or the kind that a CRD with a status defines.
    phase: str = ""
    ready: tuple[int, int] | None = None  # how many are, of how many
    restarts: int | None = None

    results: Sequence[Verdict] = ()  # of every rule
    own: Verdict | None = None  # from the rules alone
    derived: Verdict | None = None  # from related objects; it overrides `own`
    judged_at: float = 0.0
    since: float | None = None  # when the status last changed
    since_known: bool = False  # if not, it is when the object was first seen
    stale_since: float | None = None

    # For verdicts that turn Degraded with time.
    waiting_since: float | None = None
    was_healthy: bool = False

    @property
    def key(self) -> ObjectKey:
        return ObjectKey(self.cluster, self.kind.group, self.kind.kind, self.namespace, self.name)

    @property
    def path(self) -> str:
        return f"{self.namespace}/{self.name}" if self.namespace else self.name

    @property
    def verdict(self) -> Verdict | None:
        """The last known one. Whatever counts or exports must read `status` instead."""
        return self.derived or self.own

    @property
    def status(self) -> Status | None:
        verdict = self.derived or self.own
        if verdict is None:
            return None
        return verdict.status if self.stale_since is None else Status.UNKNOWN

    @property
    def message(self) -> str:
        verdict = self.verdict
        if verdict is None:
            return ""
        if self.stale_since is None:
            return verdict.message
        return f"stale; was {verdict.status}" + (f": {verdict.message}" if verdict.message else "")

    @property
    def finished(self) -> bool:
        return self.phase in _FINISHED and self.group_kind == kinds.POD

    def was(self, *statuses: Status) -> bool:
        """Whether the last known status is one of these."""
        verdict = self.derived or self.own
        return verdict is not None and verdict.status in statuses

    def is_stuck(self, now: float, stuck_after: float) -> bool:
        if self.status is not Status.PROGRESSING or now - (self.since or now) <= stuck_after:
            return False
        return any(
            verdict and verdict.status is Status.PROGRESSING and not verdict.open_ended
            for verdict in (self.verdict, *self.results)
        )

    def open(self) -> Object:
        return unpack(self.body)

    def describe(self, obj: Object, clock_skew: float) -> None:
        metadata = found if isinstance(found := obj.get("metadata"), dict) else {}
        self.uid = text_at(metadata, "uid")
        self.version = text_at(metadata, "resourceVersion")
        created = parse_instant(metadata.get("creationTimestamp"))
        self.created = created and created - clock_skew
        self.deleting = bool(metadata.get("deletionTimestamp"))
        self.labels = _shared_labels(tuple(labels_of(obj).items()))
        self.owner = _owner(self.group_kind, metadata, self.labels)
        self.mark = _mark(self.group_kind, metadata)
        aim = self.generation, self.ready and self.ready[1]
        self.generation = count_at(metadata, "generation")
        if reader := _READERS.get(self.group_kind):
            reader(self, obj.get("spec"), obj.get("status"), obj)
        if aim != (self.generation, self.ready and self.ready[1]):
            # It has something new to work towards.
            self.waiting_since, self.was_healthy = None, False


@lru_cache(maxsize=4096)
def _shared_labels(pairs: tuple[tuple[str, str], ...]) -> Mapping[str, str]:
    return {intern(key): intern(value) for key, value in pairs}


@lru_cache(maxsize=4096)
def _shared_owner(api_version: str, kind: str, name: str, uid: str) -> Owner:
    return Owner(GroupKind(intern(api_version.rpartition("/")[0]), intern(kind)), name, uid)


def _owner(kind: GroupKind, metadata: Any, labels: Mapping[str, str]) -> Owner | None:
    if kind == kinds.ENDPOINT_SLICE and _SERVICE_LABEL in labels:
        return _shared_owner("v1", "Service", labels[_SERVICE_LABEL], "")
    references = mappings_at(metadata, "ownerReferences")
    if not references:
        return None
    chosen = next((entry for entry in references if entry.get("controller")), references[0])
    return _shared_owner(*[text_at(chosen, key) for key in ("apiVersion", "kind", "name", "uid")])


def _mark(kind: GroupKind, metadata: Object) -> TrackingId | None:
    annotations = metadata.get("annotations")
    if isinstance(annotations, dict) and (_OWNER_NAME in annotations or _RELEASE in annotations):
        owner_kind = text_at(annotations, "projectsveltos.io/owner-kind")
        name = text_at(annotations, _OWNER_NAME)
        if name and owner_kind in ("ClusterProfile", "Profile"):
            return TrackingId(intern(owner_kind), intern(name))
        if release := text_at(annotations, _RELEASE):
            namespace = text_at(annotations, "meta.helm.sh/release-namespace")
            return TrackingId("Helm", intern(release), intern(namespace))
    # Older Sveltos marks with an owner. Its own bookkeeping objects have one too.
    if kind.group != kinds.SVELTOS_GROUP:
        for entry in mappings_at(metadata, "ownerReferences"):
            if entry.get("kind") in ("ClusterProfile", "Profile") and text_at(
                entry, "apiVersion"
            ).startswith(kinds.SVELTOS_GROUP):
                return TrackingId(entry["kind"], text_at(entry, "name"))
    return None


@lru_cache(maxsize=256)
def _pair(ready: int, wanted: int) -> tuple[int, int]:
    return ready, wanted


def _read_pod(record: Record, spec: Any, status: Any, _: Object) -> None:
    containers = mappings_at(status, "containerStatuses")
    record.node = intern(text_at(spec, "nodeName"))
    record.phase = intern(text_at(status, "phase"))
    ready = restarts = 0
    for container in containers:
        ready += container.get("ready") is True
    for container in containers + mappings_at(status, "initContainerStatuses"):
        restarts += count_at(container, "restartCount")
    record.ready = _pair(ready, len(containers) or len(mappings_at(spec, "containers")))
    record.restarts = restarts


def _read_replicated(record: Record, spec: Any, status: Any, _: Object) -> None:
    record.ready = _pair(count_at(status, "readyReplicas"), count_at(spec, "replicas", default=1))


def _read_daemon_set(record: Record, _spec: Any, status: Any, _: Object) -> None:
    record.ready = count_at(status, "numberReady"), count_at(status, "desiredNumberScheduled")


def _read_job(record: Record, spec: Any, status: Any, _: Object) -> None:
    record.ready = _pair(count_at(status, "succeeded"), count_at(spec, "completions", default=1))


def _read_node(record: Record, _spec: Any, status: Any, _: Object) -> None:
    ready = (entry for entry in mappings_at(status, "conditions") if entry.get("type") == "Ready")
    record.phase = intern(text_at(next(ready, None), "status"))


def _read_endpoint_slice(record: Record, _spec: Any, _status: Any, obj: Object) -> None:
    endpoints = mappings_at(obj, "endpoints")
    # The API says to read an absent `ready` as true.
    ready = sum(value_at(entry, "conditions", "ready") is not False for entry in endpoints)
    record.ready = _pair(ready, len(endpoints))


def _read_crd(record: Record, spec: Any, _status: Any, _: Object) -> None:
    has_status = any(
        value_at(version, "subresources", "status") is not None
        or value_at(version, "schema", "openAPIV3Schema", "properties", "status") is not None
        or value_at(version, "schema", "openAPIV3Schema", "x-kubernetes-preserve-unknown-fields")
        for version in mappings_at(spec, "versions")
    )
    defined = GroupKind(text_at(spec, "group"), text_at(spec, "names", "kind"))
    record.phase = str(defined) if has_status else ""


_READERS = {
    kinds.POD: _read_pod,
    kinds.DEPLOYMENT: _read_replicated,
    kinds.REPLICA_SET: _read_replicated,
    kinds.STATEFUL_SET: _read_replicated,
    kinds.DAEMON_SET: _read_daemon_set,
    kinds.JOB: _read_job,
    kinds.NODE: _read_node,
    kinds.ENDPOINT_SLICE: _read_endpoint_slice,
    kinds.CRD: _read_crd,
}
