"""The interface of compiled schemas, and the helpers that their implementations share."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

import jsonschema_rs

from fleettui.model.objects import Object
from fleettui.validate.results import Problem, Stage
from fleettui.validate.schemas.messages import describe, path_in, specific_errors

Check = Callable[[Any], Iterable[Problem]]

_KEYWORD = "x-check"


class UnusableSchemaError(Exception):
    """The error for a schema that cannot be compiled."""


@dataclass(slots=True)
class SchemaResult:
    """The problems that a schema found in one object, and how many CEL rules it skipped."""

    problems: list[Problem] = field(default_factory=list)
    skipped_rules: int = 0


class Schema(Protocol):
    """A compiled schema, which finds the problems in objects of one kind."""

    def check(self, obj: Object) -> SchemaResult: ...


class KeywordChecks:
    """The Python checks that a JSON Schema calls through a custom keyword.

    They cover what a schema cannot say, so that one walk does everything.
    """

    def __init__(self) -> None:
        self._checks: list[Check] = []

    def attach(self, node: Object, check: Check) -> None:
        # In a schema of its own, as the library copies a keyword's parent into Python.
        node["allOf"] = [*node.get("allOf", ()), {_KEYWORD: len(self._checks)}]
        self._checks.append(check)

    def keywords(self) -> dict[str, Any]:
        checks = self._checks

        class Keyword:
            """The custom keyword, in the form that jsonschema-rs asks for."""

            def __init__(self, parent: object, number: int, path: object) -> None:
                self._number, self._check = number, checks[number]

            def validate(self, value: Any) -> None:
                for _ in self._check(value):
                    raise ValueError(self._number)

        return {_KEYWORD: Keyword}

    def problems(self, validator: jsonschema_rs.Validator, root: Any, obj: Any) -> list[Problem]:
        """Returns an object's problems.

        `root` is the schema that the validator was compiled from.
        """
        if validator.is_valid(obj):
            return []
        return list(self._problems(validator, root, obj))

    def _problems(
        self, validator: jsonschema_rs.Validator, root: Any, obj: Any
    ) -> Iterator[Problem]:
        for error in specific_errors(validator.iter_errors(obj)):
            path, value = path_in(obj, error.instance_path)
            if error.kind.name == _KEYWORD:
                found = self._checks[int(error.message)](value)
            else:
                found = describe(error, value, root)
            yield from (problem.under(path) for problem in found)


def downgrade_status_problems(problems: list[Problem]) -> list[Problem]:
    """Returns the problems, with the validation errors under `status` turned into warnings.

    Where status is a subresource, the server decodes an object's status and then drops it.
    """
    return [
        replace(problem, stage=Stage.NEVER, message=f"{problem.message}, but status is not stored")
        if problem.path[:1] == ("status",) and problem.stage is Stage.VALIDATION
        else problem
        for problem in problems
    ]
