"""Applications: what a deployer has installed in a cluster, in the same terms for any deployer."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct, field

from fleettui.model.clusters import ClusterIdentity
from fleettui.model.health_checks import HealthCheck
from fleettui.model.objects import GroupKind, Name, Object, ObjectKey
from fleettui.model.verdict import PASSING, Status
from fleettui.store.provenance import ResourceName
from fleettui.store.records import Record


class DeployerTerms(Struct, frozen=True, kw_only=True):
    """The words that a deployer uses, for messages about its applications."""

    title: str
    noun: str  # for one of its application groups
    done: str  # the state in which it has finished deploying
    failed: tuple[str, ...]  # the states in which it has given up, or retries
    release_caveat: str  # what it cannot tell about a Helm release
    status_kinds: frozenset[GroupKind]  # where it records state and resources
    feature_label: str = ""  # the label in which it names the part that deployed an object


class ManagedResource(Struct, frozen=True):
    """An object that the deployer says it has deployed."""

    name: ResourceName
    version: str
    feature: str
    local: bool  # it lives in the management cluster


class Application(Struct):
    """What one application group has installed in one cluster."""

    name: str
    member: ClusterIdentity
    terms: DeployerTerms
    state: str  # in the deployer's own word
    record: Record | None = None  # the object that holds that state
    failures: Sequence[str] = ()
    features: Mapping[str, str] = field(default_factory=dict)  # the state of each part
    waits_on: Sequence[str] = ()
    resources: Sequence[ManagedResource] = ()
    has_local: bool = False  # some of them are in the management cluster
    releases: frozenset[Name] = frozenset()  # Helm's, whose objects are not listed
    kinds: frozenset[GroupKind] = frozenset()
    flaw: str = ""  # why the deployer's records are incomplete
    # For each part whose objects are known only by their tracking ids, what that hides.
    caveats: Sequence[str] = ()

    @property
    def done(self) -> bool:
        return self.state == self.terms.done

    @property
    def failed(self) -> bool:
        return self.state in self.terms.failed


class ApplicationGroup(Struct):
    """One definition, such as a profile, and the application that it makes in each cluster."""

    name: str
    key: ObjectKey  # of the definition
    terms: DeployerTerms
    spec: Object = field(default_factory=dict)
    annotations: Mapping[str, object] = field(default_factory=dict)
    applications: dict[ClusterIdentity, Application] = field(default_factory=dict)
    deleting: bool = False
    paused: str = ""  # what to say, if the deployer passes no edit of the definition on
    depends_on: Sequence[str] = ()
    checks: Sequence[HealthCheck] = ()
    refused_checks: dict[str, str] = field(default_factory=dict)  # why, by rule name


class CheckState(Struct, frozen=True):
    """The result of one of an application's own checks."""

    name: str
    status: Status | None  # None if it is not evaluated
    message: str
    blind: bool = False  # its objects cannot be read
    culprit: Record | None = None
    empty: bool = False  # it fails for want of any object

    @property
    def fails(self) -> bool:
        return self.status is not None and self.status not in PASSING


class ApplicationStatus(Struct, frozen=True, kw_only=True):
    """The deployer's word on an application, beside the real health of what it deployed."""

    name: str
    application: Application | None = None  # None for a group that matches no cluster
    cluster: str = ""
    health: Status | None = None  # None with nothing to judge
    counts: Counter[Status] = field(default_factory=Counter)
    checks: Sequence[CheckState] = ()
    blind: Sequence[str] = ()  # why the health may not be the whole truth
    note: str = ""

    @property
    def key(self) -> tuple[str, ClusterIdentity | None]:
        return self.name, self.application.member if self.application else None

    @property
    def state(self) -> str:
        return self.application.state if self.application else "-"

    @property
    def misleading(self) -> bool:
        """Whether the deployer says that all is well, and it is not."""
        done = self.application is not None and self.application.done
        return done and self.health in (Status.DEGRADED, Status.MISSING)


def short_name(application: str) -> str:
    """An application's name without its kind."""
    return application.partition("/")[2]


def held_up_by(groups: Mapping[str, ApplicationGroup], app: Application) -> list[Application]:
    """The applications in the same cluster that wait for this one."""
    others = (group.applications.get(app.member) for group in groups.values())
    return [other for other in others if other and app.name in other.waits_on]
