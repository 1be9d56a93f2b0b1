"""An explanation as plain text, for an incident channel."""

from collections.abc import Iterable

from fleettui.analysis.explanation.entries import Section
from fleettui.model.text import printable

_ASCII_BRANCHES = str.maketrans("└├│", "`||")


def as_text(sections: Iterable[Section]) -> str:
    lines = []
    for section in sections:
        if section.title:
            lines += ["", section.title]
        for entry in section.entries:
            indent = ("  " if section.title else "") + entry.branch.translate(_ASCII_BRANCHES)
            parts = filter(
                None,
                (entry.name, entry.status, entry.detail, "<- culprit" if entry.culprit else ""),
            )
            lines.append(indent + "  ".join(parts))
    return "".join(f"{printable(line)}\n" for line in lines)
