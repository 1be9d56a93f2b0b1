"""Gathers a cluster's node groups from the integrations, and adds pools for the other nodes."""

from collections.abc import Sequence

from fleettui.analysis.diagnosis.base import evidence as observed
from fleettui.analysis.integration import Integrations, PoolHints
from fleettui.analysis.node_groups import evidence, pools
from fleettui.analysis.node_groups.policy import NodePolicy
from fleettui.analysis.node_groups.verdicts import unless_outdone, verdict_of
from fleettui.analysis.problems.next_steps import next_step
from fleettui.analysis.results import NodeGroupsFound
from fleettui.analysis.view import ClusterView
from fleettui.model import kinds
from fleettui.model.nodes.members import State
from fleettui.model.objects import ObjectKey
from fleettui.model.problem import Impact, Problem, ProblemId, summarize
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.node_groups import NodeGroup
from fleettui.store.records import Record


class NodeGroupAssessment:
    """The queries about node groups. Each takes the cluster that defines the groups."""

    def __init__(self, integrations: Integrations, policy: NodePolicy) -> None:
        self._providers = integrations.node_groups
        self._check_kinds = integrations.node_check_kinds
        self._policy = policy

    def shown(self, view: ClusterView) -> NodeGroupsFound:
        groups, doubt = view.memo(self._in_scope), evidence.doubt_about(view, kinds.NODE)
        return NodeGroupsFound(view.name, groups, doubt)

    def verdicts(self, view: ClusterView) -> list[tuple[Record, Verdict]]:
        # A mistake in a check takes no nodes to see, so the shard that exports the check finds it.
        exported_here = view.fleet.shard.owns(view.name)
        found = [
            (group.check, verdict_of(group, view.track(group.check)))
            for group in view.memo(self._checked)
            if group.check and group.check.group_kind in self._check_kinds
            if exported_here or not group.elsewhere
        ]
        found += [pair for provider in self._providers for pair in provider.verdicts(view)]
        return [
            (record, unless_outdone(record, verdict))
            for record, verdict in found
            # With no verdict of its own, it is out of scope or meant to be ignored.
            if verdict and view.track(record).own and not record.deleting
        ]

    def problems(self, view: ClusterView) -> list[Problem]:
        """Blocked groups. One whose check is Degraded has a problem already, as any object does."""
        return [
            _problem(group)
            for group in view.memo(self._in_scope)
            if group.blocked and not (group.check and view.track(group.check).was(Status.DEGRADED))
        ]

    def _in_scope(self, view: ClusterView) -> list[NodeGroup]:
        checked = (group for group in view.memo(self._checked) if not group.elsewhere)
        groups = [g for g in checked if not g.check or view.track(g.check).in_scope]
        return groups + view.memo(self._pools)

    def _checked(self, view: ClusterView) -> list[NodeGroup]:
        groups = [group for provider in self._providers for group in view.memo(provider.groups)]
        for provider in self._providers:
            groups = [provider.annotate(view, group) for group in groups]
        return groups

    def _covered(self, view: ClusterView) -> frozenset[str]:
        """The names of the nodes that a check covers, here or from the management cluster."""
        homes = {view, view.fleet.management or view}
        groups = (g for home in homes for g in home.memo(self._checked) if g.cluster == view.name)
        return frozenset(member.name for group in groups for member in group.members)

    def _pools(self, view: ClusterView) -> list[NodeGroup]:
        if not (nodes := evidence.nodes(view)):
            return []
        hints: Sequence[PoolHints] = [view.memo(each.pool_hints) for each in self._providers]
        # Until the checks are listed, it is not known which nodes they leave over.
        hidden = next((d for each in hints for d in each.doubts if not d.unwatched), None)
        doubt = evidence.doubt_about(view, kinds.NODE)
        unseen = "the scope is narrowed" if view.fleet.narrowed else ""
        covered = view.memo(self._covered)
        groups = pools.assess(
            (node for name, node in nodes.items() if name not in covered),
            hints,
            self._policy,
            evidence.cluster_time(view),
            unseen=hidden.reason if hidden else unseen,
        )
        for group in groups:
            group.doubt = doubt or (hidden if hidden and hidden.loading else None)
        in_scope = view.memo(_nodes_in_scope) if view.fleet.narrowed else nodes
        shown = (g for g in groups if any(member.name in in_scope for member in g.members))
        return evidence.finish(view, shown)


def _nodes_in_scope(view: ClusterView) -> frozenset[str]:
    return frozenset(r.name for r in view.records_of(kinds.NODE) if view.track(r).in_scope)


def _problem(group: NodeGroup) -> Problem:
    since, reason = group.blocked_since, Reason.REMEDIATION_BLOCKED
    return Problem(
        id=str(ProblemId(reason, group.subject, group.source, group.cluster)),
        subject=group.subject,
        status=Status.DEGRADED,
        # No controller acts on an advisory budget, so it holds nothing back.
        impact=Impact.AT_RISK if group.advisory else Impact.IMPAIRED,
        reason=str(reason),
        summary=summarize(group.summary),
        title=f"node group {group.name}",
        culprit=ObjectKey(group.cluster, *group.subject),
        clusters=(group.cluster,),
        ready=(group.count(State.HEALTHY) or 0, len(group.members)),
        since=since and since - group.skew,
        evidence=observed(*(("spec", str(setting)) for setting in group.settings)),
        next_step=next_step(reason),
        managed=group.managed,
    )
