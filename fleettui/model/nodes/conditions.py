"""Conditions that make a node unhealthy once they have lasted long enough."""

from collections.abc import Iterable, Mapping
from sys import intern
from typing import NamedTuple

from fleettui.model.objects import Object, mappings_at, text_at
from fleettui.model.times import format_age, parse_instant


class Condition(NamedTuple):
    """One entry of `status.conditions`."""

    status: str
    since: float | None
    reason: str = ""


Conditions = Mapping[str, Condition]


class Symptom(NamedTuple):
    """Something that is wrong now, and makes a node unhealthy if it outlasts the deadline."""

    text: str
    since: float | None = None
    deadline: float | None = 0.0  # None for never

    def has_fired(self, now: float) -> bool:
        return self.deadline is not None and now > self.deadline


class ConditionRule(NamedTuple):
    """A condition that makes a node unhealthy once it has lasted this long."""

    type: str
    status: str
    seconds: float

    def __str__(self) -> str:
        return f"{self.type}={self.status} for {format_age(self.seconds, precise=True)}"


DEFAULT_RULES = (ConditionRule("Ready", "False", 300), ConditionRule("Ready", "Unknown", 300))


def read_conditions(obj: Object) -> Conditions:
    """An object's conditions by type. A Machine has a second list, which fills the gaps."""
    status = obj.get("status")
    return {
        intern(text_at(entry, "type")): Condition(
            intern(status_word(entry.get("status"))),
            parse_instant(entry.get("lastTransitionTime")),
            intern(text_at(entry, "reason")),
        )
        for path in (("deprecated", "v1beta1"), ("v1beta2",), ())
        for entry in mappings_at(status, *path, "conditions")
    }


def status_word(value: object) -> str:
    """A condition's status as text. YAML reads an unquoted True or False as a boolean."""
    return str(value) if isinstance(value, str | bool) else ""


def holding(conditions: Conditions, name: str) -> Condition | None:
    found = conditions.get(name)
    return found if found and found.status == "True" else None


def symptoms(rules: Iterable[ConditionRule], conditions: Conditions) -> list[Symptom]:
    # To the controllers, a condition without a time began in the year 1.
    return [
        Symptom(
            f"{rule.type}={rule.status}",
            found.since,
            0.0 if found.since is None else found.since + rule.seconds,
        )
        for rule in rules
        if (found := conditions.get(rule.type)) and found.status == rule.status
    ]


def describe_rules(rules: Iterable[ConditionRule]) -> str:
    return " or ".join(map(str, rules)) or "none, so a node that is not Ready counts as healthy"


def describe_timeout(seconds: float) -> str:
    return format_age(seconds, precise=True) if seconds else "off"
