"""A script's lookups of related objects: what it declares, asks for and gets."""

import re
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

import msgspec

from fleettui.engine.limits import MAX_SECONDS, CompileError, LimitError, RuleError, UnseenError
from fleettui.model import kinds
from fleettui.model.api_names import GROUP_NAME, meant_kind
from fleettui.model.errors import InputError
from fleettui.model.objects import GroupKind, GroupVersionKind, Object, labels_of, name_of, value_at
from fleettui.model.related import ALL_NAMESPACES, MAX_OBJECTS, Entry, Query, RelatedIndex
from fleettui.model.secrets import without_secrets
from fleettui.model.selectors import Selector

MODULE_PREFIX = "related/"
MAX_KINDS = 10  # for one script
MAX_LOOKUPS = 200  # in one run

_MAX_REQUEST_BYTES = 2**14
_KIND_NAME = re.compile(r"[A-Za-z][-A-Za-z0-9]*")
# Without annotations, into which some tools copy the values.
_SECRET_METADATA = (
    "name",
    "namespace",
    "uid",
    "labels",
    "ownerReferences",
    "creationTimestamp",
    "deletionTimestamp",
)
_SELECTOR_KEYS = {"matchLabels", "matchExpressions"}


class Related(Protocol):
    """The objects that a rule may look up in one cluster."""

    def is_cluster_scoped(self, kind: GroupKind) -> bool | None:
        """None where that is not known."""

    def find(self, query: Query) -> Sequence[Entry]:
        """Raises UnseenError where the answer could be incomplete."""


def declared_kind(module: str) -> GroupKind:
    """The kind that a module such as `related/apps/Deployment` stands for."""
    group, _, name = module.removeprefix(MODULE_PREFIX).rpartition("/")
    kind = GroupKind("" if group == "core" else group, name)
    if meant := meant_kind(kind):
        hint = MODULE_PREFIX + "/".join(filter(None, meant))
        raise CompileError(f"module '{module}' names no kind (did you mean {hint}?)")
    if not (GROUP_NAME.fullmatch(group) and _KIND_NAME.fullmatch(name)):
        raise CompileError(f"module '{module}' names no kind: write {MODULE_PREFIX}<group>/<Kind>")
    return kind


class Lookups:
    """Answers the lookups of one run, within its limits."""

    def __init__(self, related: Related, declared: Mapping[str, GroupKind], obj: Object) -> None:
        self._related = related
        self._declared = declared
        self._namespace = name_of(obj)[0]
        self._deadline = time.thread_time() + MAX_SECONDS
        self._lookups = self._objects = 0

    def answer(self, request: bytes) -> list[Object]:
        """Takes a request from `related.lua`. Raises ValueError if the script asked wrongly."""
        self._lookups += 1
        if self._lookups > MAX_LOOKUPS:
            raise RuleError(f"ran past the limit of {MAX_LOOKUPS} lookups")
        if len(request) > _MAX_REQUEST_BYTES:
            raise ValueError("the name or selector is too long")
        query = self._query(**msgspec.json.decode(request.decode(errors="replace")))
        entries = self._related.find(query) if query else []
        self._objects += len(entries)
        if self._objects > MAX_OBJECTS:
            raise RuleError(f"ran past the limit of {MAX_OBJECTS} related objects: use a selector")
        return [self._open(entry) for entry in entries]

    def _query(
        self, module: str, name: str | None = None, selector: Any = None, namespace: str = ""
    ) -> Query | None:
        kind = self._declared[module]
        namespace = namespace or self._namespace
        if cluster_scoped := self._related.is_cluster_scoped(kind):
            namespace = ""
        elif name is None:
            namespace = namespace or ALL_NAMESPACES
        elif namespace == ALL_NAMESPACES or (not namespace and cluster_scoped is False):
            raise ValueError("get() needs the name of one namespace")
        return None if name == "" else Query(kind, namespace, name or "", _selector(selector))

    def _open(self, entry: Entry) -> Object:
        if time.thread_time() > self._deadline:
            raise LimitError(f"ran past the limit of {MAX_SECONDS} s")
        obj = entry.open()
        if GroupVersionKind.of(obj).group_kind == kinds.SECRET:
            metadata = {key: value_at(obj, "metadata", key) for key in _SECRET_METADATA}
            obj = {"apiVersion": obj["apiVersion"], "kind": obj["kind"], "metadata": metadata}
        # A message is searched only for its own object's secrets, so no others may reach it.
        return without_secrets(obj)


def _selector(value: Any) -> Selector:
    """Reads a selector in the form of `kubectl -l`, of a Deployment or of a Service."""
    try:
        if isinstance(value, str):
            return Selector.parse(value)
        if value is None or value == []:  # an empty table
            return Selector()
        if not isinstance(value, dict):
            raise ValueError("the selector must be text, or a table of labels")
        if value.keys() <= _SELECTOR_KEYS:
            return Selector.from_object(value)
        if not all(isinstance(each, str) for each in value.values()):
            raise ValueError("the value of a label must be text")
        return Selector.from_object({"matchLabels": value})
    except InputError as error:
        raise ValueError(str(error)) from None


class _Saved(NamedTuple):
    """An object from a file, as an entry of the index."""

    obj: Object

    @property
    def labels(self) -> Mapping[str, str]:
        return labels_of(self.obj)

    def open(self) -> Object:
        return self.obj


def require_saved(query: Query, index: RelatedIndex, namespaces: set[str]) -> None:
    """Raises UnseenError if the query's kind or namespace was not saved, which proves nothing."""
    if not index.entries:
        raise UnseenError(query.kind, f"the files have no {query.kind.kind} objects")
    if query.namespace not in namespaces and query.namespace != ALL_NAMESPACES:
        where = f"in namespace {query.namespace}" if query.namespace else "outside a namespace"
        raise UnseenError(query.kind, f"the files have nothing {where}")


class SavedObjects:
    """The objects in files, for lookups. If they are `complete`, no others exist."""

    def __init__(self, objects: Iterable[Object] = (), *, complete: bool = False) -> None:
        self._complete = complete
        self._objects: dict[GroupKind, list[Object]] = defaultdict(list)
        self._namespaces = set()
        self._indexes: dict[GroupKind, RelatedIndex] = {}
        for obj in objects:
            self._objects[GroupVersionKind.of(obj).group_kind].append(obj)
            self._namespaces.add(name_of(obj)[0])

    def is_cluster_scoped(self, kind: GroupKind) -> bool | None:
        return self._index(kind).is_cluster_scoped

    def find(self, query: Query) -> Sequence[Entry]:
        if not self._complete:
            require_saved(query, self._index(query.kind), self._namespaces)
        return self._index(query.kind).find(query)

    def _index(self, kind: GroupKind) -> RelatedIndex:
        if kind not in self._indexes:
            entries = ((name_of(obj), _Saved(obj)) for obj in self._objects[kind])
            self._indexes[kind] = RelatedIndex(entries)
        return self._indexes[kind]
