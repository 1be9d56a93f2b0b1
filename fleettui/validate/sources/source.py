"""The interface of schema sources, and the source that needs no files or network."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from fleettui.model.errors import did_you_mean
from fleettui.model.objects import GroupVersionKind
from fleettui.validate.schemas.builtin import BuiltinSchema
from fleettui.validate.schemas.custom import CustomSchema
from fleettui.validate.schemas.openapi import OpenApiSchemas
from fleettui.validate.schemas.schema import Schema


class SchemaSourceError(Exception):
    """The error for a schema that may exist but cannot be had.

    Unlike a missing schema, this is never skipped.
    """


class Source(Protocol):
    """A place where the schema of a kind can be looked up.

    A source is sent to worker processes, so it holds no compiled schema.
    """

    def find(self, kind: GroupVersionKind, strict: bool, notes: list[str]) -> Schema | None:
        """Returns a kind's schema, or None. Adds to `notes` whatever would explain a None."""


@dataclass(frozen=True, slots=True)
class Target:
    """The sources that manifests must satisfy: a cluster's or, with no name, the local ones."""

    sources: Sequence[Source]
    cluster: str = ""


@dataclass(frozen=True, eq=False)
class OpenApiSource:
    """A source of schemas from OpenAPI documents that have already been read."""

    api: OpenApiSchemas
    name: str = ""
    only: frozenset[str] = field(default_factory=frozenset)  # kinds; empty for all

    def find(self, kind: GroupVersionKind, strict: bool, notes: list[str]) -> Schema | None:
        if self.only and kind.kind not in self.only:
            return None
        served = self.api.find(kind)
        if served is None:
            notes += self._suggestions(kind)
            return None
        if not self.api.is_custom(served):
            return BuiltinSchema(self.api, served, strict)
        return CustomSchema(
            self.api.definitions[served.definition],
            namespaced=served.namespaced,
            has_status=served.has_status,
            strict=strict,
        )

    def _suggestions(self, kind: GroupVersionKind) -> list[str]:
        known = [served.kind for served in self.api.served]
        # Kinds have moved out of groups such as `extensions`, but never out of a custom one.
        versions = [
            other.api_version
            for other in known
            if other.kind == kind.kind and (other.group == kind.group or "." not in kind.group)
        ]
        if versions:
            return [f"{self.name} has {kind.kind} only as {', '.join(versions)}".lstrip()]
        hint = did_you_mean(kind.kind, [one.kind for one in known if one.group == kind.group])
        return [f"{self.name} has no kind {kind.kind}{hint}".lstrip()] if hint else []
