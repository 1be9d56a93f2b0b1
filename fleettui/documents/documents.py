"""The parser that turns YAML or JSON text into plain values that remember their lines."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import yaml

from fleettui.documents.builder import (
    MAX_DEPTH,
    TOO_DEEP,
    DisallowedYaml,
    Lines,
    Step,
    ValueBuilder,
)
from fleettui.documents.files import display_name, read_text
from fleettui.model.errors import InputError

__all__ = [
    "Document",
    "DocumentText",
    "ParseError",
    "Step",
    "parse_documents",
    "read_documents",
    "split_documents",
]

_NOT_JSON = (msgspec.DecodeError, RecursionError, UnicodeError)
_BOM_AT_LINE_START = re.compile("^\ufeff", re.MULTILINE)
_LOOKS_LIKE_JSON = re.compile(r"\s*+[{\[]")
_ADJACENT_JSON_OBJECTS = re.compile(r"^\}\s*+(?=\{)", re.MULTILINE)
_JSON_BOUNDARY = re.compile(r"\}[ \t]*+\n++(?=\{)")
_YAML_BOUNDARY = re.compile(r"\n(?=---(?:[ \t\n]|\Z))")
_DIRECTIVES = re.compile(r"(?:[ \t]*+(?:#.*+)?\n)*+%.*+\n(?:(?:[%#].*+)?\n)*+")


class ParseError(InputError):
    """A mistake in YAML or JSON text, with its file and line."""

    def __init__(self, source: str, line: int, problem: str) -> None:
        super().__init__(f"{source}:{line}: {problem}")
        self.source, self.line, self.problem = source, line, problem

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.source, self.line, self.problem)


class _SyntaxError(ParseError):
    """A ParseError for text that is not YAML at all, though it may still be JSON."""


@dataclass(frozen=True, slots=True)
class Document:
    """A parsed YAML or JSON document, or a part of one, with its source and line numbers."""

    value: Any
    source: str
    line: int = 1
    lines: Lines = field(default_factory=dict, repr=False)

    def line_of(self, *path: Step) -> int:
        """Returns the line where the value at a path starts, or that of its nearest parent."""
        line, value = self.line, self.value
        for step in path:
            if (id(value), step) not in self.lines:
                break
            line, value = self.lines[id(value), step], value[step]
        return line

    def place(self, *path: Step) -> str:
        """Returns `FILE:LINE` for the value at a path."""
        return f"{self.source}:{self.line_of(*path)}"

    def child(self, *path: Step) -> "Document":
        value = self.value
        for step in path:
            value = value[step]
        return Document(value, self.source, self.line_of(*path), self.lines)


class DocumentText(NamedTuple):
    """The text of one document, which can be parsed whatever is wrong with its neighbours."""

    text: str
    source: str
    line: int = 1

    def parse(self, *, with_lines: bool = False, unique_keys: bool = False) -> list[Document]:
        return list(_parse(self, with_lines, unique_keys))


def read_documents(path: Path, *, with_lines: bool = False) -> list[Document]:
    return list(parse_documents(read_text(path), display_name(path), with_lines=with_lines))


def parse_documents(text: str, source: str, *, with_lines: bool = False) -> Iterator[Document]:
    """Yields the documents in a text that are not empty.

    `with_lines` is for files that people write by hand. It costs memory, and it refuses a repeated
    key, where Kubernetes would silently keep the last.
    """
    return _parse(DocumentText(_without_boms(text), source), with_lines, unique_keys=with_lines)


def split_documents(text: str, source: str) -> Iterator[DocumentText]:
    """Yields the text of each document, and always at least one.

    It cuts before each `---`, and between JSON objects.
    """
    line = 1
    for section in _split_at(_without_boms(text), _YAML_BOUNDARY):
        for part in _split_at(section, _JSON_BOUNDARY) if section.startswith("{") else [section]:
            yield DocumentText(part, source, line)
            line += part.count("\n")


def _split_at(text: str, boundary: re.Pattern[str]) -> Iterator[str]:
    start = 0
    for found in boundary.finditer(text):
        # A directive such as %YAML belongs to the document after it.
        if not _DIRECTIVES.fullmatch(text, start, found.end()):
            yield text[start : found.end()]
            start = found.end()
    yield text[start:]


def _without_boms(text: str) -> str:
    # `cat a.yaml b.yaml` leaves the second file's byte order mark in the middle.
    return _BOM_AT_LINE_START.sub("", text) if "\ufeff" in text else text


def _parse(piece: DocumentText, with_lines: bool, unique_keys: bool) -> Iterator[Document]:
    values = _json_values(piece.text) if _LOOKS_LIKE_JSON.match(piece.text) else []
    if not values:
        yield from _yaml_documents(piece, with_lines, unique_keys)
        return
    documents = [_json_document(value, piece) for value in values]
    repeated = _repeated_json_key(piece.text) if unique_keys else None
    if with_lines or repeated is not None:
        # Nearly all JSON is YAML too, and only the YAML parser knows lines.
        try:
            documents = list(_yaml_documents(piece, with_lines, unique_keys))
        except _SyntaxError:
            if repeated is not None:
                problem = f"the key {repeated!r} is given twice"
                raise ParseError(piece.source, piece.line, problem) from None
    yield from documents


def _json_values(text: str) -> list[Any]:
    """Returns the JSON values in a text, or none if it is not JSON.

    There may be one value, one a line, or several as `jq` prints them.
    """
    try:
        return [msgspec.json.decode(text)]
    except _NOT_JSON:
        pass
    try:
        return list(msgspec.json.decode("[" + _ADJACENT_JSON_OBJECTS.sub("},", text) + "]"))
    except _NOT_JSON:
        pass
    try:
        return msgspec.json.Decoder().decode_lines(text)
    except _NOT_JSON:
        return []


def _repeated_json_key(text: str) -> str | None:
    def check(pairs: list[tuple[str, Any]]) -> None:
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise KeyError(key)
            seen.add(key)

    try:
        json.loads(text, object_pairs_hook=check)
    except KeyError as error:
        return str(error.args[0])
    except ValueError:
        pass
    return None


def _json_document(value: Any, piece: DocumentText) -> Document:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        level = [
            child
            for parent in level
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, dict | list)
        ]
        if not level:
            return Document(value, piece.source, piece.line)
    raise ParseError(piece.source, piece.line, TOO_DEEP)


def _yaml_documents(piece: DocumentText, with_lines: bool, unique_keys: bool) -> Iterator[Document]:
    text, source, first = piece
    try:
        builder = ValueBuilder(text, first, with_lines=with_lines, unique_keys=unique_keys)
        for value, line, lines in builder.documents():
            yield Document(value, source, line, lines)
    except DisallowedYaml as disallowed:
        raise ParseError(source, first + disallowed.line, str(disallowed)) from None
    except yaml.MarkedYAMLError as error:
        mark, problem = error.problem_mark or error.context_mark, error.problem
        if mark and text[mark.index : mark.index + 1] == "\t":
            problem = "a tab is used to indent: use spaces"
        elif problem == "exceeded maximum nesting depth":
            problem = TOO_DEEP  # libyaml looks ahead, and so may meet its own limit before ours
        elif mark and error.context_mark and _is_reported_late(error, mark.index >= len(text)):
            mark, problem = error.context_mark, f"{problem} {error.context}"
        line = first + (mark.line if mark else 0)
        raise _SyntaxError(source, line, f"not valid YAML: {problem}") from None
    except (yaml.YAMLError, UnicodeError):
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)
        line = first + text.count("\n", 0, found.start() if found else 0)
        raise _SyntaxError(source, line, "not valid YAML: it holds a control character") from None


def _is_reported_late(error: yaml.MarkedYAMLError, at_end: bool) -> bool:
    """Returns whether the mistake lies before the place where the parser noticed it.

    An open quote or bracket, or a key with no colon, is at fault where it starts.
    """
    return at_end or "simple key" in (error.context or "")
