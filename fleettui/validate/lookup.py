"""The lookup of a kind's schema in every target, with messages for the targets that lack it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fleettui.model.objects import GroupVersionKind
from fleettui.validate.schemas.schema import Schema
from fleettui.validate.sources.source import SchemaSourceError, Target


@dataclass(slots=True)
class SchemaLookup:
    """The schemas found for one kind, and why any target has none."""

    schemas: list[tuple[Schema, tuple[str, ...]]] = field(default_factory=list)  # with clusters
    failure: str = ""
    missing: str = ""
    warnings: tuple[str, ...] = ()


def look_up(kind: GroupVersionKind, targets: Sequence[Target], strict: bool) -> SchemaLookup:
    lookup = SchemaLookup()
    failures: dict[str, list[str]] = {}
    gaps: dict[str, list[str]] = {}
    for target in targets:
        notes: list[str] = []
        try:
            found = (source.find(kind, strict, notes) for source in target.sources)
            schema = next(filter(None, found), None)
        except SchemaSourceError as failure:
            failures.setdefault(str(failure), []).append(target.cluster)
            continue
        if schema:
            lookup.schemas.append((schema, (target.cluster,) if target.cluster else ()))
        elif target.cluster:
            gap = notes[0] if notes else f"has no {kind.api_version} {kind.kind}"
            gaps.setdefault(gap, []).append(target.cluster)
        else:
            lookup.missing = f"could not find schema for {kind.kind}"
            lookup.warnings = tuple(notes)
    lookup.failure = _by_cluster(failures)
    if gaps:
        lookup.missing = f"could not find schema for {kind.kind}: {_by_cluster(gaps)}"
    return lookup


def _by_cluster(texts: dict[str, list[str]]) -> str:
    return "; ".join(
        f"{'clusters' if len(names) > 1 else 'cluster'} {', '.join(names)}: {text}"
        if any(names)
        else text
        for text, names in texts.items()
    )
