"""The builder of plain values from YAML parser events.

It replaces PyYAML's composer, which has no limits and resolves as YAML 1.1.
"""

import base64
from collections.abc import Iterator
from typing import Any

import yaml
from yaml import AliasEvent, MappingEndEvent, MappingStartEvent, ScalarEvent, SequenceEndEvent

from fleettui.documents import scalars

MAX_DEPTH = 128
MAX_ALIASED_SIZE = 10_000_000  # values and characters that a text's aliases may add
TOO_DEEP = f"nested deeper than the limit of {MAX_DEPTH} levels"

Step = str | int
# Keyed by the identity of a mapping or list, and a key or index in it.
Lines = dict[tuple[int, Step], int]

_Parser: Any = yaml.cyaml.CParser if yaml.__with_libyaml__ else yaml.SafeLoader  # type: ignore[attr-defined]
_RESOLVED_TAGS = ("int", "float", "bool", "null")


class DisallowedYaml(Exception):
    """The error for well-formed YAML that Kubernetes, or one of our limits, does not allow."""

    def __init__(self, problem: str, event: Any) -> None:
        super().__init__(problem)
        self.line: int = event.start_mark.line  # from 0


class ValueBuilder:
    """The builder of the values in one YAML text, within limits on depth and on aliases."""

    def __init__(self, text: str, first_line: int, *, with_lines: bool, unique_keys: bool) -> None:
        self._next = _Parser(text).get_event
        self._first_line = first_line
        self._with_lines = with_lines
        self._unique_keys = unique_keys
        self._lines: Lines = {}
        self._anchors: dict[str, tuple[Any, int, int]] = {}  # value, size, height
        self._measures: dict[int, tuple[Any, int, int]] = {}
        self._aliased = 0

    def documents(self) -> Iterator[tuple[Any, int, Lines]]:
        """Yields the value, first line and other lines of each document that is not empty."""
        while event := self._next():
            if type(event) is yaml.DocumentStartEvent:
                self._lines, self._anchors, self._measures = {}, {}, {}
                event = self._next()
                if (value := self._value(event, 1)) is not None:
                    yield value, self._line(event), self._lines

    def _value(self, event: Any, depth: int) -> Any:
        kind = type(event)
        if kind is ScalarEvent:
            value = _scalar(event)
        elif kind is AliasEvent:
            return self._alias(event, depth)
        elif depth > MAX_DEPTH:
            raise DisallowedYaml(TOO_DEEP, event)
        else:
            value = self._mapping(depth) if kind is MappingStartEvent else self._list(depth)
        if event.anchor:
            self._anchors[event.anchor] = self._measure(value)
        return value

    def _list(self, depth: int) -> list[Any]:
        items: list[Any] = []
        while type(event := self._next()) is not SequenceEndEvent:
            if self._with_lines:
                self._lines[id(items), len(items)] = self._line(event)
            items.append(self._value(event, depth + 1))
        return items

    def _mapping(self, depth: int) -> dict[str, Any]:
        # Most of the time goes here, so a plain word is taken without a further call.
        mapping: dict[str, Any] = {}
        merged: set[str] | tuple[()] = ()  # keys that may be written again
        take, special = self._next, scalars.SPECIAL_STARTS
        while type(key_event := take()) is not MappingEndEvent:
            plain = type(key_event) is ScalarEvent and not (key_event.tag or key_event.anchor)
            if not plain or (key := key_event.value) in scalars.KEYWORDS or key[0] in special:
                key = self._key(key_event, depth)
                if key == "<<" and plain and not key_event.style:
                    merged = {*merged, *self._merge(mapping, take(), depth)}
                    continue
            if key in mapping and self._unique_keys:
                if not merged or key not in merged:
                    raise DisallowedYaml(f"the key {key!r} is given twice", key_event)
                merged.remove(key)
            event = take()
            mapping[key] = self._value(event, depth + 1)
            if self._with_lines:
                nested = isinstance(event, yaml.CollectionStartEvent)
                self._lines[id(mapping), key] = self._line(key_event if nested else event)
        return mapping

    def _key(self, event: Any, depth: int) -> str:
        value = self._value(event, depth + 1)
        if isinstance(value, dict | list):
            problem = "a key is a mapping or a list: is this a template with {{ }} in it?"
            raise DisallowedYaml(problem, event)
        try:
            return scalars.as_key(value)
        except ValueError as error:
            raise DisallowedYaml(str(error), event) from None

    def _merge(self, target: dict[str, Any], event: Any, depth: int) -> set[str]:
        """Applies a `<<` merge, and returns the keys that it adds.

        As in go-yaml, a merge overwrites those written above it.
        """
        value, before = self._value(event, depth + 1), set(target)
        for source in reversed(value) if isinstance(value, list) else [value]:
            if not isinstance(source, dict):
                raise DisallowedYaml("<< must merge a mapping or a list of mappings", event)
            target.update(source)
            if self._with_lines:
                for key in source:
                    self._lines[id(target), key] = self._lines[id(source), key]
        return target.keys() - before

    def _alias(self, event: Any, depth: int) -> Any:
        if event.anchor not in self._anchors:
            problem = "an alias names no anchor: put text that starts with * in quotes"
            raise DisallowedYaml(problem, event)
        value, size, height = self._anchors[event.anchor]
        if depth - 1 + height > MAX_DEPTH:
            raise DisallowedYaml(TOO_DEEP, event)
        self._aliased += size
        if self._aliased > MAX_ALIASED_SIZE:
            problem = f"aliases expand past the limit of {MAX_ALIASED_SIZE:,} characters"
            raise DisallowedYaml(problem, event)
        return value

    def _measure(self, value: Any) -> tuple[Any, int, int]:
        """Returns a value with its size and height once expanded.

        What is shared is walked only once.
        """
        if not isinstance(value, dict | list):
            return value, 1 + len(value) if isinstance(value, str) else 1, 0
        if id(value) not in self._measures:
            parts = [*value, *value.values()] if isinstance(value, dict) else value
            size = height = 0
            for _, part_size, part_height in map(self._measure, parts):
                size, height = size + part_size, max(height, part_height)
            self._measures[id(value)] = value, size + 1, height + 1
        return self._measures[id(value)]

    def _line(self, event: Any) -> int:
        # The text of a block starts on the line after its `|`.
        is_block = getattr(event, "style", "") in ("|", ">")
        return int(self._first_line + event.start_mark.line + (1 if is_block else 0))


def _scalar(event: Any) -> Any:
    text = event.value
    try:
        if not event.tag:
            return text if event.style else scalars.resolve(text)
        tag = event.tag.removeprefix("tag:yaml.org,2002:")
        if tag == "binary":
            return base64.b64decode(text).decode(errors="replace")
        return scalars.resolve(text) if tag in _RESOLVED_TAGS else text
    except ValueError as error:
        raise DisallowedYaml(str(error), event) from None
