"""A kubelet's messages about ConfigMaps and Secrets."""

import re
from typing import NamedTuple

_ABSENT_SOURCE = re.compile(r'\b(configmap|secret)s? "([^"]{1,253})" not found', re.IGNORECASE)

_ABSENT_KEY = re.compile(
    r"couldn't find key (\S{1,253}) in (ConfigMap|Secret) (?:\S+/)?(\S{1,253})"
)

_ABSENT_ITEM = re.compile(r"references non-existent (config|secret) key: (\S{1,253})")


class AbsentSource(NamedTuple):
    """A ConfigMap or Secret, or a key in one, that a pod needs and that does not exist."""

    kind: str  # in lower case
    name: str  # empty where the kubelet names only the volume
    key: str = ""

    @property
    def secret(self) -> str:
        return self.name if self.kind == "secret" else ""


def parse_absent_source(message: str) -> AbsentSource | None:
    if found := _ABSENT_SOURCE.search(message):
        return AbsentSource(found[1].lower(), found[2])
    if found := _ABSENT_KEY.search(message):
        return AbsentSource(found[2].lower(), found[3], key=found[1])
    if found := _ABSENT_ITEM.search(message):
        return AbsentSource("secret" if found[1] == "secret" else "configmap", "", key=found[2])
    return None
