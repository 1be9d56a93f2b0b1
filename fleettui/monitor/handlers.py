"""Takes what one feed says into the store."""

import logging
import time
from collections.abc import Callable

import msgspec

from fleettui.kube.errors import ApiError
from fleettui.model import events, kinds
from fleettui.model.bodies import pack, trimmed
from fleettui.model.objects import Object, name_of, text_at
from fleettui.model.secrets import without_secrets
from fleettui.monitor.evaluator import Evaluator
from fleettui.sources.watch_plan import WatchSpec
from fleettui.store.cluster import Cluster
from fleettui.store.coverage import WatchKey, WatchState
from fleettui.store.kind_store import Name
from fleettui.store.warnings import Event

_FORBIDDEN = 403

log = logging.getLogger(__name__)


class EventHandler:
    """Keeps the feed's state. Subclasses say what becomes of its objects."""

    def __init__(
        self,
        cluster: Cluster,
        key: WatchKey,
        order: WatchSpec,
        judge: Evaluator,
        changed: Callable[[int], None],
    ) -> None:
        """`changed` is told of each new state, with the HTTP status if it is a failure."""
        self.state = WatchState(required=order.required)
        self._cluster = cluster
        self._key = key
        self._order = order
        self._judge = judge
        self._changed = changed
        self._seen: set[Name] | None = None

    async def __call__(self, event: events.SourceEvent) -> None:
        state = self.state
        match event:
            case events.Upserted(objects):
                await self._judge.each(objects, self._take)
            case events.Deleted(raw):
                self._drop(name_of(self._decode(raw)[0]))
            case events.ListStarted():
                self._seen = set()
            case events.ListFinished(polled):
                seen, self._seen = self._seen or set(), None
                await self._sweep(seen)
                news = not state.listed or polled != state.polled
                state.listed, state.polled = True, polled
                self._set_problem("", 0, news=news)
            case events.Resumed():
                self._set_problem("", 0)
            case events.Interrupted(reason, status):
                log.info("%s: %s: %s", self._cluster.name, self._key.kind.group_kind, reason)
                self._seen = None
                self._cluster.watch_restarts += state.listed and not state.problem
                self._set_problem(reason, status)
            case events.Overdue(reason):
                # The last failure says more than the wait for the next one.
                if state.awaited or not state.problem:
                    self._set_problem(reason, 0)
            case events.Reopened():
                # Events get no bookmarks, so their watch falls silent with nothing wrong.
                self._cluster.watch_restarts += self._key.kind.group_kind != kinds.EVENT

    def _set_problem(self, problem: str, status: int, *, news: bool = False) -> None:
        state = self.state
        if news or state.awaited or problem != state.problem:
            state.awaited, state.problem, state.forbidden = False, problem, status == _FORBIDDEN
            self._changed(status)

    def _decode(self, raw: msgspec.Raw) -> tuple[Object, bytes]:
        try:
            return trimmed(raw, self._key.kind)
        except ValueError:
            raise ApiError("the server sent an object that cannot be read") from None

    def _take(self, raw: msgspec.Raw) -> None:
        obj, text = self._decode(raw)
        name = name_of(obj)
        if self._seen is not None:
            self._seen.add(name)
        self._put(name, obj, text)

    def _vanished(self, names: list[Name], seen: set[Name]) -> list[Name]:
        return [name for name in names if name not in seen and self._key.namespace in ("", name[0])]

    def _put(self, name: Name, obj: Object, text: bytes) -> None:
        raise NotImplementedError

    def _drop(self, name: Name) -> None:
        raise NotImplementedError

    async def _sweep(self, seen: set[Name]) -> None:
        raise NotImplementedError


class ObjectHandler(EventHandler):
    def _put(self, name: Name, obj: Object, text: bytes) -> None:
        kind = self._key.kind
        if self._seen is not None and self.state.listed:
            known = self._cluster.relations.find(kind.group_kind, *name)
            version = text_at(obj, "metadata", "resourceVersion")
            if (
                known
                and version
                and (known.version, known.uid) == (version, text_at(obj, "metadata", "uid"))
            ):
                return
        if self._order.target.metadata_only:
            obj, text = _without_values(obj)
        self._judge.stock(self._cluster, kind, name, obj, text)

    def _drop(self, name: Name) -> None:
        record = self._cluster.relations.find(self._key.kind.group_kind, *name)
        if record and record.body:
            self._cluster.remove(record, time.time())

    async def _sweep(self, seen: set[Name]) -> None:
        kind_store = self._cluster.kind_store(self._key.kind.group_kind)
        await self._judge.each(self._vanished(list(kind_store.records), seen), self._drop)
        kind_store.listed = True


def _without_values(obj: Object) -> tuple[Object, bytes]:
    """Even a Secret's metadata can hold its values, in an annotation."""
    kept = {key: obj[key] for key in ("apiVersion", "kind", "metadata")}
    if kept["kind"] == kinds.SECRET.kind:
        kept = without_secrets(kept)
    return kept, msgspec.json.encode(kept)


class VersionHandler(EventHandler):
    """For a version that a rule names, other than the one that the cluster prefers."""

    @property
    def _bodies(self) -> dict[Name, bytes]:
        kind = self._key.kind
        return self._cluster.kind_store(kind.group_kind).variants.setdefault(kind.version, {})

    def _put(self, name: Name, obj: Object, text: bytes) -> None:
        self._bodies[name] = pack(text)
        if record := self._cluster.relations.find(self._key.kind.group_kind, *name):
            self._judge.again(self._cluster, record)

    def _drop(self, name: Name) -> None:
        self._bodies.pop(name, None)

    async def _sweep(self, seen: set[Name]) -> None:
        await self._judge.each(self._vanished(list(self._bodies), seen), self._drop)


class WarningHandler(EventHandler):
    """Warnings stay after their Events expire, until newer ones push them out."""

    def _put(self, name: Name, obj: Object, text: bytes) -> None:
        self._cluster.warn(Event.of(obj, self._cluster.clock_skew))

    def _drop(self, name: Name) -> None:
        pass

    async def _sweep(self, seen: set[Name]) -> None:
        pass


class ArgoConfigHandler(EventHandler):
    def _put(self, name: Name, obj: Object, text: bytes) -> None:
        self._use(obj)

    def _drop(self, name: Name) -> None:
        self._use("not found")

    async def _sweep(self, seen: set[Name]) -> None:
        if not seen:
            self._use("not found")

    def _use(self, config_map: Object | str) -> None:
        source = f"{self._cluster.name}: {self._key.namespace}/argocd-cm"
        self._judge.library.use_argocd_cm(source, config_map)
