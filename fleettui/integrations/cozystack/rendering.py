"""The MachineHealthChecks that Cozystack would render from one of its objects."""

import re
from typing import Any

from msgspec import Struct, field

from fleettui.analysis.node_groups import specs
from fleettui.integrations.cluster_api import machine_health_checks as cluster_api
from fleettui.model.errors import InputError
from fleettui.model.nodes.conditions import describe_timeout
from fleettui.model.nodes.thresholds import Threshold
from fleettui.model.objects import GroupKind, Object, name_of, value_at
from fleettui.store.node_groups import NodeGroup, Setting

CLUSTER = GroupKind("apps.cozystack.io", "Kubernetes")
POOL = GroupKind("apps.cozystack.io", "KubernetesNodes")

_DEFAULTS = {"maxUnhealthy": "50%", "nodeStartupTimeout": "20m"}
_SHORTEST_STARTUP = 30
_COUNT = re.compile(r"[0-9]{1,9}%?")
_OCTAL = re.compile(r"0[0-7]+")
_READY_TIMEOUT = re.compile(r"(?!0)(?:[0-9]{1,5}[smh]){1,3}")

# A mapping that may hold a setting, with its path and what to call it.
_Level = tuple[Any, str, str]


class Rendering(Struct):
    """The settings that one MachineHealthCheck would get, and why it cannot be rendered."""

    check_name: str
    settings: list[Setting] = field(default_factory=list)
    values: dict[str, Threshold | float] = field(default_factory=dict)
    mistakes: list[str] = field(default_factory=list)


def render(obj: Object) -> list[Rendering]:
    name, spec = f"kubernetes-{name_of(obj)[1]}", obj.get("spec")
    if obj.get("kind") == POOL.kind:
        return [_render(name, (spec, "", "the pool"))]
    shared = value_at(spec, "nodeHealthCheck"), "nodeHealthCheck.", "the cluster's nodeHealthCheck"
    groups = value_at(spec, "nodeGroups")
    return [
        _render(f"{name}-{group}", (own, f"nodeGroups.{group}.", f"nodeGroups.{group}"), shared)
        for group, own in (groups if isinstance(groups, dict) and groups else {"md0": {}}).items()
    ]


def _render(check_name: str, *levels: _Level) -> Rendering:
    rendering = Rendering(check_name)
    for key, parse in (("maxUnhealthy", _max_unhealthy), ("nodeStartupTimeout", _startup)):
        # Only an absent key falls back: not null, and not empty text.
        having = (level for level in levels if isinstance(level[0], dict) and key in level[0])
        holder, path, origin = next(having, (_DEFAULTS, "", "Cozystack's default"))
        shown = repr(holder[key])
        try:
            value = rendering.values[key] = specs.named(path + key, holder[key], parse)
            shown = _describe(value)
        except InputError as error:
            rendering.mistakes.append(f"Cozystack cannot render {error}")
        if holder[key] == "" and key in rendering.values:
            origin = f"Cluster API's default, as {origin} leaves it empty"
        rendering.settings.append(Setting(key, shown, f"from {origin}"))
    holder, path, _ = levels[-1]
    for key in ("readyUnknownTimeout", "readyFalseTimeout"):
        given = value_at(holder, key)
        if given is not None and not _READY_TIMEOUT.fullmatch(str(given)):
            rendering.mistakes.append(
                f"Cozystack cannot render {path}{key}: {given!r}: write it like 5m or 1h30m"
            )
    return rendering


def _describe(value: Threshold | float) -> str:
    return str(value) if isinstance(value, Threshold) else describe_timeout(value)


def _max_unhealthy(value: object) -> Threshold | float:
    if not (isinstance(value, str) and _COUNT.fullmatch(value)):
        shown = "null" if value is None else repr(value)
        raise InputError(f'{shown} is not a quoted count or percentage: write "2" or "50%"')
    if value.endswith("%"):
        return Threshold.parse(value)
    # The chart prints the digits bare, and YAML takes a leading zero for octal.
    return Threshold(int(value, 8 if _OCTAL.fullmatch(value) else 10))


def _startup(value: object) -> Threshold | float:
    if value == "":
        return cluster_api.DEFAULT_STARTUP_TIMEOUT
    if not isinstance(value, str) or value == "0":
        shown = "null" if value is None else repr(value)
        raise InputError(f'{shown} is not a duration: write it like "10m", or "0s" for none')
    seconds = specs.timeout(value)
    if 0 < seconds < _SHORTEST_STARTUP:
        raise InputError(f"{value!r} is under Cluster API's least of {_SHORTEST_STARTUP}s")
    return seconds


def explain(group: NodeGroup, check: Object, rendering: Rendering) -> None:
    """Says where the live check's settings come from, or that they are not what is asked for."""
    group.notes += [f"{mistake}." for mistake in rendering.mistakes]
    try:
        most, startup = cluster_api.limits(check)
    except InputError:
        return
    live: dict[str, Threshold | float] = {"maxUnhealthy": most, "nodeStartupTimeout": startup}
    for asked in rendering.settings:
        if rendering.values.get(asked.name) == live[asked.name]:
            group.settings = [asked if s.name == asked.name else s for s in group.settings]
        elif asked.name in rendering.values:
            actual = _describe(live[asked.name])
            group.notes.append(
                f"The live check's {asked.name} is {actual}, "
                f"but Cozystack asks for {asked.value} ({asked.origin})."
            )
