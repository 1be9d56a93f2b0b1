"""The first screen: what is broken, where, since when and why."""

import time
from collections.abc import Hashable, Sequence
from operator import attrgetter

from fleettui.analysis.problems import fold
from fleettui.model.errors import InputError
from fleettui.model.kinds import NODE
from fleettui.model.problem import Problem
from fleettui.model.text import counted
from fleettui.model.times import format_age, parse_duration
from fleettui.model.verdict import Status
from fleettui.query.columns import Column, age, youngest_first
from fleettui.query.filters import Facets
from fleettui.ui.keys import Action
from fleettui.ui.lines import Line
from fleettui.ui.page import Focus, Handlers
from fleettui.ui.pages.table import TablePage
from fleettui.ui.prompt import Prompt
from fleettui.ui.session import Session

DEFAULT_MUTE = "1h"


def _where(problem: Problem, _: float) -> str:
    clusters = problem.clusters
    return f"{clusters[0]} +{len(clusters) - 1}" if len(clusters) > 1 else "".join(clusters)


class ProblemsPage(TablePage[Problem]):
    title = "Problems"
    name_column = "WHAT"
    max_row_height = 2
    hints = (
        (Action.OPEN, "why"),
        (Action.LOGS, "logs"),
        (Action.YAML, "yaml"),
        (Action.FILTER, "filter"),
        (Action.SORT, "sort"),
        (Action.MUTE, "mute"),
        (Action.COMMAND, "go to"),
        (Action.CONTEXTS, "contexts"),
        (Action.COPY_SUMMARY, "copy"),
    )

    def __init__(self, session: Session) -> None:
        columns: Sequence[Column[Problem]] = (
            Column("STATUS", attrgetter("rank"), lambda p, _: p.status, status=True),
            Column("WHAT", attrgetter("what"), width=(22, 56), wraps=True),
            Column("WHERE", attrgetter("clusters"), _where, (11, 32)),
            Column(
                "FOR",
                lambda p: youngest_first(p.since),
                lambda p, now: age(p.since, now, known=p.since_known),
                right=True,
            ),
            Column("WHY", attrgetter("why"), self._why, (31, 400), wraps=True),
        )
        super().__init__(session, columns)
        self._with_muted = False

    def _why(self, problem: Problem, now: float) -> str:
        mute = self.session.preferences.mutes.find(problem, time.time())
        return (
            f"muted {format_age(mute.until - now)} ({mute.reason}): {problem.why}"
            if mute
            else problem.why
        )

    def all_rows(self, now: float) -> list[Problem]:
        return self.session.problems + self.session.muted * self._with_muted

    def filter_rows(self, rows: list[Problem]) -> list[Problem]:
        """Cluster by cluster, so that a row acts only on those that the filter lets through."""
        facets = self.facets()
        narrowed = (self.filter.keep(row.parts or [row], facets) for row in rows)
        return [fold(parts) for parts in narrowed if parts]

    def facets(self) -> Facets:
        def kind_names(problem: Problem) -> frozenset[str]:
            record = problem.records[0] if problem.records else None
            kind_store = (
                record and self.fleet.clusters[record.cluster].kind_stores[record.group_kind]
            )
            return kind_store.aliases if kind_store else frozenset(problem.identity[:1])

        return Facets(
            text=lambda p: f"{p.status} {p.what} {' '.join(p.clusters)} {p.why}",
            fields={
                "status": lambda p: (p.status,),
                "kind": kind_names,
                "cluster": attrgetter("clusters"),
                "node": lambda p: tuple(
                    r.name if r.group_kind == NODE else r.node for r in p.records
                ),
                "rule": lambda p: tuple(result.rule for r in p.records for result in r.results),
                "namespace": lambda p: tuple(record.namespace for record in p.records),
                "profile": lambda p: tuple(
                    n for r in p.records for n in (r.deployed_by, r.deployed_by.rpartition("/")[2])
                ),
            },
            labels=lambda p: p.records[0].labels if p.records else {},
        )

    def key(self, row: Problem) -> Hashable:
        return row.identity

    def index_of(self, selected: Problem) -> int | None:
        """When its cause changes, it is still the same object."""
        found = super().index_of(selected)
        alike = (i for i, row in enumerate(self.rows) if row.subject == selected.subject)
        return next(alike, None) if found is None else found

    def role(self, row: Problem) -> str:
        return "stale" if row.stale or row in self.session.muted else ""

    def preview(self, row: Problem, now: float) -> tuple[str, str]:
        where = f" in {', '.join(row.clusters)}" if row.records else ""
        return row.what + where, self._why(row, now)

    def when_empty(self) -> list[Line]:
        session, clusters = self.session, self.fleet.clusters.values()
        if session.loading:
            waiting = [cluster for cluster in clusters if cluster.coverage.loading]
            return [
                [("Still reading: too early to say that all is well.", "busy")],
                [],
                *(
                    [(f"{c.name}: ", "strong"), (c.connection_message or "listing", "dim")]
                    for c in waiting[:12]
                ),
            ]
        totals = session.totals
        kind_stores = [
            kind_store
            for cluster in clusters
            for kind_store in cluster.kind_stores.values()
            if kind_store.counts
        ]
        names = sorted({kind_store.kind.kind for kind_store in kind_stores})
        headline = ("No problems.", "good strong")
        if session.muted:
            key = session.preferences.keymap.label("show_muted")
            headline = (
                f"No new problems, but {len(session.muted)} muted: {key} shows them.",
                "doubt",
            )
        elif totals and not totals[Status.HEALTHY]:
            headline = "No problems yet, but nothing is known to be healthy.", "doubt"
        elif not totals:
            headline = "Nothing was checked: no object in scope has a rule.", "doubt"
        checked = (
            f"Checked {counted(totals.total(), 'object')} in {counted(len(clusters), 'cluster')}: "
        )
        counts = ", ".join(
            f"{totals[status]:,} {status}" for status in reversed(Status) if totals[status]
        )
        lines: list[Line] = [[headline], []]
        if totals:
            lines += [[(checked + counts + ".", "")], [("Kinds: " + ", ".join(names), "dim")]]
        if unjudged := sorted(
            {
                k.kind
                for c in clusters
                if c.from_files
                for k, s in c.kind_stores.items()
                if not s.counts
            }
        ):
            lines.append([("No verdict for: " + ", ".join(unjudged), "dim")])
        scope = session.monitor.settings.scope
        limits = (
            ("namespaces", ", ".join(scope.namespaces)),
            ("kinds", ", ".join(scope.kinds)),
            ("labels", str(scope.labels)),
        )
        lines += [[(f"Only these {name}: {text}", "doubt")] for name, text in limits if text]
        return lines + [
            [(f"{c.name}: {note}", "doubt")] for c in clusters for note in c.notes.values()
        ]

    @property
    def focus(self) -> Focus | None:
        problem = self.selected
        return Focus(problem.records[0]) if problem and problem.records else None

    @property
    def name_to_copy(self) -> str:
        return super().name_to_copy or ("".join(self.selected.clusters) if self.selected else "")

    def handlers(self) -> Handlers:
        return super().handlers() | {
            Action.DESCRIBE: self.do_open,
            Action.SHOW_MUTED: self.do_show_muted,
            Action.MUTE: self.do_mute,
        }

    def do_open(self) -> None:
        if problem := self.selected:
            self.session.navigator.open_problem(problem)

    def do_show_muted(self) -> None:
        self._with_muted = not self._with_muted
        self.session.say(f"muted problems are {'shown' if self._with_muted else 'hidden'}")

    def do_mute(self) -> None:
        problem, mutes = self.selected, self.session.preferences.mutes
        if problem is None:
            return
        if mutes.find(problem, time.time()):
            mutes.remove(problem, time.time())
            self.session.say(f"unmuted {problem.what}")
            return

        def mute(text: str) -> None:
            seconds, reason = _duration_and_reason(text)
            mutes.add(problem, time.time() + seconds, reason, time.time())
            self.session.say(f"muted {problem.what} for {format_age(seconds, precise=True)}")

        hint = f"how long and why, as in: 2h waiting for the vendor (default {DEFAULT_MUTE})"
        self.session.prompt = Prompt("mute: ", mute, hint=hint)


def _duration_and_reason(text: str) -> tuple[float, str]:
    first, _, rest = text.strip().partition(" ")
    if not first[:1].isdigit():
        first, rest = DEFAULT_MUTE, text
    days = first.removesuffix("d")
    seconds = (
        parse_duration(f"{days}h") * 24
        if days != first and days.isdigit()
        else parse_duration(first)
    )
    if seconds <= 0:
        raise InputError("the time must be longer than zero")
    return seconds, rest.strip() or "no reason given"
