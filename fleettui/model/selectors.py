"""Kubernetes label selectors."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, cast, get_args

from msgspec import Struct

from fleettui.model.errors import InputError
from fleettui.model.objects import mappings_at, text_at, value_at

Operator = Literal["In", "NotIn", "Exists", "DoesNotExist"]

_NAME = r"[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
_KEY = re.compile(rf"(?:[a-z0-9](?:[-a-z0-9.]{{0,251}}[a-z0-9])?/)?{_NAME}")
_VALUE = re.compile(rf"(?:{_NAME})?")
_TERM = re.compile(
    r"\s*+(?:!\s*+(?P<absent>[^\s,=!()]++)"
    r"|(?P<key>[^\s,=!()]++)\s*+"
    r"(?:(?P<sign>!=|==?)\s*+(?P<value>[^\s,=!()]*+)"
    r"|(?P<word>in|notin)\s*+\((?P<values>[^()]*+)\))?)"
    r"\s*+(?:,(?!\s*+$)|$)"
)


@dataclass(frozen=True, slots=True)
class Requirement:
    """One term of a label selector."""

    key: str
    operator: Operator
    values: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not _KEY.fullmatch(self.key):
            raise InputError(f"{self.key!r} is not a valid label key")
        for value in self.values:
            if not _VALUE.fullmatch(value):
                raise InputError(f"{value!r} is not a valid label value")
        if bool(self.values) != (self.operator in ("In", "NotIn")):
            need = "takes no values" if self.values else "needs at least one value"
            raise InputError(f"operator {self.operator} {need}")

    def matches(self, labels: Mapping[str, str]) -> bool:
        found = labels.get(self.key) in self.values if self.values else self.key in labels
        return found == (self.operator in ("In", "Exists"))

    def __str__(self) -> str:
        if not self.values:
            return self.key if self.operator == "Exists" else f"!{self.key}"
        if len(self.values) == 1:
            return f"{self.key}{'=' if self.operator == 'In' else '!='}{self.values[0]}"
        return f"{self.key} {self.operator.lower()} ({','.join(self.values)})"


class Selector(Struct, frozen=True):
    """Matches when every requirement does, so an empty one matches everything."""

    requirements: tuple[Requirement, ...] = ()

    @classmethod
    def parse(cls, text: str) -> "Selector":
        """Reads the syntax of `kubectl -l`."""
        text = text.strip()
        requirements, position = [], 0
        while position < len(text):
            term = _TERM.match(text, position)
            if term is None:
                raise InputError(
                    f"{text!r} is not a label selector: write it like app=web,tier in (a,b)"
                )
            requirements.append(_requirement(term))
            position = term.end()
        return cls(tuple(requirements))

    @classmethod
    def from_object(cls, selector: object) -> "Selector":
        """Reads `matchLabels` and `matchExpressions` from a live object."""
        labels = value_at(selector, "matchLabels") or {}
        if not isinstance(labels, dict):
            raise InputError("matchLabels is not a mapping")
        requirements = [Requirement(key, "In", (str(value),)) for key, value in labels.items()]
        for term in mappings_at(selector, "matchExpressions"):
            operator, values = term.get("operator"), term.get("values") or []
            if operator not in get_args(Operator) or not isinstance(values, list):
                raise InputError(f"{operator!r} with these values is not a label selector")
            key = text_at(term, "key")
            requirements.append(Requirement(key, cast(Operator, operator), tuple(map(str, values))))
        return cls(tuple(requirements))

    def matches(self, labels: Mapping[str, str]) -> bool:
        return all(requirement.matches(labels) for requirement in self.requirements)

    def __bool__(self) -> bool:
        return bool(self.requirements)

    def __str__(self) -> str:
        return ",".join(map(str, self.requirements))


def _requirement(term: re.Match[str]) -> Requirement:
    if term["absent"]:
        return Requirement(term["absent"], "DoesNotExist")
    if term["sign"]:
        return Requirement(term["key"], "NotIn" if term["sign"] == "!=" else "In", (term["value"],))
    if term["word"]:
        values = tuple(value.strip() for value in term["values"].split(","))
        return Requirement(term["key"], "In" if term["word"] == "in" else "NotIn", values)
    return Requirement(term["key"], "Exists")
