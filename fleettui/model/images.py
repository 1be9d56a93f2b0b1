"""The parts of a reference to a container image."""

import re

_DEFAULT_REGISTRY = "docker.io"
_DIGEST = re.compile(r"@sha256:([0-9a-f]{7})[0-9a-f]*")


def registry_of(image: str) -> str:
    """The host, with its port, from which an image is pulled."""
    first, slash, _ = image.partition("/")
    is_host = slash and ("." in first or ":" in first or first == "localhost")
    # A reference cannot hold a login, but one that is written there must not become a name.
    host = first.rpartition("@")[2].lower()
    return host if is_host and host != "index.docker.io" else _DEFAULT_REGISTRY


def short_name(image: str) -> str:
    """The last part of an image's name, with its tag or the start of its digest."""
    return _DIGEST.sub(r"@\1", image.rpartition("/")[2])
