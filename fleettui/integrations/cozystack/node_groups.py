"""Compares what Cozystack's objects ask for with the MachineHealthChecks that exist."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from fleettui.analysis.integration import NodeGroups
from fleettui.analysis.node_groups import evidence
from fleettui.analysis.node_groups.verdicts import RULE
from fleettui.analysis.view import ClusterView
from fleettui.integrations.cluster_api.kinds import MACHINE_HEALTH_CHECK
from fleettui.integrations.cozystack.rendering import CLUSTER, POOL, Rendering, explain, render
from fleettui.model.objects import Name
from fleettui.model.reasons import Reason
from fleettui.model.verdict import Status, Verdict
from fleettui.store.node_groups import Doubt, NodeGroup
from fleettui.store.records import Record


class CozystackNodeGroups(NodeGroups):
    """Notes on the live checks, and a group for each check that should exist and does not."""

    kinds = frozenset({CLUSTER, POOL})

    def groups(self, view: ClusterView) -> Sequence[NodeGroup]:
        return [
            NodeGroup(
                name,
                source=record.kind.kind,
                namespace=namespace,
                cluster=view.name,
                check=view.track(record),
                settings=rendering.settings,
                mistake="; ".join(rendering.mistakes),
                doubt=evidence.doubt_about(view, MACHINE_HEALTH_CHECK, namespace)
                or Doubt("its MachineHealthCheck does not exist", unwatched=True),
            )
            for (namespace, name), (record, rendering) in view.memo(_renderings).items()
            if not view.exists(MACHINE_HEALTH_CHECK, namespace, name)
        ]

    def annotate(self, view: ClusterView, group: NodeGroup) -> NodeGroup:
        check = group.check
        if check is None or check.group_kind != MACHINE_HEALTH_CHECK:
            return group
        if (source := view.memo(_renderings).get((check.namespace, check.name))) is None:
            return group
        annotated = replace(group, notes=list(group.notes), settings=list(group.settings))
        explain(annotated, view.track(check).open(), source[1])
        return annotated

    def verdicts(self, view: ClusterView) -> Iterable[tuple[Record, Verdict]]:
        mistakes: dict[Record, dict[str, None]] = defaultdict(dict)
        for record, rendering in view.memo(_renderings).values():
            for mistake in rendering.mistakes:
                mistakes[record][mistake] = None
        return [
            (r, Verdict(Status.DEGRADED, "; ".join(found), RULE, reason=Reason.NODE_CHECK_INVALID))
            for r, found in mistakes.items()
        ]


def _renderings(view: ClusterView) -> Mapping[Name, tuple[Record, Rendering]]:
    """What each object asks for, by the name of the MachineHealthCheck that is made of it."""
    return {
        (record.namespace, rendering.check_name): (record, rendering)
        for kind in (CLUSTER, POOL)
        for record, obj in evidence.objects(view, kind).items()
        for rendering in render(obj)
    }
