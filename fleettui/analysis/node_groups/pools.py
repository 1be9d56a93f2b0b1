"""Nodes that no check covers, grouped by their pool and judged by the config file."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping

from fleettui.analysis.node_groups.policy import Limits, NodePolicy
from fleettui.integrations.cluster_api.machine_health_checks import describe_timeout
from fleettui.model.nodes.conditions import DEFAULT_RULES, Symptom, describe_rules, symptoms
from fleettui.model.nodes.facts import Facts
from fleettui.model.nodes.members import Member
from fleettui.store.node_groups import CONFIG, NodeGroup, Setting

UNGROUPED = "ungrouped"
ADVISORY = "No check covers these nodes, so nothing remediates them."
_MAYBE_COVERED = "A check may cover these nodes unseen: {}."
_MACHINE = "cluster.x-k8s.io/machine"

# Karpenter's come first, as its nodes can carry a provider's label too.
_POOL_LABELS = (
    "karpenter.sh/nodepool",
    "karpenter.sh/provisioner-name",
    "eks.amazonaws.com/nodegroup",
    "alpha.eksctl.io/nodegroup-name",
    "cloud.google.com/gke-nodepool",
    "kubernetes.azure.com/agentpool",
    "agentpool",
    "kops.k8s.io/instancegroup",
    "hypershift.openshift.io/nodePool",
)
_MACHINE_POOL_LABELS = tuple(
    f"cluster.x-k8s.io/{owner}-name" for owner in ("deployment", "pool", "control-plane", "set")
)
_ROLE = "node-role.kubernetes.io/"
# A kubelet's first report comes with its registration, or just after.
_FIRST_REPORT_SECONDS = 10


def pool_of(node: Facts, machine: Facts | None = None) -> str:
    names = [
        *(node.labels.get(label) for label in _POOL_LABELS),
        *(machine.labels.get(label) for label in _MACHINE_POOL_LABELS if machine),
        node.annotations.get("cluster.x-k8s.io/owner-name"),
        "control-plane" if node.control_plane else "",
        *sorted(label.removeprefix(_ROLE) for label in node.labels if label.startswith(_ROLE)),
    ]
    return next(filter(None, names), UNGROUPED)


def assess(
    nodes: Iterable[Facts],
    machines: Iterable[Facts],
    policy: NodePolicy,
    now: float,
    unseen: str = "",
) -> list[NodeGroup]:
    """`unseen` says why some checks are out of sight, if any are."""
    by_node = {machine.node_name: machine for machine in machines}
    pools: Mapping[str, list[Facts]] = defaultdict(list)
    for node in nodes:
        pools[pool_of(node, by_node.get(node.name))].append(node)
    return [
        _group(name, pool, policy.limits(name), now, unseen or _machines_unseen(pool, by_node))
        for name, pool in pools.items()
    ]


def _machines_unseen(nodes: Iterable[Facts], by_node: Container[str]) -> str:
    unseen = any(_MACHINE in node.annotations and node.name not in by_node for node in nodes)
    return "their Machines are not read; --management names the cluster that has them" * unseen


def _group(name: str, nodes: list[Facts], limits: Limits, now: float, unseen: str) -> NodeGroup:
    values = {
        "maxUnhealthy": str(limits.max_unhealthy),
        "nodeStartupTimeout": describe_timeout(limits.startup_timeout),
        "unhealthyConditions": describe_rules(limits.rules),
    }
    return NodeGroup(
        name,
        CONFIG,
        members=[Member.judged(node, _symptoms(node, limits), now) for node in nodes],
        assessed=True,
        tolerated=limits.max_unhealthy.rounded_down(len(nodes)),
        settings=[Setting(key, value, limits.origins[key]) for key, value in values.items()],
        notes=[_MAYBE_COVERED.format(unseen) if unseen else ADVISORY],
    )


def _symptoms(node: Facts, limits: Limits) -> list[Symptom]:
    found = symptoms(limits.rules, node.conditions)
    if _has_never_been_ready(node):
        timed = limits.startup_timeout and node.created
        deadline = (node.created or 0) + limits.startup_timeout if timed else None
        if timed and limits.rules is DEFAULT_RULES:
            found = []  # or no timeout longer than theirs would ever count
        found.append(Symptom("not Ready since it joined", node.created, deadline))
    return found


def _has_never_been_ready(node: Facts) -> bool:
    ready = node.conditions.get("Ready")
    if ready is None or ready.reason == "NodeStatusNeverUpdated":
        return True
    if ready.status != "False" or ready.since is None or node.created is None:
        return False
    return abs(ready.since - node.created) <= _FIRST_REPORT_SECONDS
