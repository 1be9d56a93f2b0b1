"""An object as it is stored: encoded once, beside the few fields that selectors read."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct, json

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


class Record(Struct, frozen=True, gc=False):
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

    def typed(self, head: bytes) -> bytes:
        """The whole object, given the result of `head_of`."""
        return head + self.body[1:]

    def at_version(self, version: int) -> Self:
        content = self.content()
        content["metadata"]["resourceVersion"] = str(version)
        return type(self)(self.namespace, self.name, self.labels, self.fields, json.encode(content))


def head_of(kind: GroupVersionKind) -> bytes:
    return json.encode({"kind": kind.kind, "apiVersion": kind.api_version})[:-1] + b","
