"""A container runtime's messages about images."""

import re
from typing import NamedTuple

from fleettui.model.messages.wording import first_match
from fleettui.model.reasons import Reason

_QUOTED = re.compile(r'"[^" ]{1,1000}"')

# Registries say "not found" for a repository that is only hidden, so refusals come first.
_PULL_FAILURES = (
    (("toomanyrequests", "too many requests"), Reason.IMAGE_RATE_LIMITED),
    (("unauthorized", "denied", "forbidden"), Reason.IMAGE_ACCESS_DENIED),
    (("no match for platform",), Reason.IMAGE_WRONG_PLATFORM),
    (("not found", "manifest unknown"), Reason.IMAGE_NOT_FOUND),
    (("dial tcp",), Reason.REGISTRY_UNREACHABLE),
)


class PullFailure(NamedTuple):
    """Why an image cannot be pulled."""

    reason: Reason


def parse_pull_failure(message: str) -> PullFailure:
    # An image's own name, which is quoted, may hold any word.
    return PullFailure(
        first_match(_QUOTED.sub("", message), _PULL_FAILURES) or Reason.IMAGE_PULL_FAILED
    )
