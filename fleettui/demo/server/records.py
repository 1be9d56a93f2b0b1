"""The form in which the simulated server stores an object."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct, json, structs

from fleettui.model.objects import GroupVersionKind, Object, labels_of, name_of, text_at

NAME_FIELDS = ("metadata.name", "metadata.namespace")
EXTRA_FIELDS = {
    "Event": (
        "involvedObject.kind",
        "involvedObject.name",
        "involvedObject.namespace",
        "involvedObject.uid",
        "reason",
        "type",
    ),
    "Pod": ("spec.nodeName", "status.phase"),
    "Secret": ("type",),
}


class StoredObject(Struct, frozen=True, gc=False):
    """An object encoded once as JSON, beside the few fields that selectors read."""

    namespace: str
    name: str
    labels: Mapping[str, str]
    fields: Mapping[str, str]
    # Without kind and apiVersion, which built-in lists omit and which vary with a CRD's version.
    body: bytes

    @classmethod
    def of(cls, kind: str, content: Object) -> Self:
        paths = NAME_FIELDS + EXTRA_FIELDS.get(kind, ())
        fields = {path: text_at(content, *path.split(".")) for path in paths}
        return cls(*name_of(content), labels_of(content), fields, json.encode(content))

    def content(self) -> Object:
        content: Object = json.decode(self.body)
        return content

    def with_type_meta(self, type_meta: bytes) -> bytes:
        """Returns the whole object as JSON, given the result of `type_meta_prefix`."""
        return type_meta + self.body[1:]

    def at_version(self, version: int) -> Self:
        content = self.content()
        content["metadata"]["resourceVersion"] = str(version)
        return structs.replace(self, body=json.encode(content))


def type_meta_prefix(kind: GroupVersionKind) -> bytes:
    """Returns the start of a JSON object, up to the comma after `kind` and `apiVersion`."""
    return json.encode({"kind": kind.kind, "apiVersion": kind.api_version})[:-1] + b","
