"""The checks for a CRD's `x-kubernetes-validations`.

A rule that our CEL cannot judge is skipped, never failed.
"""

import base64
import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from fleettui.model.objects import Object
from fleettui.validate.results import Problem
from fleettui.validate.schemas.schema import Check

if TYPE_CHECKING:
    from fleettui.engine.cel import Expression

_RESERVED = re.compile(
    "true|false|null|in|as|break|const|continue|else|for|function|if|import|let|loop|package"
    "|namespace|return|var|void|while"
)
_ESCAPES = {"__": "__underscores__", ".": "__dot__", "-": "__dash__", "/": "__slash__"}
_ESCAPED = re.compile(r"__|[-./]")


class CelRules:
    """The CEL rules of one CRD, with a record of those that had to be skipped."""

    def __init__(self) -> None:
        self.skipped: set[int] = set()  # since it was last cleared

    def check_for(self, schema: Object) -> Check | None:
        rules = [
            (rule, rule["rule"].strip()) for rule in schema.get("x-kubernetes-validations") or ()
        ]

        def check(value: Any) -> Iterator[Problem]:
            for rule, source in rules if value is not None else ():
                try:
                    passed = _evaluate(source, value, schema)
                except LookupError as missing:
                    yield Problem(f"{missing.args[0]}, in rule: {' '.join(source.split())}")
                    continue
                if passed is None:
                    self.skipped.add(id(rule))
                elif not passed:
                    message = rule.get("message") or f"failed rule: {source}"
                    yield Problem(" ".join(str(message).split()))

        return check if rules else None


@cache
def _compile(source: str) -> "Expression | None":
    # Imported late: cel-python takes longer to load than most runs do.
    from fleettui.engine.cel import Expression
    from fleettui.engine.limits import CompileError

    try:
        return Expression(source, ("self",))
    except CompileError:
        return None  # a function that we lack, or `oldSelf`, which only an update has


def _evaluate(source: str, value: Any, schema: Object) -> bool | None:
    """Returns whether a rule holds, or None if that cannot be told.

    Raises LookupError for an absent field, which the server refuses too.
    """
    from fleettui.engine.cel import MissingField
    from fleettui.engine.limits import RuleError

    if (expression := _compile(source)) is None:
        return None
    try:
        return expression.evaluate({"self": _typed(value, schema)})
    except MissingField as missing:
        raise LookupError(str(missing)) from None
    except RuleError:
        return None


def _typed(value: Any, schema: Object) -> Any:
    """Returns a value with the types and field names that its schema gives it in CEL."""
    from fleettui.engine.cel.values import UnorderedList

    if isinstance(value, dict):
        if isinstance(others := schema.get("additionalProperties"), dict):
            return {key: _typed(item, others) for key, item in value.items()}
        properties = schema.get("properties") or {}
        return {
            name: _typed(item, properties.get(key, {}))
            for key, item in value.items()
            if item is not None
            for name in _field_names(key)
        }
    if isinstance(value, list):
        items = [_typed(item, schema.get("items") or {}) for item in value]
        is_unordered = schema.get("x-kubernetes-list-type") in ("set", "map")
        return UnorderedList(items) if is_unordered else items
    if isinstance(value, str) and (convert := _converters().get(schema.get("format") or "")):
        try:
            return convert(value)
        except (ValueError, OverflowError):
            return object()  # such as `2 weeks`: only a rule that reads it is skipped
    if type(value) in (int, float) and abs(value) < 2**63:
        return float(value) if schema.get("type") == "number" else _int_if_whole(value)
    return value


def _int_if_whole(number: float) -> float:
    return int(number) if number == int(number) else number


@cache
def _converters() -> dict[str, Callable[[str], Any]]:
    from fleettui.engine.cel.conversions import parse_duration, parse_timestamp

    return {
        "byte": base64.b64decode,
        "date": lambda text: parse_timestamp(f"{text}T00:00:00Z"),
        "date-time": parse_timestamp,
        "duration": parse_duration,
    }


def _field_names(key: str) -> tuple[str, ...]:
    if _RESERVED.fullmatch(key):
        return key, f"__{key}__"
    return (_ESCAPED.sub(lambda found: _ESCAPES[found[0]], key),)
