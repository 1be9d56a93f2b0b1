"""The state that all pages share."""

import time
from collections import Counter
from collections.abc import Callable, Coroutine
from operator import attrgetter
from typing import Any, Protocol

from fleettui.model.problem import Impact, Problem, Subject
from fleettui.model.verdict import Status
from fleettui.monitor.monitor import Monitor
from fleettui.query.problems import problems_of
from fleettui.ui.navigator import Navigator
from fleettui.ui.page import Page
from fleettui.ui.preferences import Preferences
from fleettui.ui.prompt import Prompt

_MAX_PAGES = 50


class Terminal(Protocol):
    """The interface that a session needs from the app around it."""

    def copy_to_clipboard(self, text: str) -> None: ...

    def bell(self) -> None: ...

    def leave(self) -> None: ...

    def apply_theme(self) -> None: ...

    def start(self, work: Coroutine[Any, Any, None]) -> Callable[[], object]:
        """Runs work beside the screen, and returns what stops it."""


class Session:
    """The state of one running UI: the fleet, the stack of pages, the prompt and the message."""

    navigator: Navigator  # set by the controller, as the navigator needs the session too

    def __init__(self, monitor: Monitor, preferences: Preferences, terminal: Terminal) -> None:
        self.monitor = monitor
        self.fleet = monitor.fleet
        # The fleet's time, which --now can fix. Mutes go by the real one.
        self.clock = monitor.clock
        self.preferences = preferences
        self.terminal = terminal
        self.managed_only = monitor.fleet.managed_only
        self.pages: list[Page] = []
        self.prompt: Prompt | None = None
        self.message = ("", "")  # text and role; it stays until the next key
        self.loading = self.was_loading = True  # the second is as of the update before
        self.totals: Counter[Status] = Counter()
        self.problems: list[Problem] = []
        self.muted: list[Problem] = []
        self.impacts: Counter[Impact] = Counter()  # of the problems that are not muted
        self._known_problems: set[tuple[Subject, str]] = set()
        self._listed_from: object = None
        self._synced_clusters: set[str] = set()

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def push(self, page: Page) -> None:
        self.pages.append(page)
        if len(self.pages) > _MAX_PAGES:
            self.pages.pop(1).close()

    def pop(self) -> None:
        self.pages.pop().close()

    def reset_stack(self, page: Page) -> None:
        while self.pages:
            self.pop()
        self.pages.append(page)

    def say(self, text: str, role: str = "") -> None:
        """Shows a message in the footer until the next key."""
        self.message = text, role

    def update(self) -> None:
        self.was_loading, self.loading = self.loading, self.monitor.busy
        now, mutes = time.time(), self.preferences.mutes
        self.totals = self.fleet.totals(managed_only=self.managed_only)
        inputs = (
            self.fleet.problems,
            self.managed_only,
            mutes.revision,
            now // 1 if self.muted else 0,
        )
        if inputs != self._listed_from:
            self._listed_from, self.problems, self.muted = inputs, [], []
            for problem in problems_of(self.fleet, managed_only=self.managed_only):
                (self.muted if mutes.find(problem, now) else self.problems).append(problem)
            self.impacts = Counter(map(attrgetter("impact"), self.problems))
        if self.preferences.bell and self._has_new_problems():
            self.terminal.bell()

    def _has_new_problems(self) -> bool:
        """Returns whether a problem has appeared since the last call.

        Those in a cluster's first list do not count, nor does a known one whose cause changed.
        """
        current = {(p.subject, cluster) for p in self.problems for cluster in p.clusters or ("",)}
        news = any(
            each not in self._known_problems and each[1] in self._synced_clusters
            for each in current
        )
        self._known_problems = current
        self._synced_clusters = {
            name for name, c in self.fleet.clusters.items() if c.diagnosis.complete
        } | {""}
        return news
