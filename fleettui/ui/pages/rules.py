"""Each rule: where it comes from, what it matches, how it fares and what it costs."""

import re
from collections import Counter
from collections.abc import Hashable
from functools import partial
from operator import attrgetter

from msgspec import Struct

from fleettui.engine.rule import BUILTIN, FILE, Rule
from fleettui.engine.validations import Validation
from fleettui.monitor.idle_rules import idle_rules
from fleettui.query.columns import Column
from fleettui.query.filters import Facets
from fleettui.store.cluster import Cluster
from fleettui.ui.keys import Action
from fleettui.ui.page import Handlers
from fleettui.ui.pages.table import TablePage
from fleettui.ui.session import Session

_STATES = ("Refused", "Off", "Errors", "Old", "OK", "Idle")
_TROUBLED = _STATES[:4]
_NAMED = re.compile(r": rule (\S+): ")


class _Row(Struct, frozen=True):
    rule: Rule | None  # None for a mistake that keeps one from loading
    name: str
    state: str
    trouble: str = ""
    matches: int = 0
    error: str = ""  # in full

    @property
    def note(self) -> str:
        if self.trouble or self.rule is None:
            return self.trouble
        return f"{_briefly(self.rule)}: {self.rule.target}"

    @property
    def errors(self) -> int:
        return self.rule.runs.errors if self.rule else 0

    @property
    def seconds(self) -> float:
        """For one run."""
        return (
            self.rule.runs.seconds / self.rule.runs.count
            if self.rule and self.rule.runs.count
            else 0
        )


def _briefly(rule: Rule) -> str:
    """Where it comes from, without what its name already says."""
    if rule.origin == BUILTIN:
        return rule.source
    if not rule.line:
        return "cluster"
    return rule.file if rule.origin == FILE else rule.place.rpartition("/")[2]


def _matches(cluster: Cluster) -> Counter[tuple[str, bool]]:
    """How many objects each rule has judged, and on how many it has failed."""
    return Counter(
        (result.rule, result.failed)
        for kind_store in cluster.kind_stores.values()
        for record in kind_store.records.values()
        for result in record.results
    )


def _refusal(error: str) -> _Row:
    """The row has little room, so the folders and the repeated name give way to the mistake."""
    place, _, problem = _NAMED.sub(": ", error, count=1).partition(": ")
    named = _NAMED.search(error)
    file = place.rpartition("/")[2]
    trouble = f"{file}: {problem}" if named else problem or error
    return _Row(None, named[1] if named else file, "Refused", trouble, error=error)


def _urgency(row: _Row) -> int:
    # An idle script is one of a whole tree, but an idle validation is probably a slip.
    slip = row.state == "Idle" and isinstance(row.rule, Validation)
    return _STATES.index("Old" if slip else row.state)


def _order(row: _Row) -> tuple[bool, int, str]:
    return row.rule is not None and row.rule.origin == BUILTIN, -row.matches, row.name


class RulesPage(TablePage[_Row]):
    title = "Rules"
    name_column = "RULE"
    tallest_row = 2
    hints = (
        (Action.OPEN, "objects"),
        (Action.DESCRIBE, "script"),
        (Action.FILTER, "filter"),
        (Action.SORT, "sort"),
    )

    def __init__(self, session: Session) -> None:
        columns: list[Column[_Row]] = [
            Column(
                "STATE",
                _urgency,
                lambda row, _: row.state,
            ),
            Column("RULE", attrgetter("name"), width=(26, 64)),
            Column(
                "MATCHES", lambda row: -row.matches, lambda row, _: f"{row.matches:,}", right=True
            ),
            Column("ERRORS", lambda row: -row.errors, lambda row, _: f"{row.errors:,}", right=True),
            Column(
                "MS/RUN",
                lambda row: -row.seconds,
                lambda row, _: f"{row.seconds * 1000:.2f}" if row.seconds else "",
                right=True,
            ),
            Column("SOURCE", attrgetter("note"), width=(18, 400)),
        ]
        super().__init__(session, columns, "STATE")

    def all_rows(self, now: float) -> list[_Row]:
        library = self.session.monitor.library
        matches: Counter[tuple[str, bool]] = Counter()
        for cluster in self.fleet.clusters.values():
            matches.update(
                cluster.remember("matches", cluster.revision, partial(_matches, cluster))
            )
        idle = idle_rules(library.rules.rules, self.fleet)

        def row(rule: Rule) -> _Row:
            name, runs = rule.name, rule.runs
            count = matches[name, False] + matches[name, True]
            if runs.switched_off:
                return _Row(rule, name, "Off", f"switched off: {runs.switched_off}", count)
            if matches[name, True]:
                return _Row(rule, name, "Errors", runs.last_error or "cannot be run", count)
            if name in library.outdated:
                return _Row(rule, name, "Old", "its last good form is in use", count)
            if name in idle:
                return _Row(rule, name, "Idle", idle[name], count)
            return _Row(rule, name, "OK", matches=count)

        rows = sorted(map(row, library.rules.rules), key=_order)
        return [*map(_refusal, dict.fromkeys(library.errors)), *rows]

    def facets(self) -> Facets:
        return Facets(
            lambda row: f"{row.state} {row.name} {row.note}", {"rule": lambda row: (row.name,)}
        )

    def key(self, row: _Row) -> Hashable:
        return row.name, row.error

    def role(self, row: _Row) -> str:
        return "trouble" if row.state in _TROUBLED else "" if row.matches else "dim"

    def preview(self, row: _Row, now: float) -> tuple[str, str]:
        about = f"{row.rule.source}: applies to {row.rule.target}" if row.rule else ""
        return row.name, "; ".join(filter(None, (row.trouble, about)))

    @property
    def name_to_copy(self) -> str:
        return self.selected.name if self.selected else ""

    def handlers(self) -> Handlers:
        return super().handlers() | {Action.DESCRIBE: self.do_describe}

    def do_open(self) -> None:
        if self.selected and self.selected.matches:
            self.session.navigator.open_resources(f'rule:"{self.selected.name}"')
        else:
            self.do_describe()

    def do_describe(self) -> None:
        if row := self.selected:
            text = "\n\n".join(
                filter(None, (row.error or row.trouble, row.rule.text if row.rule else ""))
            )
            caption = row.rule.source if row.rule else ""
            self.session.navigator.open_text(row.name, text, caption=caption)
