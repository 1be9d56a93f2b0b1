"""The Profiles view, and the details of one profile on one cluster."""

from collections.abc import Hashable

from fleettui.analysis.explanation.applications import explain_application
from fleettui.analysis.explanation.entries import Entry, Section
from fleettui.analysis.visibility import describe_connection
from fleettui.model.verdict import PASSING, RANK, Status
from fleettui.query.applications import application_statuses
from fleettui.query.columns import Column
from fleettui.query.filters import Facets
from fleettui.store.applications import ApplicationStatus, short_name
from fleettui.ui.keys import Action
from fleettui.ui.lines import Line
from fleettui.ui.page import Handlers
from fleettui.ui.pages.document import DocumentPage
from fleettui.ui.pages.table import TablePage
from fleettui.ui.session import Session


def _severity(row: ApplicationStatus) -> tuple[bool, int]:
    rank = RANK[row.health or Status.SUSPENDED]
    if row.application and not row.application.done:
        rank = min(rank, RANK[Status.DEGRADED if row.application.failed else Status.PROGRESSING])
    return not row.misleading, rank


def _healthy_ratio(row: ApplicationStatus, _: float) -> str:
    total = row.counts.total()
    return f"{total - _failing(row)}/{total}" if total else ""


def _failing(row: ApplicationStatus) -> int:
    return sum(count for status, count in row.counts.items() if status not in PASSING)


def _summary(row: ApplicationStatus) -> str:
    if row.misleading:
        return f"{row.state} but {row.health}: {row.note}"
    return row.note


class ProfilesPage(TablePage[ApplicationStatus]):
    """A table of each profile on each cluster: the deployer's state beside its objects' health."""

    title = "Profiles"
    name_column = "PROFILE"
    max_row_height = 2
    hints = (
        (Action.OPEN, "resources"),
        (Action.FILTER, "filter"),
        (Action.SORT, "sort"),
        (Action.COMMAND, "go to"),
    )

    def __init__(self, session: Session) -> None:
        self._deployer = "/".join(d.terms.title for d in session.monitor.integrations.deployers)
        columns: list[Column[ApplicationStatus]] = [
            Column("HEALTH", value=_severity, show=lambda row, _: row.health or "-", status=True),
            Column(self._deployer.upper(), lambda row: row.state, width=(11, 18), status=True),
            Column("PROFILE", lambda row: short_name(row.name), width=(14, 48)),
            Column("CLUSTER", lambda row: row.cluster, width=(9, 32)),
            Column("OK", value=lambda row: -_failing(row), show=_healthy_ratio, right=True),
            Column("NOTE", lambda row: row.note, width=(26, 400), wraps=True),
        ]
        super().__init__(session, columns, sort_by="HEALTH")

    def all_rows(self, now: float) -> list[ApplicationStatus]:
        return application_statuses(self.fleet)

    def facets(self) -> Facets:
        return Facets(
            text=lambda r: f"{r.health} {r.state} {r.name} {r.cluster} {r.note}",
            fields={
                "status": lambda r: (r.health or "",),
                "cluster": lambda r: (r.cluster,),
                "profile": lambda r: (r.name, r.name.rpartition("/")[2]),
            },
        )

    def key(self, row: ApplicationStatus) -> Hashable:
        return row.key

    def role(self, row: ApplicationStatus) -> str:
        return "strong" if row.misleading else ""

    def preview(self, row: ApplicationStatus, now: float) -> tuple[str, str]:
        where = f" @{row.cluster}" if row.cluster else ""
        return row.name + where, _summary(row)

    def when_empty(self) -> list[Line]:
        management = self.fleet.management
        if self.session.loading:
            return [[("Listing…", "dim")]]
        if management is None:
            return [[("No management cluster. Name one with --management CONTEXT.", "dim")]]
        if management.connection.message:
            return [[(f"No profiles can be seen. {describe_connection(management)}", "doubt")]]
        return [[(f"{management.name} has no {self._deployer} profiles.", "dim")]]

    @property
    def name_to_copy(self) -> str:
        return self.selected.name if self.selected else ""

    def handlers(self) -> Handlers:
        return super().handlers() | {Action.DESCRIBE: self.do_open}

    def do_open(self) -> None:
        if self.selected:
            self.session.navigator.open_application(self.selected)


class ProfilePage(DocumentPage):
    """The details of one profile on one cluster, with the objects that it deployed."""

    hints = (
        (Action.OPEN, "why"),
        (Action.LOGS, "logs"),
        (Action.YAML, "yaml"),
        (Action.COPY_SUMMARY, "copy"),
        (Action.BACK, "back"),
    )

    def __init__(self, session: Session, application: ApplicationStatus) -> None:
        super().__init__(session)
        self.title = f"{application.name} @{application.cluster}"
        self._key = application.key

    def read(self, now: float) -> list[Section]:
        if status := self.fleet.application_statuses.get(self._key):
            return explain_application(self.fleet, status, now)
        return [Section("", [Entry(self.title, detail="is gone")])]
