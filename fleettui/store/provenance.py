"""Which profile deployed what into one cluster."""

from msgspec import Struct, field

from fleettui.model.objects import GroupKind
from fleettui.store.records import Record

Listed = tuple[GroupKind, str, str]  # kind, namespace and name


def profile_name(kind: str, name: str, namespace: str = "") -> str:
    return f"{kind}/{namespace}/{name}" if kind == "Profile" and namespace else f"{kind}/{name}"


class Provenance(Struct):
    # What ClusterConfigurations list and is in scope, with the profile and the API version.
    expected: dict[Listed, tuple[str, str]] = field(default_factory=dict)
    # With a label selector, an object that is not seen may well exist.
    absence_counts: bool = True
    kinds_asked: tuple[str, ...] = ()  # with --kind; the rest are out of scope
    namespaces_asked: tuple[str, ...] = ()
    # Helm releases by namespace and name. Sveltos does not list what is in them.
    releases: dict[tuple[str, str], str] = field(default_factory=dict)
    # Further kinds that Sveltos says it has deployed.
    kinds: set[GroupKind] = field(default_factory=set)
    # Kinds that are read though they have no base check, with the rules that do judge them.
    unchecked: dict[GroupKind, frozenset[str]] = field(default_factory=dict)
    contested: set[str] = field(default_factory=set)  # profiles that list another's object
    profiles: set[str] = field(default_factory=set)  # those that target this cluster
    # A Profile's annotation omits its namespace, which is always that of the cluster object.
    profile_namespace: str = ""

    def takes(self, aliases: frozenset[str]) -> bool:
        return not self.kinds_asked or not aliases.isdisjoint(self.kinds_asked)

    def takes_all_in(self, namespace: str, aliases: frozenset[str] = frozenset()) -> bool:
        """Of one kind, or with no spellings of every kind. "" stands for all namespaces."""
        within = not self.namespaces_asked or namespace in self.namespaces_asked
        return within and self.absence_counts and self.takes(aliases)

    def deployer(self, record: Record) -> str:
        """Going by the object alone, not by its owners."""
        if self.expected and (
            entry := self.expected.get((record.group_kind, record.namespace, record.name))
        ):
            return entry[0]
        mark = record.mark
        if mark is None:
            return ""
        if mark.kind == "Helm":
            return self.releases.get((mark.namespace, mark.name), "")
        return profile_name(mark.kind, mark.name, self.profile_namespace)
