"""The page for plain text, such as YAML, logs or a rule's script."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate

from rich.cells import cell_len

from fleettui.model.secrets import redact
from fleettui.model.text import printable
from fleettui.ui.keys import Action
from fleettui.ui.lines import Line, chop, rule
from fleettui.ui.page import Handlers, Hints, Page
from fleettui.ui.prompt import Prompt
from fleettui.ui.session import Session

_CONTEXT_LINES = 3


def safe_lines(text: str) -> list[str]:
    text = redact(text)
    return [printable(line.rstrip("\r").expandtabs(4)) for line in text.rstrip("\n").split("\n")]


class TextPage(Page):
    """A page of text that can be scrolled and searched."""

    hints: Hints = ((Action.FILTER, "search"), (Action.NEXT_MATCH, "next"), (Action.BACK, "back"))

    def __init__(self, session: Session, title: str, text: str = "", caption: str = "") -> None:
        super().__init__()
        self.session = session
        self.fleet = session.fleet
        self.title = title
        self.caption = caption
        self.caption_role = ""
        self.following = False
        self._text: Sequence[str] = []
        self._starts: list[int] = []  # the screen row at which each line begins
        self._width = 0
        self._offset = 0
        self._search: re.Pattern[str] | None = None
        self._query = ""
        self._matches: list[int] | None = None
        self._current = -1  # the line of the match in view
        self.show(safe_lines(text) if text else [])

    def show(self, lines: Sequence[str], dropped: int = 0) -> None:
        """Replaces the text with printable `lines`. `dropped` old ones have left the front."""
        if dropped and self._starts:
            self._offset -= self._starts[min(dropped, len(self._starts) - 1)]
            self._current -= dropped
        self._text, self._starts, self._matches = lines, [], None

    def colour(self, text: str) -> Line:
        return [(text, "")]

    def _lay_out(self) -> list[int]:
        width = max(2, self._width)
        if not self._starts:
            heights = (
                1 if len(t) * 2 <= width or cell_len(t) <= width else len(chop(t, width))
                for t in self._text
            )
            self._starts = [0, *accumulate(heights)]
        return self._starts

    def lines(self, width: int, height: int, now: float) -> list[Line]:
        if width - 1 != self._width:
            self._width, self._starts = max(2, width - 1), []
        starts, room = self._lay_out(), max(1, height - 1)
        self.page_size, last = room, max(0, starts[-1] - room)
        self._offset = last if self.following else max(0, min(self._offset, last))
        first = number = bisect_right(starts, self._offset) - 1
        rows: list[Line] = []
        while number < len(self._text) and starts[number] < self._offset + room:
            rows += self._rows(number)
            number += 1
        rows = rows[self._offset - starts[first] :][:room]
        return [self._heading(width, number), *rows]

    def _heading(self, width: int, last_shown: int) -> Line:
        place = f"{last_shown:,} of {len(self._text):,}"
        if self._search:
            matches = self._found()
            position = (
                f"{bisect_left(matches, self._current) + 1} of {len(matches)}"
                if matches
                else "no match"
            )
            place = f"/{self._query}: {position}"
        line = list(rule(self.caption, place, width))
        line[1] = line[1][0], self.caption_role or line[1][1]
        return line

    def _rows(self, number: int) -> list[Line]:
        text = self._text[number]
        pieces = chop(text, self._width)
        found = [match.span() for match in self._search.finditer(text)] if self._search else []
        if not found:
            return [
                [(" ", ""), *(self.colour(p) if i == 0 else [(p, "")])]
                for i, p in enumerate(pieces)
            ]
        marked = {position for start, end in found for position in range(start, end)}
        role = "match doubt" if number == self._current else "match"
        rows: list[Line] = []
        for start, piece in zip(accumulate(map(len, pieces), initial=0), pieces, strict=False):
            rows.append(
                [
                    (" ", ""),
                    *((c, role if at in marked else "") for at, c in enumerate(piece, start)),
                ]
            )
        return rows

    def move(self, steps: int) -> None:
        self.following = False
        self._offset = max(0, min(self._offset + steps, self._lay_out()[-1] - self.page_size))

    def _found(self) -> list[int]:
        if self._matches is None:
            search = self._search
            self._matches = [
                n for n, text in enumerate(self._text) if search and search.search(text)
            ]
        return self._matches

    def _set_search(self, query: str) -> None:
        self._query, self._matches = query, None
        self._search = re.compile(re.escape(query), re.IGNORECASE) if query else None
        self._current = bisect_right(self._lay_out(), self._offset) - 2
        self._jump(1)

    def _jump(self, direction: int) -> None:
        if matches := self._found():
            after = bisect_right(matches, self._current)
            index = after if direction > 0 else bisect_left(matches, self._current) - 1
            self._current, self.following = matches[index % len(matches)], False
            row = self._lay_out()[self._current]
            if not self._offset <= row < self._offset + self.page_size:
                self._offset = max(0, row - _CONTEXT_LINES)

    def handlers(self) -> Handlers:
        return super().handlers() | {
            Action.FILTER: self.do_filter,
            Action.NEXT_MATCH: self.do_next_match,
            Action.SORT_NAME: self.do_previous_match,
        }

    def do_filter(self) -> None:
        self.session.prompt = Prompt(
            "/",
            lambda _: None,
            hint="search",
            changed=self._set_search,
            cancel=lambda: self._set_search(""),
        )

    def do_next_match(self) -> None:
        self._jump(1)

    def do_previous_match(self) -> None:
        self._jump(-1)

    def clear(self) -> bool:
        had = bool(self._search)
        self._set_search("")
        return had
