"""Blocked groups on the first screen."""

from fleettui.analysis.node_groups.survey import node_groups
from fleettui.model.problem import Problem
from fleettui.model.verdict import Status
from fleettui.store.fleet import Fleet
from fleettui.store.node_groups import NodeGroup


def group_problems(fleet: Fleet, now: float) -> list[Problem]:
    """A check that is Degraded has a row already, as any object does."""
    return [
        _problem(group)
        for group in node_groups(fleet, now)
        if group.blocked and not (group.check and group.check.was(Status.DEGRADED))
    ]


def group_behind(fleet: Fleet, problem: Problem, now: float) -> NodeGroup | None:
    for group in node_groups(fleet, now):
        named = problem.records and group.check is problem.records[0]
        if problem.identity == _identity(group) or (named and _nodes_explain(group)):
            return group
    return None


def _nodes_explain(group: NodeGroup) -> bool:
    """Not so for a mistake in the check, or for what another rule holds against it."""
    return group.status is Status.DEGRADED and not group.broken


def _identity(group: NodeGroup) -> tuple[str, ...]:
    return "nodes", group.cluster, f"{group.source}/{group.namespace}", group.name


def _problem(group: NodeGroup) -> Problem:
    since = group.blocked_since
    return Problem(
        _identity(group),
        Status.DEGRADED,
        f"node group {group.name}",
        group.summary,
        (group.cluster,),
        since and since - group.skew,
        managed=group.managed,
    )
