"""Calls a function of `sprig` or `runes` for a script. Its annotations say what it takes."""

import inspect
import json
from collections.abc import Callable
from functools import cache
from typing import Any

from fleettui.engine.lua.go_functions import regex, runes, semver, sprig
from fleettui.engine.lua.go_functions.values import ReturnedError, as_bytes, as_text

_FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{f"sprig.{name}": each for name, each in (sprig.FUNCTIONS | regex.FUNCTIONS).items()},
    **{f"runes.{name}": each for name, each in runes.FUNCTIONS.items()},
    "sprig.semverCompare": semver.satisfies,
}
_LUA_TYPES: dict[type, str] = {
    **{bytes: "string", str: "string", int: "number", float: "number", bool: "boolean"},
    **{list: "table", dict: "table", type(None): "nil"},
}


def call(data: bytes) -> dict[str, Any]:
    """Takes a JSON list of a function's name and arguments. A ValueError is the script's error."""
    name, *given = json.loads(data.decode(errors="surrogateescape"))
    if name not in _FUNCTIONS:
        raise ValueError("this function is not supported")
    arguments: list[Any] = []
    for place, parameter in enumerate(_parameters(name), 1):
        wanted = parameter.annotation
        if parameter.kind is parameter.VAR_POSITIONAL:
            arguments += (_argument(v, wanted, n) for n, v in enumerate(given[place - 1 :], place))
            break
        value = given[place - 1] if place <= len(given) else None
        optional = value is None and parameter.default is not parameter.empty
        arguments.append(parameter.default if optional else _argument(value, wanted, place))
    try:
        return {"value": _FUNCTIONS[name](*arguments)}
    except ReturnedError as error:
        return {"failure": str(error)}


@cache
def _parameters(name: str) -> list[inspect.Parameter]:
    return list(inspect.signature(_FUNCTIONS[name]).parameters.values())


def _argument(value: Any, wanted: Any, place: int) -> Any:
    """The value as the wanted type. Numbers and strings stand in for each other, as in Lua."""
    wanted = getattr(wanted, "__origin__", wanted)
    if wanted is object or (wanted is list and isinstance(value, list)):
        return value
    if type(value) in (str, int, float) and wanted is not list:
        if wanted in (bytes, str):
            return as_bytes(value) if wanted is bytes else as_text(value)
        try:
            return wanted(float(value))
        except (ValueError, OverflowError):
            pass
    found = _LUA_TYPES[type(value)]
    raise ValueError(f"bad argument #{place} ({_LUA_TYPES[wanted]} expected, got {found})")
