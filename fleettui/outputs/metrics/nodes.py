"""Series for node groups. A group that cannot be counted has no counts, rather than zeros."""

from fleettui.model.nodes.members import State
from fleettui.outputs.metrics.gauge import Gauge
from fleettui.query.node_groups import node_groups
from fleettui.store.fleet import Fleet

_LABELS = ("cluster", "namespace", "name", "source")


def node_group_series(fleet: Fleet) -> list[Gauge]:
    def gauge(name: str, documentation: str, *more: str) -> Gauge:
        return Gauge(f"node_group_{name}", documentation, *_LABELS, *more)

    status = gauge("status", "1 for the group's status.", "status")
    nodes = gauge("nodes", "Nodes that are Healthy, Pending or Unhealthy.", "state")
    required = gauge("required_healthy", "Healthy nodes that remediation needs.")
    spare = gauge("can_lose", "Further nodes that can fail within the budget.")
    allowed = gauge("remediation_allowed", "1 when an unhealthy node would be remediated.")
    blocked = gauge("blocked", "1 when a node is unhealthy and remediation is held back.")
    found = node_groups(fleet, managed_only=fleet.managed_only)
    groups = {(g.cluster, g.namespace, g.name, g.source): g for g in found}
    for labels, group in groups.items():
        status.add(1, *labels, group.status)
        for state in (State.HEALTHY, State.PENDING, State.UNHEALTHY):
            if (count := group.count(state)) is not None:
                nodes.add(count, *labels, state)
        for series, value in (
            (required, group.required),
            (spare, group.can_lose),
            (allowed, group.allowed),
            (blocked, group.blocked if group.known else None),
        ):
            if value is not None:
                series.add(value, *labels)
    return [status, nodes, required, spare, allowed, blocked]
