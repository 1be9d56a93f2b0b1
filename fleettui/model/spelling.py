"""Tells a slip of the keyboard from another name."""

import re

_SEPARATORS = re.compile(r"[-_./]")
_NOT_DIGITS = re.compile(r"\D")
_SHORTEST = 5  # shorter names are one letter apart by chance


def squashed(name: str) -> str:
    """A name without case and separators."""
    return _SEPARATORS.sub("", name).lower()


def is_misspelling(one: str, other: str) -> bool:
    """Whether names differ only in case, separators and one letter. Numbers tell siblings apart."""
    one, other = squashed(one), squashed(other)
    if one == other:
        return True
    if abs(len(one) - len(other)) > 1 or min(len(one), len(other)) < _SHORTEST:
        return False
    same = next((i for i, c in enumerate(one) if c != other[i : i + 1]), len(one))
    a, b = one[same:], other[same:]
    swapped = a[:2] == b[1::-1] and a[2:] == b[2:]
    slip = swapped or a[1:] in (b, b[1:]) or a == b[1:]
    return slip and _NOT_DIGITS.sub("", one) == _NOT_DIGITS.sub("", other)
