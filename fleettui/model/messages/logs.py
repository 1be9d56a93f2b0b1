"""Picks the one line of a crashed container's log that says why it crashed."""

import re
from collections.abc import Sequence

import msgspec

from fleettui.model.objects import text_at

_SYSTEM_ERRORS = (
    "permission denied|operation not permitted|read-only file system|address already in use"
    "|no space left|no such file|too many open files"
)
_ERROR_WORDS = "error|failed|cannot|can't|unable|invalid|refused|denied|not found|no such"
# In order of how surely each says why, with how near the end it must stand: an ordinary error
# further back was survived. Of several lines, the last one counts.
_SIGNS = (
    (re.compile(r"^(panic|fatal error): |\bpanicked at\b|exec format error"), 100),
    (re.compile(r"^Caused by: |^[\w.$]{0,200}(Error|Exception)(: |$)"), 30),
    (re.compile(_SYSTEM_ERRORS, re.IGNORECASE), 3),
    (re.compile(r"(?i:\b(fatal|emerg|critical)\b)|^F\d{4} "), 30),
    (re.compile(rf"(?i:\b({_ERROR_WORDS}|{_SYSTEM_ERRORS})\b)|^E\d{{4}} "), 10),
)
_LEVEL = re.compile(r"^[#*\s\[]*+(?:(?i:fatal error|fatal|error)[\]:]|FATAL|ERROR)?\s*")
_STACK_FRAME = re.compile(r"\s+(at |File \"|\.\.\. \d+ more|/\S+:\d+)")
_TIME = r"\d\d:\d\d:\d\d[\d.,]*+(?:Z|[+-]\d\d:?\d\d)?"
# All up to the time of day, which is where loggers put the process and the date too.
_STAMP = re.compile(rf"^(?:[\w:/\[ =\"-]{{0,30}}?){_TIME}[\]\"]?\s*")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def without_colours(line: str) -> str:
    return _COLOUR_CODE.sub("", line)


def failure_line(lines: Sequence[str]) -> str:
    """The line, without its time and level. Empty if none reads like a failure."""
    said = [_message(line) for line in lines if line.strip() and not _STACK_FRAME.match(line)]
    for sign, reach in _SIGNS:
        for line in reversed(said[-reach:]):
            if sign.search(line):
                return _LEVEL.sub("", _STAMP.sub("", line)) or line
    return ""


def _message(line: str) -> str:
    """A structured line's level, message and error, and any other line as it is."""
    try:
        entry = msgspec.json.decode(line, type=dict[str, object])
    except (msgspec.DecodeError, RecursionError):
        return line.strip()
    parts = (text_at(entry, key) for key in ("level", "severity", "msg", "message", "error", "err"))
    return ": ".join(filter(None, parts)) or line.strip()
