"""Reads the fields of a live check, naming the one that is wrong."""

from collections.abc import Callable
from typing import Any, TypeVar

from fleettui.model.errors import InputError
from fleettui.model.nodes.conditions import ConditionRule, status_word
from fleettui.model.objects import mappings_at, text_at, value_at
from fleettui.model.times import parse_duration

T = TypeVar("T")


def optional(spec: Any, path: str, parse: Callable[[Any], T]) -> T | None:
    value = value_at(spec, *path.split("."))
    return None if value is None else named(path, value, parse)


def named(path: str, value: Any, parse: Callable[[Any], T]) -> T:
    try:
        return parse(value)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def timeout(value: object) -> float:
    seconds = parse_duration(value)
    if seconds < 0:
        raise InputError(f"{value!r} is negative: write it like 90s, 10m or 1h30m")
    return seconds


def whole_seconds(value: object) -> float:
    if type(value) is not int or not 0 <= value < 2**31:
        raise InputError(f"{value!r} is not a number of seconds: write it like 300")
    return value


def condition_rules(spec: Any, path: str, duration: str) -> list[ConditionRule]:
    """`duration` is the field that says for how long."""
    if not isinstance(value_at(spec, *path.split(".")), list | None):
        raise InputError(f"{path}: expected a list")
    parse = whole_seconds if duration.endswith("Seconds") else timeout
    return [
        ConditionRule(
            text_at(entry, "type"),
            status_word(entry.get("status")),
            named(f"{path}[{index}].{duration}", entry.get(duration, ""), parse),
        )
        for index, entry in enumerate(mappings_at(spec, *path.split(".")))
    ]
