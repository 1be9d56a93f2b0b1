"""The simulated server's watches, which stream the changes after a resource version."""

import math
import time
from collections.abc import AsyncGenerator

from msgspec import json

from fleettui.demo.server.cluster import SimulatedCluster
from fleettui.demo.server.errors import ApiError
from fleettui.demo.server.query import Query
from fleettui.demo.server.records import type_meta_prefix
from fleettui.demo.server.storage import Change, Collection

_INITIAL_EVENTS_END = {"annotations": {"k8s.io/initial-events-end": "true"}}


class Watch:
    """One open watch request.

    Its starting point is fixed when it is made, before the client sees any header.
    """

    def __init__(self, cluster: SimulatedCluster, collection: Collection, query: Query) -> None:
        self._cluster = cluster
        self._collection = collection
        self._query = query
        self._type_meta = type_meta_prefix(query.kind.kind)
        self._epoch = cluster.watch_epoch
        self._deadline = time.monotonic() + (query.number("timeoutSeconds") or math.inf)
        self._version = query.number("resourceVersion")
        self._initial_chunk = self._initial_events()

    async def chunks(self) -> AsyncGenerator[bytes]:
        cluster = self._cluster
        yield self._initial_chunk
        self._initial_chunk = b""
        next_bookmark = time.monotonic() + cluster.bookmark_interval
        with cluster.notifier.listen(self._collection) as listener:
            while True:
                while cluster.outage_mode == "freeze":
                    await listener.wait()
                if self._was_cut_off():
                    return
                # Read before the changes, so that a CRD's removal still delivers its deletions.
                still_served = self._query.kind in self._collection.served
                try:
                    yield self._new_events()
                except ApiError as error:
                    yield _event(b"ERROR", json.encode(error.status()))
                    return
                now = time.monotonic()
                if now >= min(next_bookmark, self._deadline):
                    next_bookmark = now + cluster.bookmark_interval
                    yield self._bookmark({})
                if now >= self._deadline or not still_served:
                    return
                await listener.wait(min(next_bookmark, self._deadline) - now)

    def _was_cut_off(self) -> bool:
        injected_error = self._cluster.injected_error(
            self._query.kind, "watch", self._query.namespace
        )
        return injected_error is not None or self._epoch != self._cluster.watch_epoch

    def _initial_events(self) -> bytes:
        streaming_list = self._query.flag("sendInitialEvents")
        if self._version and not streaming_list:
            return b""
        records, self._version = self._cluster.storage.snapshot(self._collection)
        added = [
            _event(b"ADDED", each.with_type_meta(self._type_meta))
            for each in self._query.select(records)
        ]
        return b"".join(added) + (self._bookmark(_INITIAL_EVENTS_END) if streaming_list else b"")

    def _new_events(self) -> bytes:
        storage = self._cluster.storage
        changes, self._version = storage.changes_since(self._collection, self._version)
        return b"".join(map(self._event_for, changes))

    def _event_for(self, change: Change) -> bytes:
        """Returns the watch event for a change, or nothing if the selectors leave it out.

        An object that enters or leaves the selection is added or deleted.
        """
        before = change.before if change.before and self._query.matches(change.before) else None
        if change.after and self._query.matches(change.after):
            return _event(
                b"MODIFIED" if before else b"ADDED", change.after.with_type_meta(self._type_meta)
            )
        if before:
            return _event(
                b"DELETED", before.at_version(change.version).with_type_meta(self._type_meta)
            )
        return b""

    def _bookmark(self, extra: dict[str, dict[str, str]]) -> bytes:
        if not self._query.flag("allowWatchBookmarks"):
            return b""
        metadata = json.encode({"resourceVersion": str(self._version), **extra})
        return _event(b"BOOKMARK", b'%b"metadata":%b}' % (self._type_meta, metadata))


def _event(event_type: bytes, obj: bytes) -> bytes:
    return b'{"type":"%b","object":%b}\n' % (event_type, obj)
