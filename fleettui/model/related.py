"""The objects of one kind that rules may look up, indexed by name, namespace and label."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple, Protocol

from fleettui.model.objects import GroupKind, Name, Object
from fleettui.model.selectors import Selector

ALL_NAMESPACES = "*"
MAX_OBJECTS = 500  # that one run of a rule may get


class Query(NamedTuple):
    """A request for one object by name, or else for those that a selector matches."""

    kind: GroupKind
    namespace: str
    name: str = ""
    selector: Selector = Selector()


class Entry(Protocol):
    """An object that is decoded only when a rule gets it."""

    @property
    def labels(self) -> Mapping[str, str]: ...

    def open(self) -> Object: ...


class Bucket(NamedTuple):
    """A set of objects that a query reads: one name, one label, or a whole namespace."""

    namespace: str
    name: str = ""
    label: tuple[str, str] | None = None


class RelatedIndex:
    """One kind's objects. A query reads one bucket, so only a change there can alter its answer."""

    def __init__(self, entries: Iterable[tuple[Name, Entry]] = ()) -> None:
        self.entries: dict[Name, Entry] = {}
        self._labels: dict[Name, Mapping[str, str]] = {}  # as indexed: an entry can change in place
        self._buckets: dict[Bucket, set[Name]] = {}
        for name, entry in entries:
            self.put(name, entry)

    @property
    def is_cluster_scoped(self) -> bool | None:
        """None if there is no object to tell by."""
        return len(self._names(Bucket(""))) == len(self.entries) if self.entries else None

    def put(self, name: Name, entry: Entry | None) -> set[Bucket]:
        """Adds, replaces or with None removes an object. Returns the buckets that this changes."""
        before = set(_buckets(name, self._labels.pop(name, None)))
        after = set(_buckets(name, entry.labels if entry else None))
        for bucket in before - after:
            self._buckets[bucket].remove(name)
            if not self._buckets[bucket]:
                del self._buckets[bucket]
        for bucket in after - before:
            self._buckets.setdefault(bucket, set()).add(name)
        if entry:
            self.entries[name], self._labels[name] = entry, entry.labels
        else:
            self.entries.pop(name, None)
        return {*before, *after, Bucket(*name)}

    def bucket_for(self, query: Query) -> Bucket:
        """The smallest bucket that holds all that can match."""
        if query.name:
            return Bucket(query.namespace, query.name)
        labelled = (
            Bucket(query.namespace, label=(term.key, term.values[0]))
            for term in query.selector.requirements
            if term.operator == "In" and len(term.values) == 1
        )
        return min(labelled, key=lambda b: len(self._names(b)), default=Bucket(query.namespace))

    def find(self, query: Query) -> list[Entry]:
        """The matches, by namespace and name. It stops once there are more than a rule may get."""
        names = self._names(self.bucket_for(query))
        matching = (name for name in names if query.selector.matches(self._labels[name]))
        return [self.entries[name] for name in sorted(islice(matching, MAX_OBJECTS + 1))]

    def _names(self, bucket: Bucket) -> Collection[Name]:
        if not bucket.name:
            return self._buckets.get(bucket, ())
        name = bucket.namespace, bucket.name
        return [name] if name in self.entries else []


def _buckets(name: Name, labels: Mapping[str, str] | None) -> Iterator[Bucket]:
    if labels is not None:
        for namespace in (name[0], ALL_NAMESPACES):
            yield from (Bucket(namespace, label=label) for label in (None, *labels.items()))
