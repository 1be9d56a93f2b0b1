"""CEL's comprehension macros, and the logic that they share with && and ||."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from fleettui.engine.cel.runtime import Code, Evaluation, EvaluationError
from fleettui.engine.cel.values import items_of, type_name

# Names, with the numbers of arguments that they take, the variable included.
COMPREHENSIONS = {"all": (2,), "exists": (2,), "exists_one": (2,), "filter": (2,), "map": (2, 3)}


def condition(value: Any) -> bool:
    if isinstance(value, bool):
        return value
    raise EvaluationError(f"a condition is {type_name(value)}, not bool")


def short_circuit(run: Evaluation, terms: Iterable[Code], decisive: bool) -> bool:
    """Evaluates the terms of an OR, where `decisive` is True, or of an AND, where it is False.

    One decisive term settles it, wherever it stands. Without one, the first error stands.
    """
    failure = None
    try:
        for term in terms:
            try:
                if condition(term(run)) is decisive:
                    return decisive
            except EvaluationError as error:
                failure = failure or error
        if failure:
            raise failure
        return not decisive
    finally:
        del failure  # its traceback would tie this frame, and so the object, into a cycle


def comprehension(name: str, source: Code, slot: int, body: Sequence[Code], steps: int) -> Code:
    """Returns the code for one of the comprehension macros.

    `body` holds the arguments after the variable, and costs `steps` for each item.
    """
    first, last = body[0], body[-1]

    def bind_items(run: Evaluation) -> Iterator[Code]:
        """Binds each item in turn, and yields the code to run on it."""
        for item in items_of(name, source(run)):
            run.spend(steps)
            run.variables[slot] = item
            yield first

    def matching(run: Evaluation) -> Iterator[Any]:
        return (run.variables[slot] for test in bind_items(run) if condition(test(run)))

    if name in ("all", "exists"):
        decisive = name == "exists"
        return lambda run: short_circuit(run, bind_items(run), decisive)
    if name == "filter":
        return lambda run: list(matching(run))
    if name == "map":
        chosen: Callable[[Evaluation], Iterator[Any]] = matching if len(body) == 2 else bind_items
        return lambda run: [last(run) for _ in chosen(run)]
    return lambda run: sum(1 for _ in matching(run)) == 1
