"""Runs objects through the rules and into the store, a few milliseconds at a time."""

import asyncio
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from fleettui.engine.library import RuleLibrary
from fleettui.engine.ruleset import Checks
from fleettui.model.bodies import pack, unpack
from fleettui.model.objects import GroupKind, GroupVersionKind, Object, labels_of
from fleettui.model.secrets import redact_judgement
from fleettui.model.verdict import Judgement
from fleettui.monitor.input_priority import InputPriority
from fleettui.sources.settings import Scope
from fleettui.store.cluster import NO_JUDGEMENT, Cluster
from fleettui.store.kind_store import KindStore, Name
from fleettui.store.records import Record

T = TypeVar("T")

_SLICE_SECONDS = 0.002
# A key takes many turns of the loop to reach the screen, so a slow rule earns it a real pause.
_LONG_SLICE_SECONDS = 0.02


class _Assignment(NamedTuple):
    checks: Checks
    switched_off: tuple[bool, ...]
    kind_in_scope: bool


class Evaluator:
    def __init__(self, library: RuleLibrary, scope: Scope) -> None:
        self.library = library
        self.input_priority = InputPriority()
        self._scope = scope
        self._assignments: dict[str, dict[GroupKind, _Assignment]] = {}
        self._cache_key: dict[str, object] = {}
        self._turn = asyncio.Lock()
        self._spent = 0.0
        self._changes = 0
        self._changes_applied = 0

    @property
    def behind(self) -> bool:
        """Whether some verdict in the store predates a change to the rules."""
        return self._changes != self._changes_applied

    async def each(self, items: Iterable[T], work: Callable[[T], object]) -> None:
        """However many clusters call this, the loop runs about one slice of it per turn."""
        for item in items:
            if self.input_priority.claimed:
                async with self._turn:
                    await self.input_priority.give()
            started = time.perf_counter()
            work(item)
            self._spent += time.perf_counter() - started
            if self._spent > _SLICE_SECONDS:
                pause = _LONG_SLICE_SECONDS if self._spent > 3 * _LONG_SLICE_SECONDS else 0
                async with self._turn:
                    self._spent = 0.0
                    await asyncio.sleep(pause)

    def stock(
        self, cluster: Cluster, kind: GroupVersionKind, name: Name, obj: Object, text: bytes
    ) -> None:
        now = time.time()
        judgement, in_scope = self._judge(
            cluster, cluster.kind_store(kind.group_kind), name, obj, now
        )
        cluster.put(kind, name, obj, pack(text, kind), judgement, now).in_scope = in_scope

    def again(self, cluster: Cluster, record: Record) -> None:
        if record.body and cluster.holds(record):
            now, kind_store = time.time(), cluster.kind_stores[record.group_kind]
            name = record.namespace, record.name
            judgement, record.in_scope = self._judge(cluster, kind_store, name, record.open(), now)
            cluster.rejudge(record, judgement, now)

    def follow_rules(self, cluster: Cluster) -> None:
        """Makes objects due again wherever the rules that apply to them have changed."""
        rules = self.library.rules
        cache_key = rules, rules.switched_off, cluster.labels, cluster.provenance.profiles
        if self._cache_key.get(cluster.name) == cache_key:
            return
        self._cache_key[cluster.name] = cache_key
        assignments = self._assignments.get(cluster.name, {})
        for kind, old in list(assignments.items()):
            del assignments[kind]
            kind_store = cluster.kind_stores.get(kind)
            if kind_store and self._assignment(cluster, kind_store) != old:
                self._changes += 1
                for record in kind_store.records.values():
                    kind_store.schedule(record, 0.0)

    def forget(self, cluster: str) -> None:
        self._assignments.pop(cluster, None)
        self._cache_key.pop(cluster, None)

    async def recheck(self, clusters: Iterable[Cluster]) -> None:
        changes = self._changes
        for cluster in list(clusters):
            # What a stale cluster last said must not go on ageing into new verdicts.
            # Changes to the rules are due at zero, and so apply all the same.
            for kind_store in list(cluster.kind_stores.values()):
                if due := kind_store.take_due(0.0 if cluster.connection.lost else time.time()):
                    await self.each(due, partial(self.again, cluster))
        self._changes_applied = changes

    def _assignment(self, cluster: Cluster, kind_store: KindStore) -> _Assignment:
        assignments = self._assignments.setdefault(cluster.name, {})
        if kind_store.kind not in assignments:
            rules = self.library.rules
            checks = rules.checks_for(kind_store.kind, cluster.labels, cluster.provenance.profiles)
            off = tuple(bool(rule.runs.switched_off) for rule in checks.rules)
            assignments[kind_store.kind] = _Assignment(
                checks, off, self._scope.takes_kind(kind_store.aliases)
            )
        return assignments[kind_store.kind]

    def _judge(
        self, cluster: Cluster, kind_store: KindStore, name: Name, obj: Object, now: float
    ) -> tuple[Judgement, bool]:
        assignment, scope = self._assignment(cluster, kind_store), self._scope
        in_scope = assignment.kind_in_scope and scope.takes_namespace(name[0])
        if not in_scope or (scope.labels and not scope.labels.matches(labels_of(obj))):
            return NO_JUDGEMENT, False
        others = {
            version: unpack(bodies[name])
            for version, bodies in kind_store.variants.items()
            if name in bodies
        }
        judgement = assignment.checks.judge(obj, now + cluster.clock_skew, others)
        return redact_judgement(judgement, obj), True
