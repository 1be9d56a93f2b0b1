"""The values that pass between a script and the functions of `sprig` and `runes`."""

import json

from fleettui.engine.limits import LimitError

_MAX_RESULT_BYTES = 2 * 2**20


class ReturnedError(Exception):
    """A failure that a script gets as nil and a message, where any other ends its run."""


def as_bytes(value: object) -> bytes:
    text = value if isinstance(value, str) else json.dumps(value)
    return text.encode(errors="surrogateescape")


def as_text(value: object) -> str:
    return as_bytes(value).decode(errors="replace")


def require_room(size: int) -> None:
    """Refuses a result of this size before it is built."""
    if size > _MAX_RESULT_BYTES:
        raise LimitError(f"{_MAX_RESULT_BYTES // 2**10:,} KiB")
