"""The checks for the `format` and `pattern` keywords, as the API server reads them."""

import calendar
import ipaddress
import re
from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

import re2  # type: ignore[import-untyped]

from fleettui.validate.results import Problem, Stage, quoted
from fleettui.validate.schemas import names
from fleettui.validate.schemas.schema import Check

_DATE = re.compile(r"(\d{4})-(0[1-9]|1[0-2])-(\d\d)", re.ASCII)
_TIME = re.compile(r"([01]\d|2[0-3]):[0-5]\d:[0-5]\d(.\d+)?(z|[-+]\d\d:\d\d)", re.ASCII)
_GO_TIME = re.compile(r"([01]?\d|2[0-3]):[0-5]\d:[0-5]\d([.,]\d+)?(Z|[-+]\d\d:\d\d)", re.ASCII)
_BASE64 = re.compile(r"[A-Za-z0-9+/]*+={0,2}")
_GO_DURATION = re.compile(r"[-+]?(0|((\d++\.?+\d*+|\.\d++)([nu\u00b5\u03bcm]?s|m|h))++)", re.ASCII)
# One part like these anywhere in the text is enough for the server.
_WORDY_DURATION = re.compile(
    r"\d\s*+(([nu\u00b5m]?s|m|hr?|d|wk?)(?![a-z])|nano|micro|milli|sec|min|hour|day|week)",
    re.ASCII | re.IGNORECASE,
)
_HEX = "[0-9a-f]"
_MAC = rf"{_HEX}{{2}}([:-]{_HEX}{{2}}){{5}}(([:-]{_HEX}{{2}}){{2}}|([:-]{_HEX}{{2}}){{14}})?"
_DOTTED_MAC = rf"{_HEX}{{4}}(\.{_HEX}{{4}}){{2}}(\.{_HEX}{{4}}|(\.{_HEX}{{4}}){{7}})?"
_HOST_LABEL = r"[^\s.\x00-#%-*,/:;?@\[-\]_{}]{1,63}"


def is_date(text: str) -> bool:
    found = _DATE.fullmatch(text)
    if not found:
        return False
    year, month, day = map(int, found.groups())
    return 1 <= day <= calendar.monthrange(year or 2000, month)[1]


def is_go_time(text: str) -> bool:
    date, _, time = text.partition("T")
    return is_date(date) and bool(_GO_TIME.fullmatch(time))


def _is_date_time(text: str) -> bool:
    date, time, *_ = (*text.lower().split("t"), "")
    return is_date(date) and bool(_TIME.fullmatch(time))


def is_base64(text: str) -> bool:
    text = text.replace("\n", "").replace("\r", "")
    return len(text) % 4 == 0 and bool(_BASE64.fullmatch(text))


def is_duration(text: str) -> bool:
    return bool(_GO_DURATION.fullmatch(text) or _WORDY_DURATION.search(text))


def _parses(parse: Callable[[str], object], needs: str, text: str) -> bool:
    # The server still allows the leading zeros that Go once did.
    try:
        parse(re.sub(r"(?<![0-9a-fA-F])0+(?=\d)", "", text))
    except ValueError:
        return False
    return needs in text and "%" not in text


def _matching(pattern: str) -> Callable[[str], bool]:
    return lambda text: bool(re.fullmatch(pattern, text, re.IGNORECASE | re.DOTALL))


def _uuid(version: str, variant: str) -> Callable[[str], bool]:
    return _matching(
        f"{_HEX}{{8}}-?{_HEX}{{4}}-?{version}{_HEX}{{3}}-?{variant}{_HEX}{{3}}-?{_HEX}{{12}}"
    )


# The server compares names without their dashes, and ignores those that it does not know.
_STRING_FORMATS: dict[str, Callable[[str], bool]] = {
    "byte": lambda text: bool(text) and is_base64(text),
    "cidr": partial(_parses, ipaddress.ip_interface, "/"),
    "date": is_date,
    "datetime": _is_date_time,
    "duration": is_duration,
    "email": _matching(r"[^@]+@.+"),
    "hostname": _matching(rf"(?!-){_HOST_LABEL}(\.{_HOST_LABEL})*"),
    "ipv4": partial(_parses, ipaddress.ip_address, "."),
    "ipv6": partial(_parses, ipaddress.ip_address, ":"),
    "k8slongname": lambda text: names.SUBDOMAIN.allows(text),
    "k8sshortname": lambda text: names.DNS_LABEL.allows(text),
    "mac": _matching(f"{_MAC}|{_DOTTED_MAC}"),
    "uri": _matching(r"\*|(/|[a-z][-+.a-z0-9]*+:).*"),
    "uuid": _uuid(_HEX, _HEX),
    "uuid3": _uuid("3", _HEX),
    "uuid4": _uuid("4", "[89ab]"),
    "uuid5": _uuid("5", "[89ab]"),
}


def format_check(name: str) -> Check | None:
    allows = _STRING_FORMATS.get(name.replace("-", ""))
    return text_check(allows, name) if allows else None


def text_check(
    allows: Callable[[str], object], what: str, stage: Stage = Stage.VALIDATION
) -> Check:
    def check(value: Any) -> Iterator[Problem]:
        if isinstance(value, str) and not allows(value):
            # Bytes are most often a Secret's.
            shown = "the value" if what == "byte" else quoted(value)
            yield Problem(f"{shown} is not valid {what.replace('byte', 'base64')}", stage=stage)

    return check


@cache
def searcher(pattern: str) -> Callable[[str], object] | None:
    """Returns the search function of an RE2 pattern, or None if the pattern is not valid."""
    options = re2.Options()
    options.log_errors = False
    options.never_capture = True
    options.max_mem = 2**28  # by default `\pL{1,1000}` is too large, though not for Go
    try:
        search: Callable[[str], object] = re2.compile(pattern, options).search
    except (re2.error, UnicodeError):
        return None
    return search


def pattern_check(pattern: str) -> Check | None:
    """Returns the check for a `pattern`, or None if the pattern is not RE2."""
    if (search := searcher(pattern)) is None:
        return None

    def check(value: Any) -> Iterator[Problem]:
        if isinstance(value, str) and not search(value):
            yield Problem(f"{quoted(value)} does not match pattern '{pattern}'")

    return check
