"""Nodes and Machines as health checks see them. A heartbeat changes none of these fields."""

from collections.abc import Mapping
from sys import intern

from msgspec import Struct

from fleettui.model.nodes.conditions import Conditions, holding, read_conditions
from fleettui.model.objects import Object, labels_of, name_of, text_at, value_at
from fleettui.model.times import parse_instant

# Longer ones are documents, such as the last applied manifest, which no check reads.
_LONGEST_ANNOTATION = 256
PRESSURES = ("MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable")
_CONTROL_PLANE = ("node-role.kubernetes.io/control-plane", "node-role.kubernetes.io/master")


class HealthCheckTarget(Struct, frozen=True):
    """The fields of a Node or a Machine that decide whether a check finds it healthy."""

    namespace: str
    name: str
    labels: Mapping[str, str]
    annotations: Mapping[str, str]
    conditions: Conditions
    created: float | None
    deleting: bool
    provider_id: str
    cordoned: bool  # of a Node
    node_name: str  # of a Machine
    failure: str  # of a Machine, in v1beta1

    @classmethod
    def of(cls, obj: Object) -> "HealthCheckTarget":
        metadata, spec, status = obj.get("metadata"), obj.get("spec"), obj.get("status")
        annotations = value_at(metadata, "annotations")
        return cls(
            *name_of(obj),
            labels={intern(key): intern(value) for key, value in labels_of(obj).items()},
            annotations={
                intern(key): str(value)
                for key, value in (annotations.items() if isinstance(annotations, dict) else ())
                if len(str(value)) <= _LONGEST_ANNOTATION
            },
            conditions=read_conditions(obj),
            created=parse_instant(value_at(metadata, "creationTimestamp")),
            deleting=bool(value_at(metadata, "deletionTimestamp")),
            provider_id=text_at(spec, "providerID"),
            cordoned=value_at(spec, "unschedulable") is True,
            node_name=text_at(status, "nodeRef", "name"),
            failure=text_at(status, "failureMessage") or text_at(status, "failureReason"),
        )

    @property
    def control_plane(self) -> bool:
        return any(label in self.labels for label in _CONTROL_PLANE)

    @property
    def pressures(self) -> tuple[str, ...]:
        return tuple(name for name in PRESSURES if holding(self.conditions, name))
