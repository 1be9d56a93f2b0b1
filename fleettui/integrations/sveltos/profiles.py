"""Sveltos' profiles, and how far each has come on each of its clusters."""

from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from msgspec import Struct, field

from fleettui.integrations.sveltos.spec_hash import SpecHash, features_of, is_outdated, spec_hash
from fleettui.integrations.sveltos.summaries import (
    Deployed,
    Release,
    Summary,
    read_configuration,
    read_summary,
)
from fleettui.model import kinds
from fleettui.model.errors import InputError, did_you_mean
from fleettui.model.objects import GroupKind, Object, mappings_at, text_at, value_at
from fleettui.store.cluster import Cluster, ClusterIdentity
from fleettui.store.provenance import profile_name
from fleettui.store.records import Record

T = TypeVar("T")

SOURCES = (kinds.CLUSTER_PROFILE, kinds.PROFILE, kinds.CLUSTER_SUMMARY, kinds.CLUSTER_CONFIGURATION)
PROVISIONED = "Provisioned"
FAILURES = ("FailedNonRetriable", "Failed")

_PENDING = "Pending"
_UNKNOWN = "Unknown"
_WORST_FIRST = (*FAILURES, "Removing", "AgentRemoving", "Provisioning", "Removed")


class Application(Struct):
    """One profile on one cluster."""

    profile: str
    member: ClusterIdentity
    summary: Record | None = None
    state: str = _PENDING  # Sveltos' own status
    failures: Sequence[str] = ()
    features: Mapping[str, str] = field(default_factory=dict)
    waits_on: Sequence[str] = ()
    resources: Sequence[Deployed] = ()
    has_local: bool = False  # some of them are in the management cluster
    releases: frozenset[Release] = frozenset()
    kinds: frozenset[GroupKind] = frozenset()
    flaw: str = ""  # in the bookkeeping, so its list is incomplete

    @property
    def unlisted(self) -> list[str]:
        """Provisioned features of which only the marks on the objects tell."""
        return [
            feature
            for feature, state in self.features.items()
            if state == PROVISIONED
            and feature != "Helm"
            and all(each.feature != feature for each in self.resources)
        ]


class Profile(Struct):
    name: str
    spec: Object = field(default_factory=dict)
    annotations: Mapping[str, object] = field(default_factory=dict)
    applications: dict[ClusterIdentity, Application] = field(default_factory=dict)
    deleting: bool = False
    refused_checks: dict[str, str] = field(default_factory=dict)  # why, by rule name

    @property
    def depends_on(self) -> list[str]:
        names = self.spec.get("dependsOn")
        prefix = self.name.rpartition("/")[0]
        return [f"{prefix}/{name}" for name in names] if isinstance(names, list) else []

    def on(self, member: ClusterIdentity) -> Application:
        if member not in self.applications:
            self.applications[member] = Application(self.name, member)
        return self.applications[member]


def short_name(profile: str) -> str:
    """Without its kind. A Profile keeps its namespace."""
    return profile.partition("/")[2]


def find_profile(profiles: Mapping[str, Profile], name: str) -> Profile | None:
    """By its full name, or by a shorter one that is unambiguous."""
    found = [
        full
        for full in profiles
        if name.lower() in (full.lower(), short_name(full), full.rpartition("/")[2])
    ]
    if len(found) > 1:
        raise InputError(f"profile {name} is ambiguous: pass {' or '.join(found)}")
    return profiles[found[0]] if found else None


def no_such_profile(profiles: Mapping[str, Profile], name: str, management: str) -> str:
    if not management:
        hint = ": this is not a Sveltos management cluster: pass --management CONTEXT"
    elif not profiles:
        hint = f": {management} has no Sveltos profiles"
    else:
        hint = did_you_mean(name, [full.rpartition("/")[2] for full in profiles])
    return f"there is no profile {name}{hint}"


class _Readings(Generic[T]):
    """A large fleet has thousands of these objects, and they change one at a time."""

    def __init__(self, kind: GroupKind, read: Callable[[Record], T]) -> None:
        self._kind = kind
        self._read = read
        self._by_body: dict[bytes, T] = {}

    def of(self, management: Cluster) -> list[tuple[Record, T]]:
        records, known = management.records_of(self._kind), self._by_body
        self._by_body = {
            r.body: known[r.body] if r.body in known else self._read(r) for r in records
        }
        return [(record, self._by_body[record.body]) for record in records]


class ProfileReader:
    def __init__(self) -> None:
        self._summaries = _Readings(kinds.CLUSTER_SUMMARY, read_summary)
        self._configurations = _Readings(kinds.CLUSTER_CONFIGURATION, read_configuration)

    def read(self, management: Cluster) -> dict[str, Profile]:
        records = (r for kind in SOURCES[:2] for r in management.records_of(kind))
        profiles = {profile.name: profile for profile in map(_read_profile, records)}
        orders = {name: spec_hash(name, profile.spec) for name, profile in profiles.items()}
        summaries = [pair for pair in self._summaries.of(management) if pair[1].profile]
        for record, summary in summaries:
            if (name := summary.profile) not in profiles:
                profiles[name] = _profile_as_copied(name, record.open())
            _note_summary(profiles[name], summary, record, orders.get(name, {}))
        for _, manifests in self._configurations.of(management):
            for manifest in manifests:
                if manifest.profile not in profiles:
                    profiles[manifest.profile] = Profile(manifest.profile)
                application = profiles[manifest.profile].on(manifest.member)
                application.resources, application.flaw = manifest.resources, manifest.flaw
                application.has_local = manifest.has_local
                application.releases |= manifest.releases
        for _, summary in summaries:
            _settle_releases(profiles[summary.profile].on(summary.member), summary)
        if kind_store := management.kind_stores.get(kinds.CLUSTER_SUMMARY):
            for application in (
                each for p in profiles.values() for each in p.applications.values()
            ):
                if kind_store.staleness(application.member.namespace) is not None:
                    application.state = _UNKNOWN
        for profile in profiles.values():
            _note_dependencies(profile, profiles)
        return dict(sorted(profiles.items()))


def _mapping(obj: object, *path: str) -> Object:
    value = value_at(obj, *path)
    return value if isinstance(value, dict) else {}


def _read_profile(record: Record) -> Profile:
    obj = record.open()
    profile = Profile(
        profile_name(record.kind.kind, record.name, record.namespace),
        _mapping(obj, "spec"),
        _mapping(obj, "metadata", "annotations"),
        deleting=record.deleting,
    )
    for reference in mappings_at(obj, "status", "matchingClusters"):
        profile.on(_referred_to(reference))
    for failure in mappings_at(obj, "status", "failedClusters"):
        application = profile.on(_referred_to(failure.get("clusterRef")))
        application.state = "Failed"
        application.failures = [text_at(failure, "failureMessage") or "it has no ClusterSummary"]
    return profile


def _referred_to(reference: object) -> ClusterIdentity:
    sveltos = text_at(reference, "kind") == kinds.SVELTOS_CLUSTER.kind
    where = text_at(reference, "namespace"), text_at(reference, "name")
    return ClusterIdentity("Sveltos" if sveltos else "Capi", *where)


def _profile_as_copied(name: str, summary: Object) -> Profile:
    """For a profile that is gone or cannot be read."""
    spec = _mapping(summary, "spec", "clusterProfileSpec")
    return Profile(name, spec, _mapping(summary, "metadata", "annotations"))


def _note_summary(profile: Profile, summary: Summary, record: Record, orders: SpecHash) -> None:
    application, mode = profile.on(summary.member), profile.spec.get("syncMode")
    application.summary, application.failures = record, (*application.failures, *summary.failures)
    application.features, application.kinds = summary.features, summary.kinds
    application.releases = summary.releases
    if record.deleting or profile.deleting:
        application.state = "Removing"
    elif mode == "DryRun":
        application.state = mode
    else:
        # Sveltos does not pass a OneTime profile's edits on.
        application.state = _state(summary, {} if mode == "OneTime" else orders)


def _state(summary: Summary, orders: SpecHash) -> str:
    states = set(summary.features.values()) | ({"Failed"} if summary.faulty else set())
    if not states:
        return _PENDING
    if states != {PROVISIONED}:
        known = (state for state in _WORST_FIRST if state in states)
        return next(known, min(states - {PROVISIONED}))
    unreported = features_of({**orders, **summary.orders}) - summary.features.keys()
    if unreported or is_outdated(summary.orders, orders):
        return "Provisioning"
    # Sveltos takes in an edit, and leaves the old status standing until it may deploy again.
    return "Paused" if summary.paused else "Waiting" if summary.waiting else PROVISIONED


def _settle_releases(application: Application, summary: Summary) -> None:
    application.releases -= summary.disowned
    if not application.releases and summary.features.get("Helm") == PROVISIONED:
        if any("{{" in "".join(release) for release in summary.wanted):
            application.flaw = "Sveltos does not say which Helm releases it has installed"
        else:
            application.releases = summary.wanted


def _note_dependencies(profile: Profile, profiles: Mapping[str, Profile]) -> None:
    def provisioned(name: str, member: ClusterIdentity) -> bool:
        theirs = profiles[name].applications.get(member) if name in profiles else None
        return theirs is not None and theirs.state == PROVISIONED

    needed = profile.depends_on
    for member, application in profile.applications.items():
        if application.state not in (PROVISIONED, _UNKNOWN):
            application.waits_on = [name for name in needed if not provisioned(name, member)]
            if application.waits_on and application.state == _PENDING:
                application.state = "Waiting"


def held_up_by(profiles: Mapping[str, Profile], application: Application) -> list[Application]:
    others = (profile.applications.get(application.member) for profile in profiles.values())
    return [other for other in others if other and application.profile in other.waits_on]
