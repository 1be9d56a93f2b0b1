"""sprig's regular expressions, which are RE2 as in Go."""

import re
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

import re2  # type: ignore[import-untyped]

from fleettui.engine.limits import MAX_SECONDS, LimitError
from fleettui.engine.lua.go_functions.values import ReturnedError, require_room

_MAX_PATTERN_BYTES = 1000
_MAX_PATTERN_MEMORY = 2**20
_MAX_SEARCH_STEPS = 10_000_000  # RE2 at worst runs every instruction for every byte
_REFERENCE = re.compile(rb"\$(?:\$|(\w+)|\{(\w+)\})")


@lru_cache(maxsize=64)
def _compile(pattern: bytes) -> Any:
    if len(pattern) > _MAX_PATTERN_BYTES:
        raise LimitError(f"{_MAX_PATTERN_BYTES:,} bytes in a pattern")
    options = re2.Options()
    options.log_errors = False  # RE2 would write to the terminal
    options.max_mem = _MAX_PATTERN_MEMORY
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        raise ReturnedError(f"error parsing regexp: {error}") from None


def _matches(pattern: bytes, text: bytes) -> Iterator[Any]:
    """The matches that Go finds: an empty one counts neither after a match nor in a character."""
    compiled, last_end = _compile(pattern), -1
    if compiled.programsize * len(text) > _MAX_SEARCH_STEPS:
        raise LimitError(f"{_MAX_SEARCH_STEPS:,} steps in one search")
    deadline = time.thread_time() + MAX_SECONDS
    for match in compiled.finditer(text):
        if time.thread_time() > deadline:
            raise LimitError(f"{MAX_SECONDS} s")
        start, end = match.span()
        if start < end or not (start == last_end or b"\x80" <= text[end : end + 1] <= b"\xbf"):
            yield match
        last_end = end


def _match(pattern: bytes, text: bytes) -> bool:
    return any(True for _ in _matches(pattern, text))


def _find(pattern: bytes, text: bytes) -> bytes:
    return next((match[0] for match in _matches(pattern, text)), b"")


def _find_all(pattern: bytes, text: bytes, most: int) -> list[bytes]:
    return [match[0] for match in islice(_matches(pattern, text), None if most < 0 else most)]


def _split(pattern: bytes, text: bytes, most: int) -> list[bytes]:
    pieces: list[bytes] = []
    start = position = 0
    for match in _matches(pattern, text):
        if len(pieces) == most - 1:
            break
        start = match.start()
        pieces += [text[position:start]] if match.end() else []
        position = match.end()
    has_rest = start < len(text) or (pattern and not text)
    return [] if most == 0 else [*pieces, text[position:]] if has_rest else pieces


def _replaced(pattern: bytes, text: bytes, replacement: Callable[[Any], bytes]) -> bytes:
    result, position = bytearray(), 0
    for match in _matches(pattern, text):
        result += text[position : match.start()] + replacement(match)
        require_room(len(result))
        position = match.end()
    return bytes(result) + text[position:]


def _replace_all(pattern: bytes, text: bytes, template: bytes) -> bytes:
    def expanded(match: Any) -> bytes:
        def group(reference: re.Match[bytes]) -> bytes:
            if (name := reference[1] or reference[2]) is None:
                return b"$"
            try:
                return match[int(name) if name.isdigit() else name] or b""
            except IndexError:
                return b""

        require_room(template.count(b"$") * len(match[0]))
        return _REFERENCE.sub(group, template)

    return _replaced(pattern, text, expanded)


def _replace_all_literal(pattern: bytes, text: bytes, replacement: bytes) -> bytes:
    return _replaced(pattern, text, lambda _: replacement)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "regexFind": _find,
    "regexFindAll": _find_all,
    "regexMatch": _match,
    "regexReplaceAll": _replace_all,
    "regexReplaceAllLiteral": _replace_all_literal,
    "regexSplit": _split,
}
