"""A row of the first screen."""

from msgspec import Struct

from fleettui.model.verdict import RANK, Status
from fleettui.store.coverage import ConnectionState
from fleettui.store.records import Record


class Problem(Struct, frozen=True):
    identity: tuple[str, ...]  # stays the same while the cause does
    status: str  # a Status, or a Connection
    what: str
    why: str
    clusters: tuple[str, ...] = ()
    since: float | None = None
    since_known: bool = True
    records: tuple[Record, ...] = ()  # the subject in each cluster
    stale: bool = False
    stuck: bool = False
    managed: bool = True  # it touches something that a profile deployed, or no object at all
    parts: tuple["Problem", ...] = ()  # one for each cluster, if it is in several

    @property
    def subject(self) -> tuple[str, ...]:
        """The object, cluster or rule, whatever is wrong with it."""
        return self.identity[:4]

    def concerns(self, *, managed_only: bool) -> bool:
        return self.managed or not managed_only

    @property
    def rank(self) -> int:
        """Not seeing a whole cluster is worse than anything seen; rows from one come last."""
        if self.status in (ConnectionState.UNREACHABLE, ConnectionState.STALE):
            return -1
        if self.stale:
            return len(RANK)
        return RANK[
            Status.UNKNOWN if self.status == ConnectionState.PARTIAL else Status(self.status)
        ]
