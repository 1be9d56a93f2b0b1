"""The conversions that scripts get from Python: base64, JSON, YAML, case, cron, sprig and runes.

Each is bounded, as no limit can interrupt it.
"""

import base64
from collections.abc import Callable
from typing import Any

import msgspec

from fleettui.documents.builder import MAX_DEPTH
from fleettui.documents.documents import parse_documents
from fleettui.documents.writing import to_yaml
from fleettui.engine.limits import LimitError
from fleettui.model.errors import InputError

MAX_BYTES = 2 * 2**20
MAX_ARGUMENT_BYTES = 128 * 2**10
MAX_VALUES = 100_000
MAX_YAML_BYTES = 128 * 2**10
MAX_YAML_VALUES = 20_000
MAX_SCHEDULE_BYTES = 2 * 2**10

_TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"


def convert(name: str, data: bytes) -> dict[str, Any]:
    """Runs a conversion for `bridge.lua`.

    The reply holds a value, a problem for the script, or a limit that ends it.
    """
    conversion, max_bytes = _CONVERSIONS[name]
    try:
        if len(data) > max_bytes:
            raise LimitError(f"{max_bytes // 2**10:,} KiB")
        return {"value": conversion(data)}
    except LimitError as error:
        return {"limit": f"ran past the limit of {error} for {name}"}
    except (ValueError, InputError, msgspec.DecodeError) as error:
        return {"problem": str(error)}
    except RecursionError:
        return {"problem": _TOO_DEEP}


def _bounded_copy(value: Any, max_values: int) -> Any:
    """Returns a copy in which lists have closed up over nulls and no alias shares a table."""
    count = 0

    def copy(value: Any, depth: int) -> Any:
        nonlocal count
        if not isinstance(value, dict | list):
            return value
        count += len(value)
        if count > max_values:
            raise LimitError(f"{max_values:,} values")
        if depth > MAX_DEPTH:
            raise ValueError(_TOO_DEEP)
        if isinstance(value, dict):
            return {key: copy(item, depth + 1) for key, item in value.items()}
        return [copy(item, depth + 1) for item in value if item is not None]

    return copy(value, 1)


def _text(data: bytes) -> str:
    return data.decode(errors="replace")


def _from_json(data: bytes) -> Any:
    return _bounded_copy(msgspec.json.decode(_text(data)), MAX_VALUES)


def _from_yaml(data: bytes) -> Any:
    document = next(parse_documents(_text(data), "text"), None)
    return document and _bounded_copy(document.value, MAX_YAML_VALUES)


def _to_yaml(json: bytes) -> str:
    text = to_yaml(_bounded_copy(msgspec.json.decode(_text(json)), MAX_YAML_VALUES))
    # Some builds of the writer put an end marker after a lone scalar.
    return text[:-4] if text.endswith("\n...\n") else text


def _call_go_function(data: bytes) -> Any:
    # Imported late, as few scripts need it.
    from fleettui.engine.lua.go_functions.calls import call

    return call(data)


def _case_converter(change: Callable[[str], str]) -> Callable[[bytes], str]:
    """Returns a conversion that changes case as Go does: a character never becomes several."""

    def apply(data: bytes) -> str:
        text = _text(data)
        return text.translate({ord(c): change(c) for c in set(text) if len(change(c)) == 1})

    return apply


def _cron_step(data: bytes) -> float | None:
    """Returns the run next to an instant. The lines are a direction, that, a zone, a schedule."""
    from fleettui.model.cron import parse_schedule  # only clusters with CronJobs need it

    direction, instant, zone, text = _text(data).split("\n", 3)
    schedule = parse_schedule(text, zone)
    return (schedule.next if direction == "cronNext" else schedule.previous)(float(instant))


_CONVERSIONS: dict[str, tuple[Callable[[bytes], Any], int]] = {
    "base64Encode": (base64.b64encode, MAX_BYTES),
    "base64Decode": (
        lambda data: base64.b64decode(data.translate(None, b"\r\n"), validate=True),
        MAX_BYTES,
    ),
    "cron": (_cron_step, MAX_SCHEDULE_BYTES),
    "json.decode": (_from_json, MAX_BYTES),
    "json.fromYAML": (_from_yaml, MAX_YAML_BYTES),
    "json.toYAML": (_to_yaml, MAX_YAML_BYTES),
    "sprig and runes": (_call_go_function, MAX_ARGUMENT_BYTES),
    "strings.ToLower": (_case_converter(str.lower), MAX_BYTES),
    "strings.ToUpper": (_case_converter(str.upper), MAX_BYTES),
}
