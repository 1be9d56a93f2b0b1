"""The Resources view."""

from fleettui.query.columns import Column, described, resource_columns, resource_facets
from fleettui.query.filters import Facets
from fleettui.query.selection import Criteria, Selection
from fleettui.store.records import Record
from fleettui.ui.keys import Action
from fleettui.ui.lines import Line
from fleettui.ui.page import Focus
from fleettui.ui.pages.table import TablePage
from fleettui.ui.session import Session


class ResourcesPage(TablePage[Record]):
    """A table of every object that has a verdict."""

    title = "Resources"
    hints = (
        (Action.OPEN, "why"),
        (Action.LOGS, "logs"),
        (Action.YAML, "yaml"),
        (Action.FILTER, "filter"),
        (Action.SORT, "sort"),
        (Action.SORT_REVERSE, "reverse"),
        (Action.COMMAND, "go to"),
        (Action.MANAGED_ONLY, "managed only"),
        (Action.CONTEXTS, "contexts"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session, resource_columns(session.fleet), sort_by="STATUS")
        self._selection = Selection(session.fleet)

    def filtered_and_sorted(
        self, sort: Column[Record] | None, descending: bool, now: float
    ) -> tuple[list[Record], int]:
        managed_only = self.session.managed_only
        self._selection.update(
            Criteria(self.filter, sort or self.grid.columns[0], descending, managed_only)
        )
        return self._selection.records, self.session.totals.total()

    def facets(self) -> Facets:
        return resource_facets(self.fleet)

    def index_of(self, selected: Record) -> int | None:
        # By name, as an object that is deleted and made again is a new record.
        current = self.fleet.find(selected.key)
        return self._selection.index(current) if current else None

    def role(self, row: Record) -> str:
        return "" if row.stale_since is None else "stale"

    def preview(self, row: Record, now: float) -> tuple[str, str]:
        text = described(row, now, self.fleet.stuck_after) or str(row.status)
        deployed = f" · {row.deployed_by}" if row.deployed_by else ""
        return f"{self.fleet.title(row)} @{row.cluster}{deployed}", text

    def when_empty(self) -> list[Line]:
        return [
            [("Listing…" if self.session.loading else "No object in scope has a verdict.", "dim")]
        ]

    @property
    def focus(self) -> Focus | None:
        return Focus(self.selected) if self.selected else None

    def do_open(self) -> None:
        if self.selected:
            self.session.navigator.open_describe(self.selected)
