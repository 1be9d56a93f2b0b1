"""The gate's last word, as text."""

from collections.abc import Sequence

from fleettui.analysis.gate.decision import Decision
from fleettui.model.text import printable

MOST_LINES = 50


def gate_text(words: str, decision: Decision, idle_rules: Sequence[str]) -> str:
    lines = [f"gate {words}"]
    for label, reasons in (
        ("cannot see", decision.blind),
        ("still loading", decision.loading),
        ("held by", decision.holding),
        ("advice", [*idle_rules, *decision.advice]),
        ("note", decision.notes),
    ):
        lines += [f"{label}: {reason}" for reason in reasons[:MOST_LINES]]
        if len(reasons) > MOST_LINES:
            lines.append(f"{label}: and {len(reasons) - MOST_LINES} more")
    return "".join(f"{printable(line)}\n" for line in lines)
