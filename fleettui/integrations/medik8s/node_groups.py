"""Joins NodeHealthChecks with the nodes of their cluster."""

from collections.abc import Sequence

from fleettui.analysis.integration import NodeGroups, PoolHints
from fleettui.analysis.node_groups import evidence
from fleettui.analysis.view import ClusterView
from fleettui.integrations.medik8s.node_health_checks import NODE_HEALTH_CHECK, assess
from fleettui.model.kinds import NODE
from fleettui.model.nodes.conditions import holding, read_conditions
from fleettui.model.objects import GroupKind
from fleettui.store.node_groups import NodeGroup

_OPENSHIFT_VERSION = GroupKind("config.openshift.io", "ClusterVersion")


class NodeHealthChecks(NodeGroups):
    """One group for each NodeHealthCheck."""

    kinds = check_kinds = frozenset({NODE_HEALTH_CHECK})

    def groups(self, view: ClusterView) -> Sequence[NodeGroup]:
        if not (checks := evidence.objects(view, NODE_HEALTH_CHECK)):
            return []
        doubt = evidence.doubt_about(view, NODE_HEALTH_CHECK) or evidence.doubt_about(view, NODE)
        versions = evidence.objects(view, _OPENSHIFT_VERSION).values()
        upgrading = any(holding(read_conditions(each), "Progressing") for each in versions)
        # Half a list of nodes could make a sound maxUnhealthy look too large.
        nodes = () if doubt and doubt.loading else evidence.nodes(view).values()
        groups = []
        for record, check in checks.items():
            group = assess(check, nodes, evidence.cluster_time(view), upgrading=upgrading)
            group.check, group.doubt = view.track(record), doubt
            groups.append(group)
        return evidence.finish(view, groups)

    def pool_hints(self, view: ClusterView) -> PoolHints:
        doubt = evidence.doubt_about(view, NODE_HEALTH_CHECK)
        return PoolHints(doubts=[doubt] if doubt else [])
