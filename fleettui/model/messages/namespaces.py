"""The namespace controller's messages about a deletion that it cannot finish."""

import re

_GROUP_VERSION = re.compile(r"(?<=[:,] )([a-z\d][a-z\d.-]{0,252}/v\d[a-z\d]{0,20}): ")


def parse_undiscovered_apis(message: str) -> list[str]:
    """The APIs whose discovery fails, each as `group/version`."""
    return list(dict.fromkeys(_GROUP_VERSION.findall(message)))
