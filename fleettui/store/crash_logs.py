"""The lines that say why containers crashed."""

from typing import NamedTuple

MOST_CRASH_LOGS = 200  # for each cluster


class CrashLog(NamedTuple):
    """What one failed run of a container wrote."""

    run: tuple[str, float | None]  # the pod's uid, and when the run ended
    line: str  # redacted; empty if none says why, or the log cannot be read
    names_the_cause: bool  # if not, the pod's status has said it already
