"""CEL's type conversions, where cel-python's accept more than Go's or print differently."""

import math
import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from typing import Any

from celpy import celtypes as cel

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MAX_DURATION = timedelta(microseconds=2**63 // 1000)  # Go counts nanoseconds in an int64
_MAX_TEXT = 400  # longer than any double in full
_DECIMAL = r"(\d+(\.\d*)?|\.\d+)"
_BOOLS = {
    **dict.fromkeys(("1", "t", "T", "true", "True", "TRUE"), True),
    **dict.fromkeys(("0", "f", "F", "false", "False", "FALSE"), False),
}


def _parser(pattern: str, convert: Callable[[str], Any]) -> Callable[[str], Any]:
    syntax = re.compile(pattern, re.ASCII)

    def parse(text: str) -> Any:
        if len(text) > _MAX_TEXT or not syntax.fullmatch(text):
            raise ValueError
        return convert(text)

    return parse


def _double(text: str) -> float:
    number = cel.DoubleType(text)
    if math.isinf(number) and "inf" not in text.lower():
        raise OverflowError
    return number


def _duration(text: str) -> timedelta:
    ascii_units = re.sub("[\u00b5\u03bc]", "u", text) if text.endswith(tuple("hms")) else "0s"
    return checked_duration(cel.DurationType(ascii_units))


def checked_duration(duration: timedelta) -> timedelta:
    if abs(duration) > _MAX_DURATION:
        raise OverflowError
    return duration


parse_bool = _parser("|".join(_BOOLS), _BOOLS.__getitem__)
parse_int = _parser(r"[-+]?\d+", cel.IntType)
parse_uint = _parser(r"\d+", cel.UintType)
parse_double = _parser(rf"(?i)[-+]?({_DECIMAL}(e[-+]?\d+)?|inf|infinity)|nan", _double)
parse_duration = _parser(rf"[-+]?(0|({_DECIMAL}([nu\u00b5\u03bcm]?s|m|h))+)", _duration)
parse_timestamp = _parser(
    r"\d{4}-\d\d-\d\dT([01]\d|2[0-3]):\d\d:\d\d(\.\d+)?(Z|[-+]\d\d:\d\d)", cel.TimestampType
)
time_zone = _parser(r"[-+]?\d\d?:\d\d|[A-Za-z][\w+-]*(/[\w+-]+){0,2}", cel.StringType)


def timestamp_of_seconds(seconds: int) -> datetime:
    return cel.TimestampType(_EPOCH + timedelta(seconds=int(seconds)))


def seconds_of_timestamp(instant: datetime) -> int:
    return math.floor(instant.timestamp())


def uint_of_double(number: float) -> int:
    if number < 0:
        raise OverflowError
    return cel.UintType(float(number))


def format_double(number: float) -> str:
    """Formats a number as Go's %g does: the fewest digits, with an exponent from a million up."""
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else "+Inf" if number > 0 else "-Inf"
    digits = Decimal(repr(float(number))).normalize()
    if -4 <= digits.adjusted() < 6:
        return f"{digits:f}"
    return f"{digits.scaleb(-digits.adjusted()):f}e{digits.adjusted():+03}"


def format_duration(duration: timedelta) -> str:
    return f"{Decimal(repr(duration.total_seconds())).normalize():f}s"


def format_timestamp(instant: datetime) -> str:
    text = instant.isoformat(timespec="microseconds")
    return text[:26].rstrip("0").rstrip(".") + text[26:].replace("+00:00", "Z")
