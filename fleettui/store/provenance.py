"""Which application deployed what into one cluster."""

from msgspec import Struct, field

from fleettui.model.objects import GroupKind, Name
from fleettui.store.records import HELM, Record

ResourceName = tuple[GroupKind, str, str]  # kind, namespace and name


def application_name(kind: str, namespace: str, name: str) -> str:
    return f"{kind}/{namespace}/{name}" if namespace else f"{kind}/{name}"


class Provenance(Struct):
    """What the deployers say about one cluster's objects. It is replaced whole, never edited."""

    # The objects that they list and that are in scope, with the application and the API version.
    expected: dict[ResourceName, tuple[str, str]] = field(default_factory=dict)
    # With a label selector, an object that is not seen may well exist.
    absence_counts: bool = True
    kinds_asked: tuple[str, ...] = ()  # with --kind; the rest are out of scope
    namespaces_asked: tuple[str, ...] = ()
    # The application behind each Helm release. A release's objects are not listed.
    releases: dict[Name, str] = field(default_factory=dict)
    # Further kinds that are said to be deployed.
    kinds: set[GroupKind] = field(default_factory=set)
    # Kinds that are read though they have no base check, with the rules that do judge them.
    unchecked: dict[GroupKind, frozenset[str]] = field(default_factory=dict)
    contested: set[str] = field(default_factory=set)  # applications that list another's object
    applications: set[str] = field(default_factory=set)  # those that target this cluster
    inventory_namespace: str = ""  # for tracking ids that leave the namespace out

    def takes(self, aliases: frozenset[str]) -> bool:
        """Whether the kind with these names is in scope."""
        return not self.kinds_asked or not aliases.isdisjoint(self.kinds_asked)

    def takes_all_in(self, namespace: str, aliases: frozenset[str] = frozenset()) -> bool:
        """Whether all of a kind in a namespace is in scope. Empty values stand for all."""
        within = not self.namespaces_asked or namespace in self.namespaces_asked
        return within and self.absence_counts and self.takes(aliases)

    def application_of(self, record: Record) -> str:
        """The application that deployed an object, going by it alone and not by its owners."""
        if self.expected and (
            entry := self.expected.get((record.group_kind, record.namespace, record.name))
        ):
            return entry[0]
        if record.tracking_id is None:
            return ""
        kind, name, namespace = record.tracking_id
        if kind == HELM:
            return self.releases.get((namespace or "", name), "")
        namespace = self.inventory_namespace if namespace is None else namespace
        return application_name(kind, namespace, name)
