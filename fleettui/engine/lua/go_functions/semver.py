"""sprig's `semverCompare`. Its constraints are those of Helm, which no Python library follows."""

import re
from itertools import takewhile
from typing import NamedTuple

from fleettui.engine.lua.go_functions.values import ReturnedError

_MAX_LENGTH = 512
_TAG = r"[0-9A-Za-z-]++(?:\.[0-9A-Za-z-]++)*+"
_SUFFIX = rf"(?:-(?P<tag>{_TAG}))?(?:\+{_TAG})?"
_VERSION = re.compile(rf"v?(?P<numbers>[0-9]+(?:\.[0-9]+){{0,2}}){_SUFFIX}")
_TERM = re.compile(
    r"(?P<operator>!=|[<>]=?|=[<>]?|~>?|\^|)\s*+"
    rf"v?(?P<numbers>(?:[0-9]++|[xX*])(?:\.(?:[0-9]++|[xX*])){{0,2}}){_SUFFIX}(?:\s*+,\s*+|\s++|$)"
)
_RANGE = re.compile(r"([^\s,]++)\s++-\s++(\S+)")


class _Version(NamedTuple):
    """A version that sorts by precedence, in which a release follows its pre-releases."""

    numbers: tuple[int, ...]
    is_release: bool
    tag: list[tuple[bool, int, str]]


def satisfies(constraint: str, version: str) -> bool:
    if max(len(constraint), len(version)) > _MAX_LENGTH:
        raise ReturnedError(f"longer than {_MAX_LENGTH} characters")
    choices = [_terms(choice) for choice in constraint.split("||")]
    if (found := _VERSION.fullmatch(version)) is None:
        raise ReturnedError("Invalid Semantic Version")
    return any(all(_holds(term, _version(found)) for term in terms) for terms in choices)


def _terms(choice: str) -> list[re.Match[str]]:
    text = _RANGE.sub(r">=\1 <=\2", choice).strip()
    terms = list(_TERM.finditer(text))
    if not terms or "".join(term[0] for term in terms) != text:
        raise ReturnedError(f"improper constraint: {choice}")
    return terms


def _given_numbers(found: re.Match[str]) -> tuple[int, ...]:
    """The numbers before the first wildcard."""
    return tuple(map(int, takewhile(str.isdigit, found["numbers"].split("."))))


def _version(found: re.Match[str]) -> _Version:
    parts = found["tag"].split(".") if found["tag"] else []
    tag = [(False, int(part), "") if part.isdigit() else (True, 0, part) for part in parts]
    return _Version((*_given_numbers(found), 0, 0, 0)[:3], not tag, tag)


def _holds(term: re.Match[str], version: _Version) -> bool:
    operator, given, bound = term["operator"], _given_numbers(term), _version(term)
    exact, start = len(given) == len(bound.numbers), version.numbers[: len(given)]
    if operator == "!=" and exact:
        return version != bound
    if bound.is_release and not version.is_release:
        return False
    match operator:
        case "!=":
            return start != given
        case ">":
            return start > given if given and not exact else version > bound
        case "<":
            return version < bound
        case ">=" | "=>":
            return version >= bound
        case "<=" | "=<":
            return version <= bound if exact else start <= given
        case "^":
            fixed = given[: next((place for place, number in enumerate(given, 1) if number), 3)]
        case "~" | "~>":
            fixed = () if given == (0, 0, 0) else given[:2]
        case _ if exact:
            return version == bound
        case _:
            fixed = given
    return version >= bound and version.numbers[: len(fixed)] == fixed
