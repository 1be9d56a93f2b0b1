"""Nodes that no check covers, grouped by their pool and judged by the config file."""

from collections import ChainMap, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from fleettui.analysis.integration import PoolHints
from fleettui.analysis.node_groups.policy import Limits, NodePolicy
from fleettui.model.nodes.conditions import (
    DEFAULT_RULES,
    Symptom,
    describe_rules,
    describe_timeout,
    symptoms,
)
from fleettui.model.nodes.labels import POOL_LABELS
from fleettui.model.nodes.members import Member
from fleettui.model.nodes.targets import HealthCheckTarget
from fleettui.store.node_groups import ADVISORY_NOTE, CONFIG, NodeGroup, Setting

UNGROUPED = "ungrouped"
_MAYBE_COVERED = "A check may cover these nodes unseen: {}."

_ROLE = "node-role.kubernetes.io/"
# A kubelet's first report comes with its registration, or just after.
_FIRST_REPORT_SECONDS = 10


def pool_of(node: HealthCheckTarget, hinted: str = "") -> str:
    """The name of a node's pool. `hinted` is the one that an integration gives."""
    names = [
        *(node.labels.get(label) for label in POOL_LABELS),
        hinted,
        "control-plane" if node.control_plane else "",
        *sorted(label.removeprefix(_ROLE) for label in node.labels if label.startswith(_ROLE)),
    ]
    return next(filter(None, names), UNGROUPED)


def assess(
    nodes: Iterable[HealthCheckTarget],
    hints: Sequence[PoolHints],
    policy: NodePolicy,
    now: float,
    unseen: str = "",
) -> list[NodeGroup]:
    """The nodes' pools. `unseen` says why some checks are out of sight, if any are."""
    hinted = ChainMap(*(dict(each.pools) for each in hints))
    maybe_covered = ChainMap(*(dict(each.maybe_covered) for each in hints))
    pools: Mapping[str, list[HealthCheckTarget]] = defaultdict(list)
    for node in nodes:
        pools[pool_of(node, hinted.get(node.name, ""))].append(node)
    groups = []
    for name, pool in pools.items():
        why = unseen or next((maybe_covered[n.name] for n in pool if n.name in maybe_covered), "")
        groups.append(_group(name, pool, policy.limits(name), now, why))
    return groups


def _group(
    name: str, nodes: list[HealthCheckTarget], limits: Limits, now: float, unseen: str
) -> NodeGroup:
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
        notes=[_MAYBE_COVERED.format(unseen) if unseen else ADVISORY_NOTE],
    )


def _symptoms(node: HealthCheckTarget, limits: Limits) -> list[Symptom]:
    found = symptoms(limits.rules, node.conditions)
    if _has_never_been_ready(node):
        timed = limits.startup_timeout and node.created
        deadline = (node.created or 0) + limits.startup_timeout if timed else None
        if timed and limits.rules is DEFAULT_RULES:
            found = []  # or no timeout longer than theirs would ever count
        found.append(Symptom("not Ready since it joined", node.created, deadline))
    return found


def _has_never_been_ready(node: HealthCheckTarget) -> bool:
    ready = node.conditions.get("Ready")
    if ready is None or ready.reason == "NodeStatusNeverUpdated":
        return True
    if ready.status != "False" or ready.since is None or node.created is None:
        return False
    return abs(ready.since - node.created) <= _FIRST_REPORT_SECONDS
