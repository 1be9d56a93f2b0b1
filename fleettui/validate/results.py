"""The types that hold the result of checking one resource."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from fleettui.documents.documents import Step
from fleettui.model.text import shortened

MAX_PROBLEMS = 100  # for one resource

Path = tuple[Step, ...]


class Stage(Enum):
    """The stage at which the API server would notice a problem."""

    DECODING = auto()
    VALIDATION = auto()
    NEVER = auto()  # it accepts the object, so this is only a warning


@dataclass(frozen=True, slots=True)
class Problem:
    """One mistake in a resource, with the path of the value at fault."""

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
    """The outcome for one resource. The values are kubeconform's."""

    VALID = "statusValid"
    INVALID = "statusInvalid"
    ERROR = "statusError"
    SKIPPED = "statusSkipped"
    EMPTY = ""


@dataclass(slots=True)
class Result:
    """The result of checking one resource, or of failing to read it."""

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
    """Returns a user's value in a form that is short enough for a message."""
    text = (
        str(value).lower() if isinstance(value, bool) else "null" if value is None else str(value)
    )
    text = shortened(text, 120)
    return f"'{text}'" if isinstance(value, str) else text
