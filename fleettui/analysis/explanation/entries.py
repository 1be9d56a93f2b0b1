"""The parts that an explanation is made of."""

from msgspec import Struct, field

from fleettui.store.records import Record


class Entry(Struct, frozen=True):
    """One line, which may wrap: a name, its status, and what there is to say about it."""

    name: str = ""
    status: str = ""
    detail: str = ""
    branch: str = ""  # the lines of a tree, or an indent
    alarming: bool = False
    # Where it leads.
    record: Record | None = None
    container: str = ""
    filter: str = ""
    culprit: bool = False

    @property
    def leads_somewhere(self) -> bool:
        return bool(self.record or self.filter)


class Section(Struct, frozen=True):
    title: str
    entries: list[Entry] = field(default_factory=list)


def gist(message: str) -> str:
    """The headline before the detail, unless that is a mere label."""
    headline = message.partition(": ")[0]
    return headline if " " in headline and not headline.startswith("stale;") else message
