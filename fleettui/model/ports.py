"""The ports that Services forward, and those that pods declare."""

from functools import lru_cache
from typing import NamedTuple

from fleettui.model.objects import Object, count_at, mappings_at, text_at, value_at


class ServicePort(NamedTuple):
    """One port of a Service."""

    name: str
    port: int
    target: int | str
    protocol: str


class ContainerPort(NamedTuple):
    """A port that a container declares."""

    name: str
    number: int
    protocol: str

    def __str__(self) -> str:
        return f"{self.number} ({self.name})" if self.name else str(self.number)

    def is_target_of(self, port: ServicePort) -> bool:
        """Whether the port points here, whatever its protocol."""
        return port.target in (self.name, self.number)

    def serves(self, port: ServicePort) -> bool:
        return self.is_target_of(port) and self.protocol == port.protocol


# Most objects have the same few ports, and sharing them saves memory.
_service_port = lru_cache(maxsize=4096)(ServicePort)
_container_port = lru_cache(maxsize=4096)(ContainerPort)


def service_ports(spec: object) -> tuple[ServicePort, ...]:
    return tuple(
        _service_port(
            text_at(each, "name"),
            count_at(each, "port"),
            text_at(each, "targetPort") or count_at(each, "targetPort") or count_at(each, "port"),
            text_at(each, "protocol") or "TCP",
        )
        for each in mappings_at(spec, "ports")
    )


def container_ports(pod_spec: object) -> tuple[ContainerPort, ...]:
    return tuple(
        _container_port(
            text_at(each, "name"),
            count_at(each, "containerPort"),
            text_at(each, "protocol") or "TCP",
        )
        for container in serving_containers(pod_spec)
        for each in mappings_at(container, "ports")
    )


def serving_containers(pod_spec: object) -> list[Object]:
    """A pod's containers, with the sidecars among its init containers."""
    sidecars = (c for c in mappings_at(pod_spec, "initContainers") if c.get("restartPolicy"))
    return [*mappings_at(pod_spec, "containers"), *sidecars]


def probed_ports(pod_spec: object) -> set[int]:
    """The TCP ports that probes connect to. A pod that is ready listens on them."""
    by_name = {port.name: port.number for port in container_ports(pod_spec) if port.name}
    handlers = (
        value_at(container, probe, handler)
        for container in serving_containers(pod_spec)
        for probe in ("readinessProbe", "livenessProbe", "startupProbe")
        for handler in ("httpGet", "tcpSocket", "grpc")
    )
    return {count_at(h, "port") or by_name.get(text_at(h, "port"), 0) for h in handlers} - {0}
