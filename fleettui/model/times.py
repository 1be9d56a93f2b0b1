"""Durations and instants, as Kubernetes writes them. Both are seconds in a float."""

import re
from collections.abc import Callable
from datetime import UTC, datetime

from fleettui.model.errors import InputError

Clock = Callable[[], float]

_UNITS = {"ns": 1e-9, "us": 1e-6, "\u00b5s": 1e-6, "\u03bcs": 1e-6, "ms": 1e-3}
_UNITS |= {"s": 1.0, "m": 60.0, "h": 3600.0}
_PART = re.compile(rf"([0-9]++\.?+[0-9]*+|\.[0-9]++)({'|'.join(_UNITS)})")
_DURATION = re.compile(rf"[-+]?(?:0|(?:{_PART.pattern})++)")
_LONGEST = 2**63 / 1e9
_YEAR_9999 = 253_402_214_400


def parse_duration(text: object) -> float:
    """Reads Go's syntax: 90s, 1h30m, 1.5h, and a bare 0."""
    if type(text) is int and text == 0:
        return 0.0
    if isinstance(text, str) and _DURATION.fullmatch(text):
        seconds = sum(float(number) * _UNITS[unit] for number, unit in _PART.findall(text))
        if seconds <= _LONGEST:
            return -seconds if text.startswith("-") else float(seconds)
    raise InputError(f"{text!r} is not a duration: write it like 90s, 10m or 1h30m")


def format_age(seconds: float, *, precise: bool = False) -> str:
    """45s, 4m, 3h, 12d, 2y. With `precise`, the next unit too: 4m12s."""
    rest = max(0, int(seconds))
    parts: list[str] = []
    for size, unit in ((365 * 86400, "y"), (86400, "d"), (3600, "h"), (60, "m"), (1, "s")):
        count, rest = divmod(rest, size)
        if count or parts:
            parts.append(f"{count}{unit}" if count else "")
    return "".join(parts[: 2 if precise else 1]) or "0s"


def age(since: float | None, now: float, *, known: bool = True) -> str:
    """The time since an instant. A `+` says that the state was already so when first seen."""
    return "" if since is None else format_age(now - since) + ("" if known else "+")


def parse_instant(text: object) -> float | None:
    """Reads RFC 3339. Anything else, and Go's zero time, gives None."""
    if not isinstance(text, str):
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    instant = (moment if moment.tzinfo else moment.replace(tzinfo=UTC)).timestamp()
    return instant if is_instant(instant) else None


def is_instant(seconds: float) -> bool:
    return 0 <= seconds < _YEAR_9999


def format_instant(instant: float) -> str:
    return datetime.fromtimestamp(instant, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
