"""The simulated server's list responses, whole or in pages of one snapshot."""

import itertools
import time
from typing import NamedTuple

from msgspec import json

from fleettui.demo.server.errors import ApiError
from fleettui.demo.server.query import Query
from fleettui.demo.server.records import StoredObject, type_meta_prefix
from fleettui.demo.server.storage import Collection, Storage
from fleettui.model.objects import Object

_SNAPSHOT_LIFETIME = 300.0
_MAX_SNAPSHOTS = 256


class _Snapshot(NamedTuple):
    """The objects of a list at one resource version, kept for its further pages."""

    collection: Collection
    records: list[StoredObject]
    version: int
    expires: float


class Paginator:
    """The producer of list pages and continue tokens.

    It is used on the server's event loop only.
    """

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._snapshots: dict[int, _Snapshot] = {}
        self._numbers = itertools.count(1)

    def page(self, collection: Collection, query: Query) -> bytes:
        self._drop_old_snapshots()
        if token := query.parameters.get("continue"):
            number, start, snapshot = self._resume(collection, token)
        else:
            records, version = self._storage.snapshot(collection)
            expires = time.monotonic() + _SNAPSHOT_LIFETIME
            snapshot = _Snapshot(collection, query.select(records), version, expires)
            number, start = next(self._numbers), 0
        end = start + (query.number("limit") or len(snapshot.records))
        metadata: Object = {"resourceVersion": str(snapshot.version)}
        if (remaining := len(snapshot.records) - end) > 0:
            self._snapshots[number] = snapshot
            metadata |= {"continue": f"{number}-{end}", "remainingItemCount": remaining}
        return _encode(query, metadata, snapshot.records[start:end])

    def _resume(self, collection: Collection, token: str) -> tuple[int, int, _Snapshot]:
        try:
            number, start = map(int, token.split("-"))
        except ValueError:
            raise ApiError(400, "continue key is not valid") from None
        snapshot = self._snapshots.get(number)
        if (
            snapshot is None
            or snapshot.collection is not collection
            or snapshot.version < collection.oldest_version
        ):
            raise ApiError(410, "the continue parameter is too old: start a new list")
        return number, start, snapshot

    def _drop_old_snapshots(self) -> None:
        now = time.monotonic()
        for number, snapshot in list(self._snapshots.items()):
            if snapshot.expires < now or len(self._snapshots) > _MAX_SNAPSHOTS:
                del self._snapshots[number]


def _encode(query: Query, metadata: Object, records: list[StoredObject]) -> bytes:
    kind = query.kind.kind
    type_meta = type_meta_prefix(kind)
    items = [
        record.with_type_meta(type_meta) if query.kind.custom else record.body for record in records
    ]
    list_type_meta = type_meta_prefix(kind._replace(kind=f"{kind.kind}List"))
    return b'%b"metadata":%b,"items":[%b]}\n' % (
        list_type_meta,
        json.encode(metadata),
        b",".join(items),
    )
