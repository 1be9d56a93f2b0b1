"""The rules by which Kubernetes reads unquoted YAML values, which are neither YAML 1.1 nor 1.2."""

import math
import re

Scalar = str | int | float | bool | None

KEYWORDS: dict[str, bool | None] = {"": None, "~": None} | {
    spelling: value
    for value, words in ((True, "y yes true on"), (False, "n no false off"), (None, "null"))
    for word in words.split()
    for spelling in (word, word.title(), word.upper())
}
# Text that starts otherwise, and is none of the words, is just text.
SPECIAL_STARTS = frozenset("0123456789+-.<")
_INTEGER = re.compile(r"[-+]?(?:0[xX][0-9a-fA-F]+|0[bB][01]+|0[oO][0-7]+|(0[0-7]+)|0|[1-9][0-9]*)")
_FLOAT = re.compile(r"[-+]?(?:\.[0-9]++|[0-9]++(?:\.[0-9]*+)?)(?:[eE][-+]?[0-9]++)?")
_NOT_FINITE = re.compile(r"[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)")


def resolve(text: str) -> Scalar:
    """Returns the value of unquoted text. Raises ValueError for one that JSON cannot hold."""
    if text in KEYWORDS:
        return KEYWORDS[text]
    if text[0] not in SPECIAL_STARTS:
        return text
    if _NOT_FINITE.fullmatch(text):
        raise ValueError(f"{text} is not a number that JSON can hold: put it in quotes")
    digits = text.replace("_", "")
    if len(digits) < 70 and (integer := _INTEGER.fullmatch(digits)):
        number = int(digits, 8 if integer[1] else 0)
        return number if -(2**63) <= number < 2**63 else float(number)
    if _FLOAT.fullmatch(digits) and math.isfinite(real := float(digits)):
        return int(real) if real.is_integer() and abs(real) < 2**63 else real
    return text


def as_key(value: Scalar) -> str:
    """Returns a value as a JSON key, so `on:` becomes "true" and `0644:` becomes "420"."""
    if value is None:
        raise ValueError("a key is empty or null")
    return str(value).lower() if isinstance(value, bool) else str(value)
