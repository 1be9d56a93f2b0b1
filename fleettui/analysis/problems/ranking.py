"""The fleet's one list of problems: folded across clusters, and in order."""

from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import Any

from fleettui.model.problem import Problem, fold


class Ranking:
    """Every query's problems by id. Only those whose parts have changed are folded again."""

    def __init__(self) -> None:
        self._parts: dict[str, dict[tuple[int, int], Problem]] = {}
        self._folded: dict[str, tuple[Any, Problem]] = {}  # each with its sort key
        self._changed: set[str] = set()

    @property
    def has_changed(self) -> bool:
        return bool(self._changed)

    def replace(self, query: int, old: Sequence[Problem], new: Sequence[Problem]) -> None:
        for place, problem in enumerate(old):
            del self._parts[problem.id][query, place]
        for place, problem in enumerate(new):
            self._parts.setdefault(problem.id, {})[query, place] = problem
        self._changed.update(problem.id for problem in (*old, *new))

    def refold(self) -> Iterator[None]:
        """Folds the changed problems, and pauses after each."""
        while self._changed:
            key = self._changed.pop()
            if parts := self._parts[key]:
                problem = fold(list(parts.values()))
                self._folded[key] = problem.order, problem
            else:
                del self._parts[key]
                self._folded.pop(key, None)
            yield None

    def ranked(self) -> list[Problem]:
        # Kept in order, as a list that is nearly sorted sorts in one pass.
        rows = sorted(self._folded.values(), key=itemgetter(0))
        self._folded = {row[1].id: row for row in rows}
        return [problem for _, problem in rows]
