"""What all pages share: the fleet, the stack of pages, the prompt and the footer's message."""

import time
from collections import Counter
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

from fleettui.analysis.problems import find_problems
from fleettui.model.problem import Problem
from fleettui.model.verdict import Status
from fleettui.monitor.monitor import Monitor
from fleettui.ui.navigator import Navigator
from fleettui.ui.page import Page
from fleettui.ui.preferences import Preferences
from fleettui.ui.prompt import Prompt

_MOST_PAGES = 50


class Terminal(Protocol):
    """What a session needs from the app around it."""

    def copy_to_clipboard(self, text: str) -> None: ...

    def bell(self) -> None: ...

    def leave(self) -> None: ...

    def apply_theme(self) -> None: ...

    def start(self, work: Coroutine[Any, Any, None]) -> Callable[[], object]:
        """Runs work beside the screen, and returns what stops it."""


class Session:
    navigator: Navigator  # set by the controller, as the navigator needs the session too

    def __init__(self, monitor: Monitor, preferences: Preferences, terminal: Terminal) -> None:
        self.monitor = monitor
        self.fleet = monitor.fleet
        self.preferences = preferences
        self.terminal = terminal
        self.managed_only = monitor.fleet.managed_only
        self.pages: list[Page] = []
        self.prompt: Prompt | None = None
        self.message = ("", "")  # text and role; it stays until the next key
        self.loading = self.warming_up = True  # the second lasts one update longer
        self.totals: Counter[Status] = Counter()
        self.problems: list[Problem] = []
        self.muted: list[Problem] = []
        self._heard: set[tuple[tuple[str, ...], str]] = set()
        self._primed: set[str] = set()

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def push(self, page: Page) -> None:
        self.pages.append(page)
        if len(self.pages) > _MOST_PAGES:
            self.pages.pop(1).close()

    def pop(self) -> None:
        self.pages.pop().close()

    def start_over(self, page: Page) -> None:
        while self.pages:
            self.pop()
        self.pages.append(page)

    def say(self, text: str, role: str = "") -> None:
        self.message = text, role

    def update(self) -> None:
        self.warming_up, self.loading = self.loading, self.monitor.busy
        now, mutes = time.time(), self.preferences.mutes
        self.totals = self.fleet.totals(managed_only=self.managed_only)
        self.problems, self.muted = [], []
        for problem in find_problems(self.fleet, now, managed_only=self.managed_only):
            (self.muted if mutes.find(problem, now) else self.problems).append(problem)
        if self.preferences.bell and self._has_news():
            self.terminal.bell()

    def _has_news(self) -> bool:
        """What a cluster brings with its first list is no news, nor is a cause that shifts."""
        current = {(p.subject, cluster) for p in self.problems for cluster in p.clusters or ("",)}
        news = any(each not in self._heard and each[1] in self._primed for each in current)
        self._heard = current
        self._primed = {name for name, c in self.fleet.clusters.items() if c.baseline_taken} | {""}
        return news
