"""One demo cluster as its controllers see it: a clock, its objects and its events."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import Any, TypeVar

from fleettui.demo.profiles import tracking_annotations
from fleettui.demo.server import SimulatedCluster
from fleettui.model.objects import Object, name_of
from fleettui.model.times import format_instant

HOUR = 3600
DAY = 24 * HOUR
_NAME_ALPHABET = "bcdfghjklmnpqrstvwxz2456789"
_MAX_EVENTS = 60

Controller = TypeVar("Controller")


class DemoCluster:
    """The state that one cluster's simulated controllers share, and their way to its server."""

    def __init__(self, server: SimulatedCluster, now: int) -> None:
        self.server = server
        self.name = server.name
        self.now = now
        self.random = Random(server.name)
        self.nodes: list[Object] = []
        self._controllers: dict[tuple[type, str], Any] = {}
        self._events: dict[tuple[str, str, str], Object] = {}

    @property
    def timestamp(self) -> str:
        return format_instant(self.now)

    @contextmanager
    def backdated(self, seconds: int) -> Iterator[None]:
        """Sets the cluster's clock back for the length of a `with` block."""
        now = self.now
        self.now -= seconds
        try:
            yield
        finally:
            self.now = now

    def uid(self) -> str:
        return str(uuid.UUID(int=self.random.getrandbits(128), version=4))

    def suffix(self, length: int = 5) -> str:
        return "".join(self.random.choices(_NAME_ALPHABET, k=length))

    def address(self, network: str) -> str:
        return f"{network}.{self.random.randrange(256)}.{self.random.randrange(2, 255)}"

    def new(
        self,
        api_version: str,
        kind: str,
        path: str,
        *,
        labels: dict[str, str] | None = None,
        owner: Object | None = None,
        generation: int | None = 1,
        **content: Any,
    ) -> Object:
        """Returns an object created now and not yet published. `path` is NAME or NAMESPACE/NAME."""
        namespace, _, name = path.rpartition("/")
        metadata = omit_empty(
            name=name,
            namespace=namespace,
            uid=self.uid(),
            generation=generation,
            creationTimestamp=self.timestamp,
            labels=labels,
            annotations=tracking_annotations(kind, path),
            ownerReferences=[_owner_reference(owner)] if owner else None,
        )
        return {"apiVersion": api_version, "kind": kind, "metadata": metadata, **content}

    def put(self, *objects: Object) -> None:
        for obj in objects:
            self.server.put(obj)

    def delete(self, *objects: Object) -> None:
        for obj in objects:
            self.server.delete(obj)

    def set_condition(
        self,
        status: Object,
        name: str,
        value: bool | None,
        reason: str = "",
        message: str = "",
        **extra: Any,
    ) -> Object:
        """Sets a condition in a status, and returns it.

        A value of None is Unknown. The transition time moves only when the condition's status does.
        """
        conditions = status.setdefault("conditions", [])
        condition: Object | None = next((c for c in conditions if c["type"] == name), None)
        if condition is None:
            conditions.append(condition := {})
        word = "Unknown" if value is None else str(value)
        since = (
            condition["lastTransitionTime"] if condition.get("status") == word else self.timestamp
        )
        condition.clear()
        condition.update(type=name, status=word, lastTransitionTime=since, **extra)
        condition.update(omit_empty(reason=reason, message=message))
        return condition

    def event(self, involved: Object, source: str, reason: str, message: str) -> None:
        self._record_event("Normal", involved, source=source, reason=reason, message=message)

    def warn(self, involved: Object, source: str, reason: str, message: str) -> None:
        self._record_event("Warning", involved, source=source, reason=reason, message=message)

    def _record_event(
        self, level: str, involved: Object, source: str, reason: str, message: str
    ) -> None:
        key = involved["metadata"]["uid"], reason, message
        namespace, name = name_of(involved)
        event = self._events.pop(key, None) or self.new(
            "v1",
            "Event",
            f"{namespace or 'default'}/{name}.{self.random.getrandbits(64):016x}",
            generation=None,
            involvedObject=reference_to(involved),
            reason=reason,
            message=message,
            source={"component": source},
            firstTimestamp=self.timestamp,
            count=0,
            type=level,
            eventTime=None,
            reportingComponent=source,
            reportingInstance="",
        )
        event.update(count=event["count"] + 1, lastTimestamp=self.timestamp)
        self._events[key] = event
        self.put(event)
        if len(self._events) > _MAX_EVENTS:
            self.delete(self._events.pop(next(iter(self._events))))

    def register(self, path: str, controller: object) -> None:
        """Lets incidents find a controller by its class and NAMESPACE/NAME."""
        self._controllers[type(controller), path] = controller

    def find(self, kind: type[Controller], path: str) -> Controller:
        found: Controller = self._controllers[kind, path]
        return found

    def every(self, kind: type[Controller]) -> list[Controller]:
        return [
            controller for controller in self._controllers.values() if isinstance(controller, kind)
        ]


def omit_empty(**fields: Any) -> Object:
    """Returns the fields that are not empty or zero, as Go's omitempty leaves them."""
    return {name: value for name, value in fields.items() if value}


def path_of(obj: Object) -> str:
    return "/".join(filter(None, name_of(obj)))


def reference_to(obj: Object) -> Object:
    namespace, name = name_of(obj)
    return omit_empty(
        apiVersion=obj["apiVersion"],
        kind=obj["kind"],
        namespace=namespace,
        name=name,
        uid=obj["metadata"]["uid"],
    )


def _owner_reference(owner: Object) -> Object:
    reference = reference_to(owner)
    reference.pop("namespace", None)
    return reference | {"controller": True, "blockOwnerDeletion": True}
