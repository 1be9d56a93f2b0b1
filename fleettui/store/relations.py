"""Who owns whom in one cluster, and which pods run where."""

from collections.abc import Iterator, Mapping

from fleettui.model import kinds
from fleettui.model.objects import GroupKind
from fleettui.store.kind_store import KindStore
from fleettui.store.records import Record

DEEPEST_CHAIN = 10  # also what ends a cycle of owners


class Relations:
    def __init__(self, kind_stores: Mapping[GroupKind, KindStore]) -> None:
        self._shelves = kind_stores
        # By the owner's kind and name, then by the child's namespace.
        self._children: dict[tuple[GroupKind, str], dict[str, dict[Record, None]]] = {}
        self._pods_by_node: dict[str, dict[Record, None]] = {}

    def link(self, record: Record) -> None:
        if owner := record.owner:
            by_namespace = self._children.setdefault((owner.kind, owner.name), {})
            by_namespace.setdefault(record.namespace, {})[record] = None
        if record.node:
            self._pods_by_node.setdefault(record.node, {})[record] = None

    def unlink(self, record: Record) -> None:
        if owner := record.owner:
            by_namespace = self._children[owner.kind, owner.name]
            _discard(by_namespace, record.namespace, record)
            if not by_namespace:
                del self._children[owner.kind, owner.name]
        if record.node:
            _discard(self._pods_by_node, record.node, record)

    def find(self, kind: GroupKind, namespace: str, name: str) -> Record | None:
        kind_store = self._shelves.get(kind)
        return kind_store.records.get((namespace, name)) if kind_store else None

    def owner(self, record: Record) -> Record | None:
        named = record.owner
        # A node "owns" its static pods, but is no workload.
        if named is None or named.kind == kinds.NODE:
            return None
        found = self.find(named.kind, record.namespace, named.name)
        found = found or self.find(named.kind, "", named.name)
        if found is None or found is record or (named.uid and found.uid not in ("", named.uid)):
            return None
        return found

    def owners(self, record: Record) -> list[Record]:
        """Nearest first."""
        chain: list[Record] = []
        while len(chain) < DEEPEST_CHAIN and (owner := self.owner(chain[-1] if chain else record)):
            if owner is record or owner in chain:
                break
            chain.append(owner)
        return chain

    def children(self, record: Record) -> list[Record]:
        by_namespace = self._children.get((record.group_kind, record.name))
        if not by_namespace:
            return []
        groups = (
            [by_namespace.get(record.namespace, {})] if record.namespace else by_namespace.values()
        )
        return [child for group in groups for child in group if self.owner(child) is record]

    def descendants(self, record: Record) -> Iterator[Record]:
        seen, level = {record}, [record]
        while level:
            level = [
                child for parent in level for child in self.children(parent) if child not in seen
            ]
            seen.update(level)
            yield from level

    def pods_on(self, node: str) -> list[Record]:
        return list(self._pods_by_node.get(node, ()))

    def node_of(self, pod: Record) -> Record | None:
        return self.find(kinds.NODE, "", pod.node) if pod.node else None


def _discard(groups: dict[str, dict[Record, None]], key: str, record: Record) -> None:
    del groups[key][record]
    if not groups[key]:
        del groups[key]
