"""The query parameters of a list, watch or get request."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from fleettui.demo.server.errors import ApiError
from fleettui.demo.server.kinds import ServedKind
from fleettui.demo.server.records import EXTRA_FIELDS, NAME_FIELDS, StoredObject
from fleettui.model.errors import InputError
from fleettui.model.selectors import Selector

_FIELD_TERM = re.compile(r"([^=!]+)(!=|==?)(.*)")


@dataclass(frozen=True, slots=True)
class Query:
    """A parsed request for objects: their kind, namespace, selectors and other parameters."""

    kind: ServedKind
    namespace: str
    parameters: Mapping[str, str]
    labels: Selector
    fields: tuple[tuple[str, str, bool], ...]  # path, value, whether they must be equal

    @classmethod
    def parse(cls, kind: ServedKind, namespace: str, parameters: Mapping[str, str]) -> Self:
        try:
            labels = Selector.parse(parameters.get("labelSelector", ""))
        except InputError as error:
            raise ApiError(400, str(error)) from None
        terms = filter(None, parameters.get("fieldSelector", "").split(","))
        fields = tuple(_field_term(kind, term) for term in terms)
        return cls(
            kind=kind, namespace=namespace, parameters=parameters, labels=labels, fields=fields
        )

    def matches(self, record: StoredObject) -> bool:
        return (
            self.namespace in ("", record.namespace)
            and self.labels.matches(record.labels)
            and all((record.fields[path] == value) == equal for path, value, equal in self.fields)
        )

    def select(self, records: list[StoredObject]) -> list[StoredObject]:
        if self.namespace or self.labels or self.fields:
            return list(filter(self.matches, records))
        return records

    def flag(self, name: str) -> bool:
        return self.parameters.get(name, "0").lower() not in ("0", "false")

    def number(self, name: str) -> int:
        """Returns a parameter as a whole number, or zero when it is absent."""
        text = self.parameters.get(name) or "0"
        if not re.fullmatch("[0-9]{1,18}", text):
            raise ApiError(400, f"{name}: {text!r} is not a whole number")
        return int(text)


def _field_term(kind: ServedKind, text: str) -> tuple[str, str, bool]:
    term = _FIELD_TERM.fullmatch(text)
    if term is None:
        raise ApiError(400, f"invalid field selector: can't understand {text!r}")
    if term[1] not in NAME_FIELDS + EXTRA_FIELDS.get(kind.kind.kind, ()):
        raise ApiError(400, f"field label not supported: {term[1]}")
    return term[1], term[3], term[2] != "!="
