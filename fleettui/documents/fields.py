"""The typed reader of hand-written documents, which gives each mistake a file and a line."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from fleettui.documents.documents import Document, Step
from fleettui.model.errors import InputError, did_you_mean
from fleettui.model.times import parse_duration

T = TypeVar("T")

_TYPE_NAMES = {dict: "a mapping", list: "a list", bool: "true or false", str: "text"}


class Field(Struct, frozen=True):
    """A value in a document, with its path. A field that is null counts as absent."""

    document: Document
    value: Any
    path: tuple[Step, ...] = ()
    subject: str = ""  # what the document defines, such as "rule two-replicas"

    @classmethod
    def root(cls, document: Document, subject: str = "") -> "Field":
        return cls(document, document.value, (), subject)

    @property
    def present(self) -> bool:
        return self.value is not None

    @property
    def line(self) -> int:
        return self.document.line_of(*self.path)

    def error(self, problem: str, *, lines_down: int = 0) -> InputError:
        name = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        place = f"{self.document.source}:{self.line + lines_down}"
        if not self.document.line:
            # It came from a cluster, not from a file.
            place = self.document.source
            problem += f" (line {lines_down + 1})" if lines_down else ""
        return InputError(": ".join(filter(None, (place, self.subject, name[1:], problem))))

    def __getitem__(self, key: str) -> "Field":
        return replace(self, value=self._typed(dict, {}).get(key), path=(*self.path, key))

    def required(self) -> "Field":
        if self.value is None or self.value == "":
            raise self.error("is required")
        return self

    def only(self, known: Collection[str]) -> "Field":
        """Returns this mapping, or raises InputError if it has a key that is not known."""
        for key in self._typed(dict, {}):
            if key not in known:
                hint = did_you_mean(key, known) or f" (known: {', '.join(known)})"
                raise self[key].error(f"unknown field{hint}")
        return self

    def entries(self) -> dict[str, "Field"]:
        return {key: self[key] for key in self._typed(dict, {})}

    def items(self) -> list["Field"]:
        return [
            replace(self, value=value, path=(*self.path, index))
            for index, value in enumerate(self._typed(list, []))
        ]

    def text(self, default: str = "") -> str:
        return self._typed(str, default)

    def texts(self) -> list[str]:
        """Returns a list of strings. A lone string is a list of one."""
        if isinstance(self.value, str):
            return [self.value]
        return [item.required().text() for item in self.items()]

    def flag(self, default: bool = False) -> bool:
        if isinstance(self.value, str) and self.value.lower() in ("true", "false"):
            return self.value.lower() == "true"
        return self._typed(bool, default)

    def duration(self, default: float) -> float:
        if not self.present:
            return default
        seconds = self.check(lambda: parse_duration(self.value))
        if seconds <= 0:
            raise self.error("must be longer than zero")
        return seconds

    def check(self, build: Callable[[], T]) -> T:
        """Returns the result of `build`, and adds this field's place to an error that it raises."""
        try:
            return build()
        except InputError as error:
            raise self.error(str(error)) from None

    def _typed(self, expected: type[T], default: T) -> T:
        if self.value is None:
            return default
        if isinstance(self.value, expected):
            return self.value
        found = _TYPE_NAMES.get(type(self.value), "a number")
        needs_quotes = expected is str and not isinstance(self.value, dict | list)
        hint = ": put it in quotes" if needs_quotes else ""
        raise self.error(f"expected {_TYPE_NAMES[expected]}, found {found}{hint}")
