"""One cluster in the store. Every change to its records goes through here."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter
from sys import intern
from typing import Any, TypeVar

from msgspec import Struct

from fleettui.model.objects import GroupKind, GroupVersionKind, Object, ObjectKey
from fleettui.model.verdict import PASSING, Judgement, Status, Verdict
from fleettui.store.changes import ChangeLog
from fleettui.store.coverage import ConnectionState, Coverage
from fleettui.store.kind_store import KindStore, Name
from fleettui.store.progress_deadline import wait_on
from fleettui.store.provenance import Provenance
from fleettui.store.records import Record
from fleettui.store.relations import Relations
from fleettui.store.timeline import GONE, NEW, Timeline
from fleettui.store.warnings import Event, Warnings

T = TypeVar("T")
NO_JUDGEMENT = Judgement(())
_SECONDS_BETWEEN_LOOKS = 5


class ClusterIdentity(Struct, frozen=True, order=True):
    """What a management cluster calls a cluster, or else its context."""

    type: str  # Sveltos, Capi or Kubeconfig
    namespace: str
    name: str

    def __str__(self) -> str:
        return f"{self.namespace}/{self.name}" if self.namespace else self.name


class Cluster:
    def __init__(self, name: str, timeline: Timeline, now: float) -> None:
        self.name = name
        self.identity = ClusterIdentity("Kubeconfig", "", name)
        self.context = ""  # if it is reached through one
        self.server = ""
        self.labels: Mapping[str, str] = {}
        self.notes: dict[str, str] = {}  # worth knowing, but no fault; by topic
        self.from_files = False  # read from files, so time tells nothing
        self.clock_skew = 0.0
        self.kind_stores: dict[GroupKind, KindStore] = {}
        self.relations = Relations(self.kind_stores)
        self.warnings = Warnings()
        self.provenance = Provenance()
        self.coverage = Coverage()
        self.connection = ConnectionState.CONNECTING
        self.connection_message = "connecting"
        self.connection_since = now
        self.heard_at: float | None = None  # when its data was last known to be current
        self.watch_restarts = 0
        self.settled_on: object = None
        self.settled_at = 0.0
        self.lagging = False  # its derived verdicts and problems are a moment behind its objects
        self.has_news = True  # a verdict or the connection has changed since it was settled
        self.baseline_taken = False  # from then on, a new verdict is a change that was seen
        self.derived: set[Record] = set()  # those whose verdict related objects decide
        self.revision = 0
        self.journal = ChangeLog()  # the fleet's own, once the cluster is in one
        self._timeline = timeline
        self._comings_and_goings = 0
        self._memos: dict[str, tuple[object, Any]] = {}

    def kind_store(self, kind: GroupKind) -> KindStore:
        if kind not in self.kind_stores:
            self.kind_stores[kind] = KindStore(kind)
        return self.kind_stores[kind]

    def records_of(self, kind: GroupKind) -> list[Record]:
        """The objects of a kind that exist, with a verdict or without."""
        kind_store = self.kind_stores.get(kind)
        return (
            [record for record in kind_store.records.values() if record.body] if kind_store else []
        )

    def judged(self, *, managed_only: bool = False) -> Iterator[Record]:
        for kind_store in self.kind_stores.values():
            for record in kind_store.records.values():
                if (record.own or record.derived) and (record.deployed_by or not managed_only):
                    yield record

    def in_name_order(self) -> list[Record]:
        """Every record. Sorted again only when one has come or gone."""

        def order() -> list[Record]:
            records = (
                r for kind_store in self.kind_stores.values() for r in kind_store.records.values()
            )
            return sorted(records, key=attrgetter("namespace", "name", "kind.kind", "kind.group"))

        return self.remember("order", self._comings_and_goings, order)

    def unhealthy(self) -> Iterator[Record]:
        return (
            record for kind_store in self.kind_stores.values() for record in kind_store.unhealthy
        )

    def totals(self, *, managed_only: bool = False) -> Counter[Status]:
        totals: Counter[Status] = Counter()
        for kind_store in self.kind_stores.values():
            for (status, profile), count in kind_store.counts.items():
                if profile or not managed_only:
                    totals[status] += count
        return totals

    def revisions(self, *kinds: GroupKind) -> tuple[int, ...]:
        """Changes whenever an object of one of these kinds does."""
        return tuple(
            kind_store.revision if (kind_store := self.kind_stores.get(kind)) else 0
            for kind in kinds
        )

    def tick(self, now: float, every: float = _SECONDS_BETWEEN_LOOKS) -> int:
        """Out of step with other clusters, so that no one frame pays for them all."""
        return int(now / every + hash(self.name) % 1000 / 1000)

    def moment(self, now: float) -> tuple[int, int]:
        """Changes with the cluster, and now and then besides, as some findings depend on time."""
        return self.revision, self.tick(now)

    def remember(self, topic: str, depends_on: object, compute: Callable[[], T]) -> T:
        """What `compute` gave last time, unless `depends_on` has changed."""
        known = self._memos.get(topic)
        if known is None or known[0] != depends_on:
            known = self._memos[topic] = depends_on, compute()
        value: T = known[1]
        return value

    def recall(self, topic: str) -> Any:
        return self._memos.get(topic, (None, None))[1]

    def note(self, topic: str, text: str) -> None:
        self.notes = {key: note for key, note in (self.notes | {topic: text}).items() if note}
        self.revision += 1

    def warn(self, event: Event) -> None:
        self.warnings.add(event)
        self.revision += 1

    def put(
        self,
        kind: GroupVersionKind,
        name: Name,
        obj: Object,
        body: bytes,
        judgement: Judgement,
        now: float,
    ) -> Record:
        kind_store = self.kind_store(kind.group_kind)
        record = kind_store.records.get(name)
        if record:
            self.relations.unlink(record)
            uid, was_missing = record.uid, not record.body
            record.kind = kind
            record.describe(obj, self.clock_skew)
            if record.uid != uid and not was_missing:
                self._forget_history(kind_store, record)
        else:
            record = Record(self.name, kind, kind_store.kind, intern(name[0]), name[1])
            kind_store.records[record.namespace, record.name] = record
            self._comings_and_goings += 1
            record.stale_since = kind_store.staleness(record.namespace)
            record.describe(obj, self.clock_skew)
        record.body = body
        self.relations.link(record)
        self.journal.note(record)
        self._changed(kind_store)
        self._trace(record)
        self.rejudge(record, judgement, now)
        return record

    def put_missing(self, kind: GroupVersionKind, name: Name, verdict: Verdict, now: float) -> None:
        self.put(kind, name, {}, b"", Judgement((verdict,)), now).ready = None

    def rejudge(self, record: Record, judgement: Judgement, now: float) -> None:
        kind_store, verdict = self.kind_stores[record.group_kind], judgement.verdict
        due = judgement.recheck_at and judgement.recheck_at - self.clock_skew
        if verdict and not self.from_files:
            verdict, deadline = wait_on(record, verdict, now)
            due = min(due, deadline) if due and deadline else due or deadline
        kind_store.schedule(record, due)
        record.judged_at = now
        if (verdict, judgement.results) != (record.own, record.results):
            before = record.verdict
            kind_store.uncount(record)
            record.own, record.results = verdict, judgement.results
            self._recount(kind_store, record, before, now)

    def derive(self, record: Record, verdict: Verdict | None, now: float) -> None:
        if verdict != record.derived:
            kind_store, before = self.kind_stores[record.group_kind], record.verdict
            kind_store.uncount(record)
            record.derived = verdict
            (self.derived.add if verdict else self.derived.discard)(record)
            self._recount(kind_store, record, before, now)

    def remove(self, record: Record, now: float) -> None:
        kind_store = self.kind_stores[record.group_kind]
        children = self.relations.children(record)
        kind_store.uncount(record)
        del kind_store.records[record.namespace, record.name]
        self._comings_and_goings += 1
        kind_store.unhealthy.pop(record, None)
        kind_store.due.pop(record, None)
        self.derived.discard(record)
        self.has_news |= bool(record.deployed_by) or not record.was(Status.HEALTHY)
        self.journal.note(record)
        self.relations.unlink(record)
        self._changed(kind_store)
        if record.was(Status.DEGRADED, Status.MISSING, Status.UNKNOWN) and (last := record.verdict):
            self._timeline.note(now, record.key, last.status, GONE, "")
        for child in children:
            self._trace(child)

    def holds(self, record: Record) -> bool:
        return self.relations.find(record.group_kind, record.namespace, record.name) is record

    def drop_kind(self, kind: GroupKind, now: float) -> None:
        for record in list(self.kind_stores[kind].records.values()):
            self.remove(record, now)
        del self.kind_stores[kind]
        self.revision += 1

    def set_provenance(self, provenance: Provenance) -> None:
        if provenance != self.provenance:
            self.provenance = provenance
            self.revision += 1
            for kind_store in self.kind_stores.values():
                for record in kind_store.records.values():
                    self._trace(record)

    def coverage_changed(self, now: float) -> None:
        """Works out the connection state, and marks what is no longer current."""
        coverage = self.coverage
        if coverage.discovered and not coverage.loading and not coverage.outage:
            coverage.completed, coverage.recovering = True, False
        before = self.connection
        self.connection, self.connection_message = coverage.state()
        if self.connection is not before:
            self._note_connection(before, now)
        fresh = {} if self.connection.lost else coverage.fresh_scopes()
        since = self.connection_since if self.connection.lost else now
        for kind, kind_store in self.kind_stores.items():
            self._set_fresh(kind_store, fresh.get(kind, frozenset()), since)
        self.has_news = True
        self.revision += 1

    def _note_connection(self, before: ConnectionState, now: float) -> None:
        if not (before.lost and self.connection.lost):
            self.connection_since = (self.heard_at or now) if self.connection.lost else now
        if (before, self.connection) != (ConnectionState.CONNECTING, ConnectionState.LIVE):
            key = ObjectKey(self.name, "", "", "", self.name)
            self._timeline.note(now, key, before, self.connection, self.connection_message)

    def _set_fresh(self, kind_store: KindStore, fresh_in: frozenset[str], since: float) -> None:
        if fresh_in == kind_store.fresh_in:
            return
        kind_store.fresh_in, kind_store.stale_since = fresh_in, since
        self._changed(kind_store)
        for record in kind_store.records.values():
            stale_since = kind_store.staleness(record.namespace)
            if (stale_since is None) != (record.stale_since is None):
                kind_store.uncount(record)
                # What happened meanwhile is not known.
                record.stale_since, record.was_healthy = stale_since, False
                self._count(kind_store, record)

    def _count(self, kind_store: KindStore, record: Record) -> None:
        kind_store.count(record)
        self.journal.note(record)

    def _changed(self, kind_store: KindStore) -> None:
        self.revision += 1
        kind_store.revision = self.revision

    def _forget_history(self, kind_store: KindStore, record: Record) -> None:
        """The same name with a new uid is a new object."""
        kind_store.uncount(record)
        record.own = record.derived = record.waiting_since = None
        record.results, record.was_healthy = (), False
        self._count(kind_store, record)

    def _recount(
        self, kind_store: KindStore, record: Record, before: Verdict | None, now: float
    ) -> None:
        self._count(kind_store, record)
        self.revision += 1
        after = record.verdict
        if after is None or (before and before.status is after.status):
            return
        self.has_news = True
        news = kind_store.listed and self.baseline_taken and not self.from_files
        witnessed = news and record.stale_since is None and not (before and before.provisional)
        claimed = after.since and min(now, after.since - self.clock_skew)
        if before and witnessed:
            record.since, record.since_known = now, True
        else:
            record.since, record.since_known = claimed or now, bool(claimed) or witnessed
        arrived_well = before is None and after.status in (*PASSING, Status.PROGRESSING)
        if news and not arrived_well:
            was = before.status if before else NEW
            self._timeline.note(now, record.key, was, after.status, after.message)

    def _trace(self, record: Record) -> None:
        """Sets who deployed a record, and passes a change on to what it owns."""
        pending, seen = [record], set()
        while pending:
            record = pending.pop()
            profile = self.provenance.deployer(record)
            if not profile and record.owner and (owner := self.relations.owner(record)):
                profile = owner.deployed_by
            if profile != record.deployed_by and record not in seen:
                seen.add(record)
                kind_store = self.kind_stores[record.group_kind]
                kind_store.uncount(record)
                record.deployed_by = intern(profile)
                self._count(kind_store, record)
                pending += self.relations.children(record)
