"""Warnings about claims, from the volume controller and from provisioners."""

import re

_ABSENT_CLASS = re.compile(r'storageclass(?:\.storage\.k8s\.io)? "([^"]{1,253})" not found')
_WRAPPERS = re.compile(
    r'failed to provision volume with StorageClass "[^"]{0,253}": '
    r"|rpc error: code = \w{1,30} desc = ",
    re.IGNORECASE,
)


def parse_absent_class(message: str) -> str:
    """The name of the storage class that a message says is not there, if any."""
    found = _ABSENT_CLASS.search(message)
    return found[1] if found else ""


def provisioning_error(message: str) -> str:
    """A provisioner's error without the layers around it."""
    return _WRAPPERS.sub("", message)
