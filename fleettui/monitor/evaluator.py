"""Runs objects through the rules and into the store, a few milliseconds at a time."""

import asyncio
import time
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple, TypeVar

from fleettui.engine.library import RuleLibrary
from fleettui.engine.ruleset import Checks
from fleettui.model.bodies import pack, unpack
from fleettui.model.objects import GroupKind, Kind, Object, labels_of
from fleettui.model.verdict import Judgement
from fleettui.monitor.input_priority import RightOfWay
from fleettui.sources.settings import Scope
from fleettui.store.cluster import NO_JUDGEMENT, Cluster
from fleettui.store.kind_store import Name, Shelf
from fleettui.store.records import Record

T = TypeVar("T")

_SLICE_SECONDS = 0.002
# A key takes many turns of the loop to reach the screen, so a slow rule earns it a real pause.
_LONG_SLICE_SECONDS = 0.02


class _Assignment(NamedTuple):
    checks: Checks
    switched_off: tuple[bool, ...]
    kind_in_scope: bool


class Judge:
    def __init__(self, library: RuleLibrary, scope: Scope) -> None:
        self.library = library
        self.right_of_way = RightOfWay()
        self._scope = scope
        self._assignments: dict[str, dict[GroupKind, _Assignment]] = {}
        self._premises: dict[str, object] = {}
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
            if self.right_of_way.claimed:
                async with self._turn:
                    await self.right_of_way.give()
            started = time.perf_counter()
            work(item)
            self._spent += time.perf_counter() - started
            if self._spent > _SLICE_SECONDS:
                pause = _LONG_SLICE_SECONDS if self._spent > 3 * _LONG_SLICE_SECONDS else 0
                async with self._turn:
                    self._spent = 0.0
                    await asyncio.sleep(pause)

    def stock(self, cluster: Cluster, kind: Kind, name: Name, obj: Object, text: bytes) -> None:
        now = time.time()
        judgement, in_scope = self._judge(cluster, cluster.shelf(kind.group_kind), name, obj, now)
        cluster.put(kind, name, obj, pack(text, kind), judgement, now).in_scope = in_scope

    def again(self, cluster: Cluster, record: Record) -> None:
        if record.body and cluster.holds(record):
            now, shelf = time.time(), cluster.shelves[record.group_kind]
            name = record.namespace, record.name
            judgement, record.in_scope = self._judge(cluster, shelf, name, record.open(), now)
            cluster.rejudge(record, judgement, now)

    def follow_rules(self, cluster: Cluster) -> None:
        """Makes objects due again wherever the rules that apply to them have changed."""
        rules = self.library.rules
        premises = rules, rules.switched_off, cluster.labels, cluster.provenance.profiles
        if self._premises.get(cluster.name) == premises:
            return
        self._premises[cluster.name] = premises
        assignments = self._assignments.get(cluster.name, {})
        for kind, old in list(assignments.items()):
            del assignments[kind]
            shelf = cluster.shelves.get(kind)
            if shelf and self._assignment(cluster, shelf) != old:
                self._changes += 1
                for record in shelf.records.values():
                    shelf.schedule(record, 0.0)

    def forget(self, cluster: str) -> None:
        self._assignments.pop(cluster, None)
        self._premises.pop(cluster, None)

    async def recheck(self, clusters: Iterable[Cluster]) -> None:
        changes = self._changes
        for cluster in list(clusters):
            # What a stale cluster last said must not go on ageing into new verdicts.
            # Changes to the rules are due at zero, and so apply all the same.
            for shelf in list(cluster.shelves.values()):
                if due := shelf.take_due(0.0 if cluster.connection.lost else time.time()):
                    await self.each(due, partial(self.again, cluster))
        self._changes_applied = changes

    def _assignment(self, cluster: Cluster, shelf: Shelf) -> _Assignment:
        assignments = self._assignments.setdefault(cluster.name, {})
        if shelf.kind not in assignments:
            rules = self.library.rules
            checks = rules.checks_for(shelf.kind, cluster.labels, cluster.provenance.profiles)
            off = tuple(bool(rule.runs.switched_off) for rule in checks.rules)
            assignments[shelf.kind] = _Assignment(
                checks, off, self._scope.takes_kind(shelf.spellings)
            )
        return assignments[shelf.kind]

    def _judge(
        self, cluster: Cluster, shelf: Shelf, name: Name, obj: Object, now: float
    ) -> tuple[Judgement, bool]:
        assignment, scope = self._assignment(cluster, shelf), self._scope
        in_scope = assignment.kind_in_scope and scope.takes_namespace(name[0])
        if not in_scope or (scope.labels and not scope.labels.matches(labels_of(obj))):
            return NO_JUDGEMENT, False
        others = {
            version: unpack(bodies[name])
            for version, bodies in shelf.variants.items()
            if name in bodies
        }
        return assignment.checks.judge(obj, now + cluster.clock_skew, others), True
