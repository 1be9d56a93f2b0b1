"""sprig's functions for text, numbers and encodings. As in Go, positions count bytes."""

import base64
import hashlib
import json
import math
import posixpath
import re
from collections.abc import Callable
from typing import Any

from fleettui.engine.lua.go_functions.values import as_bytes, as_text, require_room

_ELLIPSIS = b"..."


def _abbrev(width: int, text: bytes) -> bytes:
    fits = width <= len(_ELLIPSIS) or len(text) <= width
    return text if fits else text[: width - len(_ELLIPSIS)] + _ELLIPSIS


def _trunc(length: int, text: bytes) -> bytes:
    return text[length:] if length < 0 else text[:length]


def _substr(start: int, end: int, text: bytes) -> bytes:
    return text[max(start, 0) : max(end, 0)]


def _nospace(text: str) -> str:
    return "".join(text.split())


def _indent(width: int, text: bytes) -> bytes:
    if width < 0:
        raise ValueError("the width is negative")
    require_room(width * (text.count(b"\n") + 1))
    return b"\n".join(b" " * width + line for line in text.split(b"\n"))


def _nindent(width: int, text: bytes) -> bytes:
    return b"\n" + _indent(width, text)


def _cat(*values: object) -> bytes:
    return b" ".join(as_bytes(value) for value in values if value is not None)


def _quote(values: list[object]) -> str:
    return " ".join(json.dumps(as_text(value), ensure_ascii=False) for value in values)


def _squote(values: list[object]) -> bytes:
    return b" ".join(b"'%s'" % as_bytes(value) for value in values)


def _plural(one: bytes, many: bytes, count: int) -> bytes:
    return one if count == 1 else many


def _sort_alpha(values: object) -> list[bytes]:
    return sorted(map(as_bytes, values if isinstance(values, list) else [values]))


def _round(value: object, places: int, threshold: float = 0.5) -> float:
    try:
        number = float(as_text(value))
    except ValueError:
        number = 0
    scale = 10.0**places
    if not scale:
        return math.nan
    up = math.modf(number * scale)[0] >= threshold
    return (math.ceil if up else math.floor)(number * scale) / scale


def _duration(value: object) -> str:
    """Seconds as Go prints a duration, such as 1h0m5s."""
    is_whole = isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,18}", value)
    total = int(as_text(value)) if is_whole else int(value) if isinstance(value, int | float) else 0
    minutes, seconds = divmod(abs(total), 60)
    hours = f"{minutes // 60}h" if minutes >= 60 else ""
    return f"{'-' * (total < 0)}{hours}{f'{minutes % 60}m' if minutes else ''}{seconds}s"


def _b64enc(text: bytes) -> bytes:
    return base64.b64encode(text)


def _b64dec(text: bytes) -> bytes:
    return base64.b64decode(text.translate(None, b"\r\n"), validate=True)


def _checksum(algorithm: str) -> Callable[[bytes], str]:
    def digest(text: bytes) -> str:
        return hashlib.new(algorithm, text).hexdigest()

    return digest


def _clean(path: str) -> str:
    return posixpath.normpath(path).replace("//", "/")


def _base(path: str) -> str:
    return posixpath.basename(path.rstrip("/")) or ("/" if path else ".")


def _dir(path: str) -> str:
    return _clean(posixpath.dirname(path))


def _ext(path: str) -> str:
    _, dot, ending = posixpath.basename(path).rpartition(".")
    return dot + ending if dot else ""


def _is_abs(path: str) -> bool:
    return path.startswith("/")


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abbrev": _abbrev,
    "b64dec": _b64dec,
    "b64enc": _b64enc,
    "base": _base,
    "cat": _cat,
    "clean": _clean,
    "dir": _dir,
    "duration": _duration,
    "ext": _ext,
    "indent": _indent,
    "isAbs": _is_abs,
    "nindent": _nindent,
    "nospace": _nospace,
    "plural": _plural,
    "quote": _quote,
    "round": _round,
    "sha1sum": _checksum("sha1"),
    "sha256sum": _checksum("sha256"),
    "sha512sum": _checksum("sha512"),
    "sortAlpha": _sort_alpha,
    "squote": _squote,
    "substr": _substr,
    "trunc": _trunc,
}
