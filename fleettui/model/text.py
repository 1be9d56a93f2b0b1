"""Text as it may be shown: without secrets, and unable to act on a terminal."""

import re

from fleettui.model.secrets import redact, redacted_start

# Controls, line separators, lone surrogates, and the marks that reorder text.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
_BREAKS = re.compile(r"[\r\n\t]+")


def printable(text: str) -> str:
    """The text as one redacted line. Call it before the text is cut or wrapped."""
    shown = redact(text)
    # Joined lines may read as a credential where the separate ones did not.
    return shown if shown.isprintable() else redact(escaped(shown))


def escaped(text: str) -> str:
    """The text as one line, with each control character spelled out. Not redacted."""
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], _BREAKS.sub(" ", text))


def shortened(text: str, longest: int) -> str:
    """The redacted text, cut with `...` if it is longer than `longest`."""
    start = redacted_start(text, longest + 1)
    return start if len(start) <= longest else f"{start[:longest]}..."


def counted(count: int, noun: str) -> str:
    """The count with its noun, in the plural where that is due."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
