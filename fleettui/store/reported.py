"""A cluster that is known only from its published report."""

from collections import Counter

from msgspec import field

from fleettui.model.objects import GroupKind
from fleettui.model.verdict import Status
from fleettui.store.cluster import Cluster
from fleettui.store.coverage import ConnectionState, Coverage, Gap
from fleettui.store.kind_store import KindStore
from fleettui.store.records import Record
from fleettui.store.timeline import Timeline


class Hearsay(Coverage):
    """What the report says could be seen, as far as the report itself can be trusted."""

    said: tuple[ConnectionState, str] = (ConnectionState.CONNECTING, "connecting")
    unreadable: list[Gap] = field(default_factory=list)
    kind_stores: dict[GroupKind, KindStore] = field(default_factory=dict)
    more_to_come: bool = True  # not so when the reports are read only once

    @property
    def loading(self) -> bool:
        return self.more_to_come and self.said[0] is ConnectionState.CONNECTING

    def fresh_scopes(self) -> dict[GroupKind, frozenset[str]]:
        return dict.fromkeys(self.kind_stores, frozenset({""}))

    def gaps(self) -> list[Gap]:
        return self.unreadable

    def state(self) -> tuple[ConnectionState, str]:
        return self.said


class ReportedCluster(Cluster):
    def __init__(self, name: str, timeline: Timeline, now: float) -> None:
        super().__init__(name, timeline, now)
        self.coverage = self.hearsay = Hearsay(kind_stores=self.kind_stores)
        self.omitted: Counter[Status] = Counter()  # in the summary, but not listed
        self.omitted_problems = 0
        self.summarized = False
        self.reported_at: float | None = None

    def unlisted(self) -> Counter[Status]:
        if self.connection.lost:
            return +Counter({Status.UNKNOWN: self.omitted.total()})
        return self.omitted

    def totals(self, *, managed_only: bool = False) -> Counter[Status]:
        listed = super().totals(managed_only=managed_only)
        return listed if managed_only else listed + self.unlisted()

    def show(self, record: Record, body: bytes) -> None:
        """Puts what a drill-down fetched in place of the outline. The verdict stays."""
        if record.body and record.body != body:
            record.body = body
            self.revision += 1

    def records_of(self, kind: GroupKind) -> list[Record]:
        """None: a report has verdicts, and no objects to work anything out from."""
        return []
