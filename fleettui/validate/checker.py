"""The checker, which turns the text of a document into one result for each resource in it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from fleettui.documents.documents import Document, DocumentText, ParseError
from fleettui.model.objects import GroupVersionKind, Object, name_of, text_at
from fleettui.validate.inputs import Input, is_listed, resources_in
from fleettui.validate.lookup import SchemaLookup, look_up
from fleettui.validate.options import Options
from fleettui.validate.results import MAX_PROBLEMS, Path, Problem, Result, Stage, Status
from fleettui.validate.sources.source import Target

MAX_VALUES = 250_000  # in one resource; about what fits in etcd's 1.5 MiB

LineOf = Callable[[Path], int]


class Checker:
    """A checker of resources against the schemas of every target, which it looks up once a kind."""

    def __init__(self, options: Options, targets: Sequence[Target]) -> None:
        self._options = options
        self._unchecked = options.skip | options.reject
        self._look_up = cache(partial(look_up, targets=targets, strict=options.strict))

    def check_all(self, inputs: Iterable[Input]) -> list[Result]:
        results: list[Result] = []
        for one in inputs:
            results += [one] if isinstance(one, Result) else self._check_piece(one)
        return results

    def _check_piece(self, piece: DocumentText) -> list[Result]:
        try:
            documents = piece.parse(unique_keys=self._options.strict)
        except ParseError as error:
            message = f"error unmarshalling resource: line {error.line}: {error.problem}"
            return [Result(piece.source, Status.ERROR, message)]
        with_lines: list[Document] = []

        def line_of(index: int, start: Path, path: Path) -> int:
            # Lines cost time and memory, so the text is parsed again if a message needs one.
            if not with_lines:
                with_lines.extend(piece.parse(with_lines=True))
            return with_lines[index].line_of(*start, *path)

        return [
            self._check_resource(value, piece, partial(line_of, index, start))
            for index, document in enumerate(documents)
            for start, value in resources_in(document, self._unchecked)
        ] or [Result(piece.source, Status.EMPTY)]

    def _check_resource(self, obj: Any, piece: DocumentText, line_of: LineOf) -> Result:
        file = piece.source
        if not isinstance(obj, dict):
            message = f"error unmarshalling resource: line {line_of(())}: not a mapping"
            return Result(file, Status.ERROR, message)
        version, kind = text_at(obj, "apiVersion"), text_at(obj, "kind")
        namespace, name = name_of(obj)
        if not name and (prefix := text_at(obj, "metadata", "generateName")):
            name = f"{prefix}{{{{ generateName }}}}"
        result = Result(
            file, Status.ERROR, api_version=version, kind=kind, namespace=namespace, name=name
        )
        if not (kind and version):
            key = "apiVersion" if kind else "kind"
            fault = f"'{key}' is not a string" if obj.get(key) else f"missing '{key}' key"
            result.message = f"error while parsing: {fault} (line {line_of((key,))})"
        elif is_listed(version, kind, self._options.skip):
            result.status = Status.SKIPPED
        elif is_listed(version, kind, self._options.reject):
            result.message = f"prohibited resource kind {kind}"
        elif kind.lower() == "list":
            line = line_of(("items",))
            result.message = f"error unmarshalling resource: line {line}: items is not a list"
        elif _is_too_large(obj, piece.text):
            result.message = f"larger than the limit of {MAX_VALUES:,} values (line {line_of(())})"
        else:
            group, _, version = version.rpartition("/")
            self._check_against_schemas(
                result, obj, self._look_up(GroupVersionKind(group, version, kind)), line_of
            )
        return result

    def _check_against_schemas(
        self, result: Result, obj: Object, lookup: SchemaLookup, line_of: LineOf
    ) -> None:
        found: dict[Problem, tuple[str, ...]] = {}
        for schema, clusters in lookup.schemas:
            findings = schema.check(obj)
            result.skipped_rules = max(result.skipped_rules, findings.skipped_rules)
            for problem in dict.fromkeys(findings.problems):
                found[problem] = found.get(problem, ()) + clusters
        result.warnings = lookup.warnings
        messages = _record_problems(result, found, line_of) if found else []
        if lookup.missing and self._options.ignore_missing_schemas:
            if self._options.uses_clusters:
                result.warnings += (lookup.missing,)
        elif lookup.missing:
            messages.append(lookup.missing)
        if lookup.failure:
            messages.append(lookup.failure)
        result.message = "; ".join(messages)
        if messages:
            result.status = Status.INVALID if result.problems else Status.ERROR
        else:
            result.status = Status.SKIPPED if lookup.missing else Status.VALID


def _is_too_large(obj: Object, text: str) -> bool:
    """Returns whether an object holds more than `MAX_VALUES` values.

    With aliases, a few lines could hold millions of mistakes, each of which takes memory.
    """
    if len(text) < MAX_VALUES and "&" not in text:
        return False
    count = 0
    pending: list[Any] = [obj]
    while pending and count <= MAX_VALUES:
        value = pending.pop()
        count += len(value)
        children = value.values() if isinstance(value, dict) else value
        pending += [child for child in children if isinstance(child, dict | list)]
    return count > MAX_VALUES


def _record_problems(
    result: Result, found: dict[Problem, tuple[str, ...]], line_of: LineOf
) -> list[str]:
    """Gives the result its problems and warnings, and returns the problems' messages."""
    # A value of the wrong type also fails every other keyword, to no one's benefit.
    mistyped = {(one.path, found[one]) for one in found if one.wrong_type}
    placed = [
        replace(one, clusters=found[one], line=line_of((*one.path, *filter(None, [one.key]))))
        for one in found
        if one.wrong_type or (one.path, found[one]) not in mistyped
    ]
    placed.sort(key=lambda one: (one.line, one.pointer, one.message))
    errors = [one for one in placed if one.stage is not Stage.NEVER]
    accepted = [one for one in placed if one.stage is Stage.NEVER][:MAX_PROBLEMS]
    result.problems = tuple(errors[:MAX_PROBLEMS])
    result.warnings += tuple(f"{result.file} - {result.kind} {result.name}: {w}" for w in accepted)
    return [*map(str, result.problems), *(["and more"] if len(errors) > MAX_PROBLEMS else [])]
