"""The addresses of Services that a pod's env values hold."""

import re
from functools import lru_cache
from typing import NamedTuple

from fleettui.model.objects import mappings_at, text_at, value_at
from fleettui.model.secret_names import is_secret_variable

_LABEL = r"[a-z](?:[-a-z0-9]{0,61}[a-z0-9])?"
_ADDRESS = re.compile(
    rf"(?P<scheme>[a-z][a-z0-9+:]{{0,30}}:///?)?(?:.*@)?"
    rf"(?P<host>(?P<service>{_LABEL})"
    rf"(?:\.(?P<namespace>{_LABEL})(?P<svc>\.svc(?:\.cluster\.local\.?)?)?)?)"
    r"(?::(?P<port>\d{1,5}))?(?:[/?][^@]*)?"
)
_ENDING = re.compile(
    r"(?:^|[_.-])(?:addr|address|addresses|hosts?|hostname|ur[il]s?|endpoints?|servers?|brokers?"
    r"|service|upstream|backend|target|dsn)$",
    re.IGNORECASE,
)
_HOST_ENDING = re.compile(r"[_.-](?:addr|address|host)$", re.IGNORECASE)
# What a program listens on, or tells others, is nothing that it calls.
_NOT_CALLED = re.compile(
    r"listen|bind|advertis|allow|public|external|virtual|origin|redirect|image", re.IGNORECASE
)
# In other schemes, such as s3, what stands in a host's place is none.
_NETWORK_SCHEME = re.compile(
    r"(?:jdbc:)?(?:http|grpc|ws|tcp|udp|dns|amqp|mqtt|nats|kafka|redis|valkey|memcached|mongodb"
    r"|postgres|postgresql|mysql|mariadb|sqlserver|clickhouse|ldap|smtp)s?(?:\+\w+)?:/+"
)
_LONGEST_VALUE = 512


class Address(NamedTuple):
    """A host that can only be a Service. It keeps nothing else of the value, such as a password."""

    variable: str
    host: str
    service: str
    namespace: str  # empty for the pod's own
    port: int  # 0 if none is given

    def __str__(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host

    @property
    def topic(self) -> str:
        """What the variable's name says it is the address of."""
        return _ENDING.sub("", self.variable)


def addresses_in(pod_spec: object, namespace: str) -> tuple[Address, ...]:
    if _resolves_otherwise(pod_spec):
        return ()
    found: list[Address] = []
    for container in mappings_at(pod_spec, "containers"):
        # Of two entries with one name, the last counts.
        values = {text_at(e, "name"): text_at(e, "value") for e in mappings_at(container, "env")}
        for variable, value in values.items():
            if 0 < len(value) <= _LONGEST_VALUE and _names_address(variable):
                found += _parse(variable, value, namespace)
    return tuple(found)


def _resolves_otherwise(spec: object) -> bool:
    policy = text_at(spec, "dnsPolicy")
    return bool(
        policy in ("None", "Default")
        or (value_at(spec, "hostNetwork") and policy != "ClusterFirstWithHostNet")
        or value_at(spec, "hostAliases")
        or value_at(spec, "dnsConfig", "searches")
    )


@lru_cache(maxsize=4096)
def _names_address(variable: str) -> bool:
    return bool(_ENDING.search(variable)) and not _NOT_CALLED.search(variable)


def _parse(variable: str, value: str, own_namespace: str) -> list[Address]:
    if is_secret_variable(variable, value):
        return []
    addresses = []
    # A password may have a comma in it.
    for part in [value] if "@" in value else value.split(","):
        found = _ADDRESS.fullmatch(part.strip())
        if found is None or found["service"] == "localhost":
            continue
        if found["scheme"] and not _NETWORK_SCHEME.fullmatch(found["scheme"]):
            continue
        namespace = found["namespace"] or ""
        if namespace not in ("", own_namespace) and not found["svc"]:
            continue  # such as example.com
        is_host = found["host"] == part and _HOST_ENDING.search(variable)
        if found["scheme"] or found["port"] or found["svc"] or is_host:
            port = int(found["port"] or 0)
            addresses.append(Address(variable, found["host"], found["service"], namespace, port))
    return addresses
