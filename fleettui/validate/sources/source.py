"""How the checker asks for a schema, and the sources that need no files or network."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from fleettui.model.errors import did_you_mean
from fleettui.model.objects import GroupVersionKind
from fleettui.validate.schemas.builtin import BuiltinSchema
from fleettui.validate.schemas.custom import CustomSchema
from fleettui.validate.schemas.openapi import Api
from fleettui.validate.schemas.schema import Schema


class SourceFailure(Exception):
    """There may be a schema, but it cannot be had. Unlike a missing one, this is never skipped."""


class Source(Protocol):
    """A source is sent to worker processes, so it holds no compiled schema."""

    def find(self, kind: GroupVersionKind, strict: bool, notes: list[str]) -> Schema | None:
        """Adds to `notes` whatever would explain why it finds none."""


@dataclass(frozen=True, slots=True)
class Target:
    """What manifests must satisfy: a cluster or, with no name, the schemas at hand."""

    sources: Sequence[Source]
    cluster: str = ""


@dataclass(frozen=True, eq=False)
class ApiSource:
    api: Api
    name: str = ""
    only: frozenset[str] = field(default_factory=frozenset)  # kinds; empty for all

    def find(self, kind: GroupVersionKind, strict: bool, notes: list[str]) -> Schema | None:
        if self.only and kind.kind not in self.only:
            return None
        served = self.api.find(kind)
        if served is None:
            notes += self._near_misses(kind)
            return None
        if not self.api.is_custom(served):
            return BuiltinSchema(self.api, served, strict)
        return CustomSchema(
            self.api.definitions[served.definition],
            namespaced=served.namespaced,
            has_status=served.has_status,
            strict=strict,
        )

    def _near_misses(self, kind: GroupVersionKind) -> list[str]:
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
