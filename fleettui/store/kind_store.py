"""The objects of one kind in one cluster, with running counts."""

from collections import Counter

from msgspec import Struct, field

from fleettui.model.kinds import SHORT_NAMES, aliases
from fleettui.model.objects import GroupKind
from fleettui.model.verdict import Status
from fleettui.store.records import Record

Name = tuple[str, str]  # namespace and name


class KindStore(Struct, eq=False):
    kind: GroupKind
    plural: str = ""
    short_names: tuple[str, ...] = ()
    records: dict[Name, Record] = field(default_factory=dict)
    # By status and by the profile that deployed them.
    counts: Counter[tuple[Status, str]] = field(default_factory=Counter)
    # Records with some result that is not Healthy. A dict, for its stable order.
    unhealthy: dict[Record, None] = field(default_factory=dict)
    # When records must be judged again, with no change to prompt it.
    due: dict[Record, float] = field(default_factory=dict)
    next_due: float = float("inf")
    # Bodies in the other API versions that rules ask for.
    variants: dict[str, dict[Name, bytes]] = field(default_factory=dict)
    fresh_in: frozenset[str] = frozenset({""})  # namespaces; "" stands for all
    stale_since: float = 0.0
    listed: bool = False
    revision: int = 0

    @property
    def aliases(self) -> frozenset[str]:
        return aliases(self.kind, (self.plural, *self.short_names) if self.plural else ())

    @property
    def short_name(self) -> str:
        word = self.kind.kind.lower()
        known = (*self.short_names[:1], SHORT_NAMES.get(self.kind.kind, word))[0]
        return word if len(word) <= len("node") else known

    def staleness(self, namespace: str) -> float | None:
        return None if "" in self.fresh_in or namespace in self.fresh_in else self.stale_since

    def uncount(self, record: Record) -> None:
        """Comes before any change to a record, and `count` after it."""
        if status := record.status:
            key = status, record.deployed_by
            self.counts[key] -= 1
            if not self.counts[key]:
                del self.counts[key]

    def count(self, record: Record) -> None:
        if status := record.status:
            self.counts[status, record.deployed_by] += 1
        for verdict in (record.derived, record.own, *record.results):
            if verdict and verdict.status is not Status.HEALTHY:
                self.unhealthy[record] = None
                return
        self.unhealthy.pop(record, None)

    def schedule(self, record: Record, instant: float | None) -> None:
        if instant is None:
            self.due.pop(record, None)
        else:
            self.due[record] = instant
            self.next_due = min(self.next_due, instant)

    def take_due(self, now: float) -> list[Record]:
        if now < self.next_due:
            return []
        ready = [record for record, instant in self.due.items() if instant <= now]
        for record in ready:
            del self.due[record]
        self.next_due = min(self.due.values(), default=float("inf"))
        return ready
