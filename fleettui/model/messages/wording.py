"""What the parsers of Kubernetes' messages share."""

from fleettui.model.reasons import Reason


def innermost_error(message: str) -> str:
    """The last part of an error that Go programs have wrapped in their own words."""
    return message.rpartition(": ")[2]


def first_match(message: str, table: tuple[tuple[tuple[str, ...], Reason], ...]) -> Reason | None:
    text = message.lower()
    return next((reason for words, reason in table if any(w in text for w in words)), None)
