"""The context picker."""

from fleettui.kube.kubeconfig import Kubeconfig
from fleettui.query.columns import Column
from fleettui.query.filters import Facets
from fleettui.ui.keys import Action
from fleettui.ui.page import Handlers
from fleettui.ui.pages.table import TablePage
from fleettui.ui.session import Session


class ContextsPage(TablePage[str]):
    title = "contexts"
    name_column = "CONTEXT"
    hints = (
        (Action.TOGGLE, "tick"),
        (Action.TOGGLE_ALL, "all"),
        (Action.OPEN, "apply"),
        (Action.FILTER, "filter"),
        (Action.BACK, "cancel"),
    )

    def __init__(self, session: Session, kubeconfig: Kubeconfig) -> None:
        self._servers = {name: kubeconfig.server(name) for name in kubeconfig.contexts}
        self._ticked = set(session.monitor.chosen)
        self._touched = False
        columns: list[Column[str]] = [
            Column(
                "USE",
                lambda name: name not in self._ticked,
                lambda name, _: "[x]" if name in self._ticked else "[ ]",
            ),
            Column("CONTEXT", str, width=(20, 70)),
            Column("STATE", self._state, status=True),
            Column("SERVER", self._servers.__getitem__, width=(20, 200)),
        ]
        super().__init__(session, columns, "CONTEXT")

    def _state(self, name: str) -> str:
        return self.fleet.clusters[name].connection if name in self.fleet.clusters else ""

    def all_rows(self, now: float) -> list[str]:
        return list(self._servers)

    def facets(self) -> Facets:
        return Facets(
            lambda name: f"{name} {self._servers[name]}", {"cluster": lambda name: (name,)}
        )

    def preview(self, row: str, now: float) -> tuple[str, str]:
        then = (
            f"watches the {len(self._ticked)} ticked"
            if self._touched
            else f"switches to {row} alone"
        )
        return row, f"{self.session.preferences.keymap.label(Action.OPEN)} {then}"

    def handlers(self) -> Handlers:
        return super().handlers() | {
            Action.TOGGLE: self.do_toggle,
            Action.TOGGLE_ALL: self.do_toggle_all,
        }

    def do_toggle(self) -> None:
        self._ticked ^= {self.selected} if self.selected else set()
        self._touched = True

    def do_toggle_all(self) -> None:
        shown = set(self.rows)
        self._ticked = self._ticked - shown if shown <= self._ticked else self._ticked | shown
        self._touched = True

    def do_open(self) -> None:
        chosen = sorted(self._ticked) if self._touched else self.rows[self.cursor : self.cursor + 1]
        if not chosen:
            self.session.say("tick at least one context", "bad")
            return
        self.session.monitor.choose(chosen)
        self.session.pop()
