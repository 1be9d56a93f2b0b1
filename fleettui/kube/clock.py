"""Parsers for the Date and Retry-After response headers."""

import time
from email.utils import parsedate_to_datetime

_NOTICEABLE_SKEW = 10.0


def clock_skew(date: str | None, before: float) -> float:
    """Returns the server's clock less ours, in seconds, or 0 if that is too small to matter.

    The estimate from `before` is kept while the change is only jitter.
    """
    if (theirs := _http_time(date)) is None:
        return before
    skew = theirs - time.time()
    if abs(skew) < _NOTICEABLE_SKEW:
        return 0.0
    return float(round(skew)) if abs(skew - before) >= _NOTICEABLE_SKEW / 2 else before


def retry_after(header: str, skew: float) -> float | None:
    """Returns the seconds to wait, from a header that holds either seconds or a date."""
    if header.isascii() and header.isdigit():
        return float(header)
    instant = _http_time(header)
    return instant and instant - time.time() - skew


def _http_time(text: str | None) -> float | None:
    try:
        return parsedate_to_datetime(text or "").timestamp()
    except (ValueError, OverflowError):
        return None
