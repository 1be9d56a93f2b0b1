"""What checking one resource gives."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from fleettui.documents.documents import Step

MOST_PROBLEMS = 100  # for one resource

Path = tuple[Step, ...]


class Stage(Enum):
    """When the API server would notice a problem."""

    DECODING = auto()
    VALIDATION = auto()
    NEVER = auto()  # it accepts the object, so this is only a warning


@dataclass(frozen=True, slots=True)
class Problem:
    message: str
    path: Path = ()
    key: str | None = None  # the key under `path` that is at fault, for its line
    stage: Stage = Stage.VALIDATION
    wrong_type: bool = False
    line: int = 0
    clusters: tuple[str, ...] = ()

    def under(self, path: Path) -> "Problem":
        return replace(self, path=(*path, *self.path))

    @property
    def pointer(self) -> str:
        return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in self.path)

    def __str__(self) -> str:
        where = f", in {', '.join(self.clusters)}" if self.clusters else ""
        return f"at '{self.pointer}': {self.message} (line {self.line}{where})"


class Status(Enum):
    VALID = "statusValid"
    INVALID = "statusInvalid"
    ERROR = "statusError"
    SKIPPED = "statusSkipped"
    EMPTY = ""


@dataclass(slots=True)
class Result:
    file: str
    status: Status
    message: str = ""
    api_version: str = ""
    kind: str = ""
    namespace: str = ""
    name: str = ""
    problems: tuple[Problem, ...] = ()
    warnings: tuple[str, ...] = ()
    skipped_rules: int = 0

    @property
    def failed(self) -> bool:
        return self.status in (Status.INVALID, Status.ERROR)


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    text = (
        str(value).lower() if isinstance(value, bool) else "null" if value is None else str(value)
    )
    text = text if len(text) <= 120 else f"{text[:120]}..."
    return f"'{text}'" if isinstance(value, str) else text
