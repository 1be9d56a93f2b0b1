"""How much of a cluster can be seen right now, and so its connection state."""

from collections import defaultdict
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct, field

from fleettui.model.objects import GroupKind, GroupVersionKind

_is_awaited = attrgetter("awaited")


class ConnectionState(StrEnum):
    """Declared worst first."""

    UNREACHABLE = "Unreachable"
    STALE = "Stale"
    PARTIAL = "Partial"
    CONNECTING = "Connecting"
    LIVE = "Live"

    @property
    def up(self) -> bool:
        return self in (ConnectionState.LIVE, ConnectionState.PARTIAL)

    @property
    def lost(self) -> bool:
        return self in (ConnectionState.UNREACHABLE, ConnectionState.STALE)


class WatchKey(NamedTuple):
    kind: GroupVersionKind
    namespace: str = ""  # empty for the whole cluster
    purpose: str = ""  # set if it brings something other than objects for the store


class WatchState(Struct):
    required: bool = True  # if not, it only adds detail, and its failure is no gap
    awaited: bool = True  # it has neither finished nor failed since it was started
    listed: bool = False  # ever
    problem: str = ""
    forbidden: bool = False
    polled: bool = False


class Gap(Struct, frozen=True):
    """Something that should be judged but cannot be read."""

    kind: GroupKind  # with an empty kind, a whole API group
    reason: str
    forbidden: bool = False
    readable_in: tuple[str, ...] = ()  # namespaces
    rules: frozenset[str] = frozenset()  # if it matters only to these

    @property
    def subject(self) -> str:
        return self.kind.kind or self.kind.group

    @property
    def may_hide_verdicts(self) -> bool:
        """Not so for a group such as metrics.k8s.io, in which nothing is ever judged."""
        return bool(self.kind.kind) or not f".{self.kind.group}".endswith(".metrics.k8s.io")


class Coverage(Struct):
    watches: dict[WatchKey, WatchState] = field(default_factory=dict)
    other_gaps: list[Gap] = field(default_factory=list)
    discovered: bool = False
    outage: str = ""  # why nothing at all can be read
    recovering: bool = False
    progress_note: str = ""  # such as a login link
    completed: bool = False  # every first list has ended, one way or the other
    listed: bool = False  # some list has succeeded

    @property
    def loading(self) -> bool:
        return not self.outage and (
            not self.discovered or any(map(_is_awaited, self.watches.values()))
        )

    @property
    def progress(self) -> tuple[int, int]:
        return sum(not watch.awaited for watch in self.watches.values()), len(self.watches)

    def fresh_scopes(self) -> dict[GroupKind, frozenset[str]]:
        """For each kind, the namespaces whose objects are up to date. "" stands for all."""
        verdicts: dict[GroupKind, dict[str, bool]] = defaultdict(dict)
        for key, watch in self.watches.items():
            if key.purpose:
                continue
            scopes = verdicts[key.kind.group_kind]
            scopes[key.namespace] = scopes.get(key.namespace, True) and not watch.problem
        return {
            kind: frozenset(namespace for namespace, fresh in scopes.items() if fresh)
            for kind, scopes in verdicts.items()
        }

    def complete_scopes(self) -> set[tuple[GroupKind, str]]:
        """Where an object that is not in the store really does not exist."""
        return {
            (key.kind.group_kind, key.namespace)
            for key, watch in self.watches.items()
            if watch.listed and not (watch.problem or key.purpose or self.outage)
        }

    def gaps(self) -> list[Gap]:
        fresh = self.fresh_scopes()
        found: dict[GroupKind, Gap] = {}
        for key, watch in self.watches.items():
            kind = key.kind.group_kind
            if watch.required and watch.problem and kind not in found:
                readable = tuple(sorted(fresh.get(kind, frozenset()) - {""}))
                found[kind] = Gap(kind, watch.problem, watch.forbidden, readable)
        return [*sorted(found.values(), key=lambda gap: gap.subject), *self.other_gaps]

    def state(self) -> tuple[ConnectionState, str]:
        lost = ConnectionState.STALE if self.listed else ConnectionState.UNREACHABLE
        if self.outage:
            return lost, self.outage
        if self.loading and self.recovering and self.listed:
            return lost, "reconnecting"
        if self.loading and not self.completed:
            done, total = self.progress
            listing = f"listing, {done} of {total} kinds done" if self.discovered else "connecting"
            return ConnectionState.CONNECTING, self.progress_note or listing
        required = [watch for watch in self.watches.values() if watch.required]
        if required and all(watch.problem for watch in required):
            if all(watch.forbidden for watch in required):
                return ConnectionState.UNREACHABLE, self._nothing_allowed(required[0].problem)
            return lost, next(watch.problem for watch in required if not watch.forbidden)
        gaps = self.gaps()
        return (
            (ConnectionState.PARTIAL, describe_gaps(gaps)) if gaps else (ConnectionState.LIVE, "")
        )

    def _nothing_allowed(self, example: str) -> str:
        tried = ", ".join(sorted({key.namespace for key in self.watches} - {""}))
        where = f" (tried namespace {tried}; name another with -n)" if tried else ""
        return f"not allowed to read anything that is judged{where}: {example}"


def describe_gaps(gaps: list[Gap]) -> str:
    """Names every kind, with those that fail alike together."""
    by_reason: dict[str, list[str]] = defaultdict(list)
    for gap in gaps:
        reason = "forbidden" if gap.forbidden else gap.reason
        if gap.forbidden and gap.readable_in:
            reason = f"forbidden outside {', '.join(gap.readable_in)}"
        by_reason[reason].append(gap.subject)
    return "; ".join(
        f"{reason}: {', '.join(names)}"
        if reason.startswith("forbidden")
        else f"{', '.join(names)}: {reason}"
        for reason, names in by_reason.items()
    )
