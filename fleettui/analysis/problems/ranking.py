"""The fleet's one list of problems: folded across clusters, and in order."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any

from fleettui.model.problem import Problem, fold


class Ranking:
    """Every query's problems by id. Only those whose parts have changed are folded again."""

    def __init__(self) -> None:
        self._parts: dict[str, dict[tuple[int, int], Problem]] = {}
        self._order_by_id: dict[str, Any] = {}
        self._orders: list[Any] = []  # sorted; each ends in the id, so no two are equal
        self._ranked: list[Problem] = []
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
            if key in self._order_by_id:
                place = bisect_left(self._orders, self._order_by_id.pop(key))
                del self._orders[place], self._ranked[place]
            if parts := self._parts[key]:
                problem = fold(list(parts.values()))
                order = self._order_by_id[key] = problem.order
                place = bisect_left(self._orders, order)
                self._orders.insert(place, order)
                self._ranked.insert(place, problem)
            else:
                del self._parts[key]
            yield None

    def ranked(self) -> list[Problem]:
        return list(self._ranked)
