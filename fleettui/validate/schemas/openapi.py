"""An API server's OpenAPI v3 documents, cut down to what validation needs."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from fleettui.model.objects import GroupVersionKind, Object

BUNDLE = Path(__file__).with_name("builtin.json")
OBJECT_META = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta"

_KIND = "x-kubernetes-group-version-kind"
_NOT_NEEDED = frozenset(
    {
        "description",
        "example",
        "externalDocs",
        "title",
        _KIND,
        "x-kubernetes-map-type",
        "x-kubernetes-patch-merge-key",
        "x-kubernetes-patch-strategy",
        "x-kubernetes-selectable-fields",
        "x-kubernetes-unions",
    }
)


@dataclass(frozen=True, slots=True)
class ServedKind:
    """A kind that an API server serves, with the name of its OpenAPI definition."""

    kind: GroupVersionKind
    definition: str
    namespaced: bool
    has_status: bool  # as a subresource, so that an object's own status is not stored


@dataclass(frozen=True, slots=True)
class OpenApiSchemas:
    """The kinds that an API server serves, and the definitions that they need.

    A `$ref` in a definition is the bare name of another.
    """

    served: list[ServedKind]
    definitions: dict[str, Object]
    version: str = ""

    @classmethod
    def from_openapi(cls, documents: Iterable[Object], version: str = "") -> "OpenApiSchemas":
        served: list[ServedKind] = []
        schemas: Object = {}
        for document in documents:
            served += _served(document)
            schemas |= document.get("components", {}).get("schemas", {})
        compact = {name: _compact(schema) for name, schema in schemas.items()}
        needed = reachable(compact, [entry.definition for entry in served])
        served.sort(key=lambda entry: entry.kind)
        return cls(served, {name: compact[name] for name in sorted(needed)}, version)

    def find(self, kind: GroupVersionKind) -> ServedKind | None:
        return next((entry for entry in self.served if entry.kind == kind), None)

    def is_custom(self, served: ServedKind) -> bool:
        """Returns whether a kind comes from a CRD.

        A CRD's schema is named after its group, and refers to nothing but metadata.
        """
        group, version, kind = served.kind
        name = ".".join([*reversed(group.split(".")), version, kind])
        return served.definition == name and _references(self.definitions[name]) <= {OBJECT_META}


@cache
def builtin_api() -> OpenApiSchemas:
    return msgspec.json.decode(BUNDLE.read_bytes(), type=OpenApiSchemas)


def reachable(definitions: dict[str, Object], roots: Iterable[str]) -> set[str]:
    found, pending = set(), list(roots)
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            pending += _references(definitions[name])
    return found


def _references(schema: Any) -> set[str]:
    if not isinstance(schema, dict):
        return set()
    if "$ref" in schema:
        return {schema["$ref"]}
    children = (*schema.get("properties", {}).values(), *schema.get("allOf", ()))
    children += (schema.get("items"), schema.get("additionalProperties"))
    return set().union(*map(_references, children))


def _served(document: Object) -> list[ServedKind]:
    """Returns the kinds that have a collection.

    Options, events of a watch and subresources have none.
    """
    names = {
        _kind(entry): name
        for name, schema in document.get("components", {}).get("schemas", {}).items()
        for entry in schema.get(_KIND, ())
    }
    paths = document.get("paths") or {}
    served: dict[GroupVersionKind, ServedKind] = {}
    # A namespaced kind is also listed across namespaces, at a shorter path.
    for path in sorted(paths, key=len):
        operation = paths[path].get("post") or paths[path].get("get") or {}
        if "{name}" not in path and "/watch/" not in path and _KIND in operation:
            kind, has_status = _kind(operation[_KIND]), f"{path}/{{name}}/status" in paths
            if kind in names:
                served[kind] = ServedKind(
                    kind=kind,
                    definition=names[kind],
                    namespaced="{namespace}" in path,
                    has_status=has_status,
                )
    return list(served.values())


def _kind(entry: Object) -> GroupVersionKind:
    return GroupVersionKind(entry.get("group", ""), entry["version"], entry["kind"])


def _compact(schema: Object) -> Object:
    wrapped = schema.get("allOf", ())
    if reference := (wrapped[0] if len(wrapped) == 1 else schema).get("$ref"):
        return {"$ref": reference.rpartition("/")[2]}
    result = {key: value for key, value in schema.items() if key not in _NOT_NEEDED}
    if "properties" in result:
        result["properties"] = {key: _compact(one) for key, one in schema["properties"].items()}
    if wrapped:
        result["allOf"] = [_compact(one) for one in wrapped]
    for key in ("items", "additionalProperties"):
        if isinstance(result.get(key), dict):
            result[key] = _compact(result[key])
    return result
