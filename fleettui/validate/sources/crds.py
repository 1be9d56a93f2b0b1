"""The sources of schemas from CustomResourceDefinitions in files."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from fleettui import documents
from fleettui.documents.documents import DocumentText
from fleettui.documents.objects import read_objects
from fleettui.model.errors import InputError
from fleettui.model.objects import (
    GroupKind,
    GroupVersionKind,
    Object,
    mappings_at,
    text_at,
    value_at,
)
from fleettui.validate.inputs import Input, readable_resources
from fleettui.validate.schemas.custom import CustomSchema
from fleettui.validate.schemas.schema import Schema, UnusableSchemaError
from fleettui.validate.sources.source import SchemaSourceError

CRD = GroupKind("apiextensions.k8s.io", "CustomResourceDefinition")

_OWN_FOLDER = Path(documents.__file__).with_name("crds")
_OWN_GROUP = "fleettui.io"
_VALIDATION = GroupVersionKind(_OWN_GROUP, "v1alpha1", "GlobalHealthValidation")


class CrdSource:
    """A source of schemas from a set of CustomResourceDefinitions.

    Of two definitions of one kind the later stands, as it would once both were applied.
    """

    def __init__(self, objects: Iterable[tuple[str, Object]]) -> None:
        self._specs: dict[GroupKind, tuple[str, Any]] = {}
        for file, obj in objects:
            if GroupVersionKind.of(obj).group_kind == CRD:
                spec = obj.get("spec")
                key = GroupKind(text_at(spec, "group"), text_at(spec, "names", "kind"))
                self._specs[key] = file, spec

    @classmethod
    def among(cls, inputs: Iterable[Input]) -> "CrdSource":
        return cls(
            (piece.source, obj)
            for piece in inputs
            if isinstance(piece, DocumentText) and CRD.kind in piece.text
            for obj in readable_resources(piece)
        )

    @classmethod
    def read(cls, path: Path) -> "CrdSource":
        crds = cls((document.source, document.value) for document in read_objects([path]))
        if not crds._specs:
            raise InputError(f"--crd {path} holds no CustomResourceDefinition")
        return crds

    def __contains__(self, kind: GroupVersionKind) -> bool:
        return kind.group_kind in self._specs

    def find(self, kind: GroupVersionKind, strict: bool, notes: list[str]) -> Schema | None:
        if kind not in self:
            return None
        file, spec = self._specs[kind.group_kind]
        served = {
            text_at(entry, "name"): entry
            for entry in mappings_at(spec, "versions") or [{"name": spec.get("version")}]
            if entry.get("served", "name" in entry and "schema" not in entry) is True
        }
        if kind.version not in served:
            raise SchemaSourceError(
                f"could not find schema for {kind.kind}: its CRD in {file} does not serve "
                f"{kind.version} (served: {', '.join(served) or 'none'})"
            )
        # v1beta1 kept these beside the versions.
        entry = {"schema": spec.get("validation")} | spec | served[kind.version]
        schema = value_at(entry, "schema", "openAPIV3Schema")
        try:
            if not isinstance(schema, dict):
                raise UnusableSchemaError("it has no openAPIV3Schema")
            return CustomSchema(
                schema,
                namespaced=spec.get("scope") != "Cluster",
                has_status=value_at(entry, "subresources", "status") is not None,
                strict=strict,
            )
        except UnusableSchemaError as error:
            raise SchemaSourceError(
                f"cannot use the CRD of {kind.kind} in {file}: {error}"
            ) from None


class OwnCrdSource:
    """The source of schemas for fleettui's two kinds, which is read only if one turns up."""

    def __init__(self, validation_aliases: Sequence[str]) -> None:
        self._validation_aliases = validation_aliases

    def find(self, kind: GroupVersionKind, strict: bool, notes: list[str]) -> Schema | None:
        if kind.kind == _VALIDATION.kind and kind.api_version in self._validation_aliases:
            kind = _VALIDATION
        return (
            CrdSource.read(_OWN_FOLDER).find(kind, strict, notes)
            if kind.group == _OWN_GROUP
            else None
        )
