"""The config file's budgets, for nodes that no check covers."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct, field

from fleettui.analysis.node_groups.specs import timeout
from fleettui.documents.fields import Field
from fleettui.model.errors import InputError
from fleettui.model.nodes.conditions import DEFAULT_RULES, ConditionRule, status_word
from fleettui.model.nodes.targets import PRESSURES
from fleettui.model.nodes.thresholds import Threshold

_COUNT = re.compile(r"0|[1-9][0-9]{0,8}")
_CONDITION_TYPE = re.compile(r"[A-Za-z0-9][-A-Za-z0-9_./]*(?<=[A-Za-z0-9])")
_KUBELET_CONDITIONS = ("Ready", *PRESSURES)
_A_SLIP = 0.88  # as close as Redy is to Ready, and closer than IOPressure to PIDPressure
_STATUSES = ("True", "False", "Unknown")
_DEFAULTS: Mapping[str, Any] = {
    "maxUnhealthy": Threshold(50, percent=True),
    "nodeStartupTimeout": 600.0,
    "unhealthyConditions": DEFAULT_RULES,
}


class Limits(NamedTuple):
    """The settings that apply to one pool, and where each comes from."""

    max_unhealthy: Threshold
    startup_timeout: float  # zero turns it off
    rules: tuple[ConditionRule, ...]
    origins: Mapping[str, str]


class NodePolicy(Struct, frozen=True):
    """The settings for all pools and for single ones. Each level has only what it sets."""

    shared: Mapping[str, Any] = field(default_factory=dict)
    groups: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)

    def limits(self, group: str) -> Limits:
        levels = {
            "default": _DEFAULTS,
            "from nodeHealthCheck": self.shared,
            f"from nodeGroups.{group}": self.groups.get(group, {}),
        }
        origins = {key: origin for origin, level in levels.items() for key in level}
        most, startup, rules = (levels[origins[key]][key] for key in _DEFAULTS)
        return Limits(most, startup, rules, origins)


def read_policy(config: Field) -> NodePolicy:
    groups = {} if _inherits(config["nodeGroups"]) else config["nodeGroups"].entries()
    return NodePolicy(
        _level(config["nodeHealthCheck"]), {name: _level(entry) for name, entry in groups.items()}
    )


def _inherits(entry: Field) -> bool:
    return entry.value is None or (isinstance(entry.value, str) and not entry.value.strip())


def _level(level: Field) -> dict[str, Any]:
    if _inherits(level):
        return {}
    readers = {
        "maxUnhealthy": _max_unhealthy,
        "nodeStartupTimeout": _duration,
        "unhealthyConditions": _rules,
    }
    entries = level.only(readers).entries()
    return {key: readers[key](entry) for key, entry in entries.items() if not _inherits(entry)}


def _max_unhealthy(entry: Field) -> Threshold:
    def parse(value: object) -> Threshold:
        if isinstance(value, str) and value.isdecimal():
            if not _COUNT.fullmatch(value):
                # A Helm chart would read 010 as 8, and a person as 10.
                raise InputError(f"{value!r} is not a plain count: write it like 2 or 50%")
            return Threshold(int(value))
        return Threshold.parse(value)

    return entry.check(partial(parse, _trimmed(entry)))


def _duration(entry: Field) -> float:
    return entry.check(partial(timeout, _trimmed(entry)))


def _trimmed(entry: Field) -> object:
    return entry.value.strip() if isinstance(entry.value, str) else entry.value


def _rules(entry: Field) -> tuple[ConditionRule, ...]:
    return tuple(map(_rule, entry.items()))


def _rule(entry: Field) -> ConditionRule:
    # A rule may be pasted from either kind of check: one says timeout, and the other duration.
    entry.only(("type", "status", "duration", "timeout"))
    if entry["duration"].present and entry["timeout"].present:
        raise entry["timeout"].error("means the same as duration: keep one")
    status = status_word(_trimmed(entry["status"].required())).capitalize()
    if status not in _STATUSES:
        raise entry["status"].error(f"must be one of {', '.join(_STATUSES)}")
    lasting = entry["timeout" if entry["timeout"].present else "duration"].required()
    return ConditionRule(_condition_type(entry["type"]), status, _duration(lasting))


def _condition_type(entry: Field) -> str:
    """Reads a condition's type. A slip here would match nothing, and make every node healthy."""
    name = entry.required().text().strip()
    if name == "NotReady":
        raise entry.error('no node has this condition: write type: Ready with status: "False"')
    by_lower_case = {known.lower(): known for known in _KUBELET_CONDITIONS}
    close = get_close_matches(name.lower()[:100], by_lower_case, n=1, cutoff=_A_SLIP)
    if close and name not in _KUBELET_CONDITIONS:
        raise entry.error(f"{name!r} is no condition (did you mean {by_lower_case[close[0]]}?)")
    if not _CONDITION_TYPE.fullmatch(name):
        raise entry.error(f"{name!r} is not a condition type: write it like Ready")
    return name
