"""The functions of `runes`. A rune is a code point, and positions count from 1."""

import sys
import unicodedata
from collections.abc import Callable
from typing import Any

_REPLACEMENT = "\ufffd"
_SURROGATES = range(0xD800, 0xE000)


def _is_valid(rune: int) -> bool:
    return 0 <= rune <= sys.maxunicode and rune not in _SURROGATES


def _character(rune: int) -> str:
    return chr(rune) if _is_valid(rune) else _REPLACEMENT


def _in_category(*prefixes: str, also: str = "") -> Callable[[int], bool]:
    def test(rune: int) -> bool:
        return _is_valid(rune) and (
            chr(rune) in also or unicodedata.category(chr(rune)).startswith(prefixes)
        )

    return test


def _in_case(change: Callable[[str], str]) -> Callable[[int], int]:
    def changed(rune: int) -> int:
        return ord(new) if _is_valid(rune) and len(new := change(chr(rune))) == 1 else rune

    return changed


def _is_in_range(rune: int, lowest: int, highest: int) -> bool:
    return lowest <= rune <= highest


def _is_utf8(text: bytes) -> bool:
    return text.decode(errors="ignore").encode() == text


def _contains(text: str, rune: int) -> bool:
    return _index(text, rune) is not None


def _index(text: str, rune: int, start: int = 1) -> int | None:
    return (text.find(chr(rune), max(start - 1, 0)) + 1 or None) if _is_valid(rune) else None


def _at(text: bytes, byte: int) -> int | None:
    first = text[byte - 1 :].decode(errors="replace")[:1] if byte > 0 else ""
    return None if first in ("", _REPLACEMENT) else ord(first)


def _count(text: bytes) -> int:
    return len(text.decode(errors="surrogateescape"))


def _range(text: str, start: int = 1, end: int = -1) -> str:
    """The text from `start`, up to but without `end`."""
    return text[max(start - 1, 0) : None if end < 0 else max(end - 1, 0)]


def _reverse(text: str) -> str:
    return text[::-1]


def _slice(text: str) -> list[int]:
    return list(map(ord, text))


def _split(text: str, rune: int) -> list[str]:
    return text.split(chr(rune)) if _is_valid(rune) else [text]


def _string(*runes: int) -> str:
    return "".join(map(_character, runes))


def _width(rune: int) -> int | None:
    return len(chr(rune).encode()) if _is_valid(rune) else None


def _to_bytes(text: bytes) -> list[int]:
    return list(text)


def _from_bytes(numbers: list[object]) -> bytes:
    return bytes(number % 256 for number in numbers if type(number) is int)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "bytetostring": _from_bytes,
    "containsrune": _contains,
    "iscontrol": _in_category("Cc"),
    "isdigit": _in_category("Nd"),
    "isgraphic": _in_category(*"LMNPS", "Zs"),
    "isinrange": _is_in_range,
    "isletter": _in_category("L"),
    "islower": _in_category("Ll"),
    "ismark": _in_category("M"),
    "isnumber": _in_category("N"),
    "isprint": _in_category(*"LMNPS", also=" "),
    "ispunct": _in_category("P"),
    "isspace": _in_category("Z", also="\t\n\v\f\r\x85"),
    "issymbol": _in_category("S"),
    "istitle": _in_category("Lt"),
    "isupper": _in_category("Lu"),
    "isvalidutf8": _is_utf8,
    "reverserunes": _reverse,
    "runeat": _at,
    "runecount": _count,
    "runeindex": _index,
    "runerange": _range,
    "runeslice": _slice,
    "runesplit": _split,
    "runestring": _string,
    "runewidth": _width,
    "stringtobytes": _to_bytes,
    "tolower": _in_case(str.lower),
    "totitle": _in_case(str.title),
    "toupper": _in_case(str.upper),
    "validrune": _is_valid,
}
