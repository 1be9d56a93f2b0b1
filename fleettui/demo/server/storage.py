"""The simulated server's storage, which stands in for etcd."""

import threading
import time
import uuid
from collections import deque
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from msgspec import json

from fleettui.demo.server.errors import ApiError, no_such_path
from fleettui.demo.server.kinds import BUILT_IN_KINDS, CRD, ServedKind, kinds_defined_by
from fleettui.demo.server.notifier import Notifier
from fleettui.demo.server.records import StoredObject
from fleettui.model.objects import GroupKind, GroupVersionKind, Object, name_of, text_at
from fleettui.model.times import format_instant


class Change(NamedTuple):
    """One write to an object: its resource version, and the object before and after."""

    version: int
    before: StoredObject | None
    after: StoredObject | None


@dataclass(eq=False, slots=True)
class Collection:
    """The objects of one kind, whatever version they are read in."""

    served: list[ServedKind]
    oldest_version: int = 0
    records: dict[tuple[str, str], StoredObject] = field(default_factory=dict)
    history: deque[Change] = field(default_factory=deque)


class Storage:
    """One cluster's objects and their recent history. It is safe to use from any thread."""

    def __init__(self, cluster_name: str, history: int, notifier: Notifier) -> None:
        self._cluster_name = cluster_name
        self._history_limit = history
        self._notifier = notifier
        self._lock = threading.Lock()
        self._version = 1
        self._collections = {kind.kind.group_kind: Collection([kind]) for kind in BUILT_IN_KINDS}

    def put(self, obj: Object) -> None:
        kind, key = GroupVersionKind.of(obj), name_of(obj)
        with self._lock:
            collection = self._collection_for(obj)
            defined = kinds_defined_by(obj) if kind.group_kind == CRD else None
            before = collection.records.get(key)
            old = before.content()["metadata"] if before else {}
            if before and (obj["metadata"].get("uid") or old["uid"]) != old["uid"]:
                self._record(collection, key, None)
                before, old = None, {}
            content = self._with_server_fields(obj, old)
            if before and json.encode(content) == before.body:
                return
            content["metadata"]["resourceVersion"] = str(self._version + 1)
            self._record(collection, key, StoredObject.of(kind.kind, content))
            if defined is not None:
                self._serve(_kind_defined_by(obj), defined)

    def delete(self, obj: Object) -> None:
        with self._lock:
            collection = self._collections.get(GroupVersionKind.of(obj).group_kind)
            record = collection.records.get(name_of(obj)) if collection else None
            if collection is None or record is None:
                return
            if GroupVersionKind.of(obj).group_kind == CRD:
                self._stop_serving(_kind_defined_by(record.content()))
            self._record(collection, name_of(obj), None)

    def compact(self) -> None:
        with self._lock:
            # A new version makes every version that a client holds too old.
            self._version += 1
            for collection in self._collections.values():
                collection.history.clear()
                collection.oldest_version = self._version
        self._notifier.notify()

    def kinds(self) -> list[ServedKind]:
        with self._lock:
            return [kind for collection in self._collections.values() for kind in collection.served]

    def find(self, group: str, version: str, plural: str) -> tuple[ServedKind, Collection]:
        with self._lock:
            for collection in self._collections.values():
                for kind in collection.served:
                    if kind.plural == plural and kind.kind[:2] == (group, version):
                        return kind, collection
        raise no_such_path()

    def snapshot(self, collection: Collection) -> tuple[list[StoredObject], int]:
        """Returns the objects in order of namespace and name, and their resource version."""
        with self._lock:
            return [collection.records[key] for key in sorted(collection.records)], self._version

    def changes_since(self, collection: Collection, version: int) -> tuple[list[Change], int]:
        """Returns the changes after a resource version, and the version to ask from next."""
        with self._lock:
            if version < (oldest := collection.oldest_version):
                raise ApiError(410, f"too old resource version: {version} ({oldest})")
            if version > self._version:
                message = f"Too large resource version: {version}, current: {self._version}"
                raise ApiError(504, f"Timeout: {message}", retry_after=1)
            newer = takewhile(lambda change: change.version > version, reversed(collection.history))
            return list(newer)[::-1], self._version

    def _collection_for(self, obj: Object) -> Collection:
        kind, (namespace, name) = GroupVersionKind.of(obj), name_of(obj)
        collection = self._collections.get(kind.group_kind)
        if collection is None or not collection.served:
            raise ValueError(f"{kind.group_kind} is not served: put its CRD first")
        if not name:
            raise ValueError(f"a {kind.kind} needs a name")
        if collection.served[0].namespaced != bool(namespace):
            need = "takes no" if namespace else "needs a"
            raise ValueError(f"{kind.kind} {name} {need} namespace")
        return collection

    def _with_server_fields(self, obj: Object, old: Object) -> Object:
        metadata = dict(obj["metadata"])
        if not metadata.get("uid"):
            metadata["uid"] = old.get("uid") or str(
                uuid.uuid5(uuid.NAMESPACE_URL, f"{self._cluster_name}/{self._version}")
            )
        if not metadata.get("creationTimestamp"):
            created = old.get("creationTimestamp")
            metadata["creationTimestamp"] = created or format_instant(time.time())
        metadata["resourceVersion"] = old.get("resourceVersion")
        content = {key: value for key, value in obj.items() if key not in ("kind", "apiVersion")}
        return content | {"metadata": metadata}

    def _record(
        self, collection: Collection, key: tuple[str, str], after: StoredObject | None
    ) -> None:
        self._version += 1
        collection.history.append(Change(self._version, collection.records.get(key), after))
        if after is None:
            del collection.records[key]
        else:
            collection.records[key] = after
        if len(collection.history) > self._history_limit:
            collection.oldest_version = collection.history.popleft().version
        self._notifier.notify(collection)

    def _serve(self, group_kind: GroupKind, served: list[ServedKind]) -> None:
        collection = self._collections.setdefault(group_kind, Collection([], self._version))
        collection.served = served
        self._notifier.notify(collection)

    def _stop_serving(self, group_kind: GroupKind) -> None:
        if collection := self._collections.pop(group_kind, None):
            for key in list(collection.records):
                self._record(collection, key, None)
            collection.served = []
            self._notifier.notify(collection)


def _kind_defined_by(crd: Object) -> GroupKind:
    return GroupKind(text_at(crd, "spec", "group"), text_at(crd, "spec", "names", "kind"))
