"""The translation of jsonschema-rs's errors into kubeconform's words.

No message quotes a whole mapping or list.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from jsonschema_rs import ValidationError

from fleettui.documents.documents import Step
from fleettui.model.errors import did_you_mean
from fleettui.validate.results import MAX_PROBLEMS, Path, Problem, Stage, quoted

_TYPE_ORDER = ("null", "boolean", "number", "integer", "string", "array", "object")
_TYPE_NAMES = {type(None): "null", bool: "boolean", str: "string", list: "array", dict: "object"}
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_INTEGER_LIMITS = (-(2**31), 2**31 - 1, -(2**63), 2**63 - 1)
_SIZES = ("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties")

_hint = lru_cache(1024)(did_you_mean)  # slow, and a mistake in a template is in every object


def path_in(value: Any, steps: Sequence[Step]) -> tuple[Path, Any]:
    """Returns the path that an error's steps lead along, and the value at its end.

    The library reports a key made of digits as a number.
    """
    path = []
    for step in steps:
        if isinstance(value, dict) and isinstance(step, int):
            digits = (key for key in value if key.lstrip("+").lstrip("0") == str(step).lstrip("0"))
            step = str(step) if str(step) in value else next(digits, "")
        try:
            value = value[step]
        except (LookupError, TypeError):
            break
        path.append(step)
    return tuple(path), value


def wrong_type(value: Any, wanted: Iterable[str]) -> Problem:
    got, want = _TYPE_NAMES.get(type(value), "number"), sorted(wanted, key=_TYPE_ORDER.index)
    hint = ": put it in quotes" if "string" in want and got == "boolean" else ""
    return Problem(
        f"got {got}, want {' or '.join(want)}{hint}", stage=Stage.DECODING, wrong_type=True
    )


def unknown_fields(keys: Sequence[str], known: Iterable[str]) -> list[Problem]:
    return [
        Problem(
            f"additional properties {quoted(key)} not allowed{_hint(key, tuple(known))}",
            key=key,
            stage=Stage.DECODING,
        )
        for key in keys[:MAX_PROBLEMS]
    ]


def describe(error: ValidationError, value: Any, root: Any) -> list[Problem]:
    keyword, details = error.kind.name, error.kind.as_dict()
    if keyword == "type":
        return [wrong_type(value, details["types"])]
    if keyword == "additionalProperties":
        _, parent = path_in(root, error.schema_path[:-1])
        known = parent.get("properties", ()) if isinstance(parent, dict) else ()
        return unknown_fields(details["unexpected"], known)
    if (types := [_other_types(branch, error) for branch in _branches(error)]) and all(types):
        return [wrong_type(value, set().union(*types))]
    overflows = keyword in _BOUNDS and details.get("limit") in _INTEGER_LIMITS
    stage = Stage.DECODING if overflows else Stage.VALIDATION
    return [Problem(_message(error, keyword, details, value), stage=stage)]


def specific_errors(errors: Iterable[ValidationError]) -> Iterator[ValidationError]:
    """Yields the errors, with that of a `oneOf` or `anyOf` replaced by its fitting branch's.

    Where only one alternative has the value's type, its errors say more than "oneOf failed".
    """
    for error in errors:
        fitting = [branch for branch in _branches(error) if not _other_types(branch, error)]
        yield from specific_errors(fitting[0]) if len(fitting) == 1 and fitting[0] else [error]


def _branches(error: ValidationError) -> list[list[ValidationError]]:
    return getattr(error.kind, "context", [])


def _other_types(branch: list[ValidationError], parent: ValidationError) -> list[str]:
    """Returns the types that an alternative wants, if the value is of none of them."""
    own = (error for error in branch if error.instance_path == parent.instance_path)
    return [name for error in own for name in getattr(error.kind, "types", ())]


def _message(error: ValidationError, keyword: str, details: dict[str, Any], value: Any) -> str:
    if keyword == "required":
        return f"missing property {quoted(details['property'])}"
    if keyword == "enum":
        options = [option for option in details["options"] if option not in (None, "")]
        words = [option for option in options if isinstance(option, str)]
        hint = did_you_mean(value, words) if isinstance(value, str) else ""
        return f"value must be one of {', '.join(map(quoted, options or details['options']))}{hint}"
    if keyword in _BOUNDS or keyword in _SIZES:
        [limit] = details.values()
        return f"{keyword}: got {value if keyword in _BOUNDS else len(value)}, want {limit}"
    if keyword == "not" and value in (None, ""):
        return f"got {quoted(value)}, but a value is required"
    if keyword == "format":
        return f"{quoted(value)} is not valid {details['format']}"
    if keyword == "oneOf" and not all(details["context"]):
        return "'oneOf' failed, more than one matched"
    return f"'{keyword}' failed"
