"""What analysis hands to the monitor, which writes it into the store."""

from collections.abc import Sequence

from msgspec import Struct

from fleettui.model.cause import Cause
from fleettui.model.clusters import ClusterIdentity
from fleettui.model.objects import GroupVersionKind, Name
from fleettui.model.problem import NotChecked, Problem
from fleettui.model.verdict import Verdict
from fleettui.store.applications import ApplicationStatus
from fleettui.store.node_groups import Doubt, NodeGroup
from fleettui.store.records import Record


class ClusterResult(Struct, frozen=True):
    """A result about one cluster."""

    cluster: str


class MissingObjects(ClusterResult, frozen=True):
    """Placeholders for objects that should exist and do not."""

    add: Sequence[tuple[GroupVersionKind, Name, Verdict]]
    remove: Sequence[Record]


class DerivedVerdict(ClusterResult, frozen=True):
    """The verdict that related objects give a record, or None if they no longer give one."""

    record: Record
    verdict: Verdict | None


class CauseFound(ClusterResult, frozen=True):
    """A record's cause, and when that began if the record does not tell its own time."""

    record: Record
    cause: Cause | None
    since: float | None


class ProblemsFound(ClusterResult, frozen=True):
    """The problems that one query finds, in place of those that it found before."""

    query: int
    problems: Sequence[Problem]


class ChecksSkipped(ClusterResult, frozen=True):
    """What could not be checked in a cluster."""

    not_checked: Sequence[NotChecked]


class NodeGroupsFound(ClusterResult, frozen=True):
    """The node groups that a cluster defines."""

    groups: Sequence[NodeGroup]
    doubt: Doubt | None  # why its nodes cannot all be seen


class ApplicationAssessed(Struct, frozen=True):
    """An application's health, or None if it is gone."""

    key: tuple[str, ClusterIdentity | None]
    status: ApplicationStatus | None


class ProblemsRanked(Struct, frozen=True):
    """The fleet's problems, folded and in order."""

    problems: Sequence[Problem]
    of_rules: Sequence[Problem]


Result = ClusterResult | ApplicationAssessed | ProblemsRanked
