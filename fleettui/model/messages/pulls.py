"""Messages about images, from containerd, CRI-O and the kubelet."""

import re
from typing import NamedTuple

from fleettui.model.reasons import Reason

# The name of an image may hold any word, be it quoted, bare or in a URL.
_NAMES = re.compile(r'"[^" ]{1,1000}"|(?<!\S)(?!i/o )[^\s/]{0,300}/\S*')
# CRI-O lists what each mirror said before the answer of the registry itself.
_MIRRORS = re.compile(r"\(Mirrors also failed: .*\]\)", re.DOTALL)
_LOST_SECRETS = re.compile(r"Unable to retrieve some image pull secrets \(([^)]{1,500})\)")

# The first match decides. A failure on the way to a token is wrapped in "failed to authorize",
# and registries say "not found" for what is only hidden or is built for another platform.
_WORDINGS = (
    (r"no space left on device|disk quota exceeded", Reason.IMAGE_DISK_FULL),
    (r"too ?many ?requests|pull rate limit", Reason.IMAGE_RATE_LIMITED),
    (
        r"no match for platform|no image found in (?:manifest list|image index)"
        r"|no matching manifest for",
        Reason.IMAGE_WRONG_PLATFORM,
    ),
    (
        r"(?<=x509: )[^:;]+|server gave http response to https client|\btls: [^:;]+$",
        Reason.REGISTRY_TLS_FAILED,
    ),
    (
        r"no such host|server misbehaving|temporary failure in name resolution",
        Reason.REGISTRY_DNS_FAILED,
    ),
    (r"(?<=dial tcp: )lookup\b", Reason.REGISTRY_DNS_FAILED),
    (
        r"connection (?:refused|reset|timed out)|no route to host|network is unreachable"
        r"|i/o timeout|tls handshake timeout|timeout exceeded while awaiting headers"
        r"|\b50[0234] (?:internal server error|bad gateway|service unavailable|gateway time-?out)",
        Reason.REGISTRY_UNREACHABLE,
    ),
    (r"dial tcp", Reason.REGISTRY_UNREACHABLE),
    (
        r"unauthorized|forbidden|(?<!permission )denied|authentication required"
        r"|authorization failed|no basic auth credentials",
        Reason.IMAGE_ACCESS_DENIED,
    ),
    (r"not found|manifest unknown|name unknown", Reason.IMAGE_NOT_FOUND),
)
_PULL_FAILURES = tuple((re.compile(words, re.IGNORECASE), reason) for words, reason in _WORDINGS)
_NO_DETAIL = ("dial tcp", "lookup")


class PullFailure(NamedTuple):
    """Why an image cannot be pulled."""

    reason: Reason
    detail: str = ""  # the words that show it


def parse_pull_failure(message: str) -> PullFailure:
    words = _NAMES.sub("", _MIRRORS.sub("", message))
    for pattern, reason in _PULL_FAILURES:
        if found := pattern.search(words):
            return PullFailure(reason, "" if found[0] in _NO_DETAIL else found[0].strip())
    return PullFailure(Reason.IMAGE_PULL_FAILED)


def parse_lost_pull_secrets(message: str) -> str:
    """The names of the pull secrets that the kubelet could not get, as it lists them."""
    found = _LOST_SECRETS.search(message)
    return found[1] if found else ""
