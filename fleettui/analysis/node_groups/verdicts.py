"""The verdicts of the check objects themselves, which their rules cannot reach without nodes."""

from collections import defaultdict
from functools import partial
from math import inf
from typing import NamedTuple

from fleettui.analysis.node_groups.kinds import CHECK_KINDS, COZYSTACK_KINDS, MACHINE_HEALTH_CHECK
from fleettui.analysis.node_groups.survey import checked_groups, renderings
from fleettui.model.nodes.members import State
from fleettui.model.verdict import RANK, Status, Verdict
from fleettui.store.cluster import Cluster
from fleettui.store.fleet import Fleet
from fleettui.store.node_groups import NodeGroup
from fleettui.store.records import Record

RULE = "builtin/node-health"

_JUDGED_KINDS = (*CHECK_KINDS, *COZYSTACK_KINDS)


class _Findings(NamedTuple):
    cache_key: object
    expires: float
    verdicts: dict[Record, Verdict]


def check_verdicts(fleet: Fleet, now: float) -> dict[Record, Verdict]:
    """Called many times a second, so a cluster in which nothing happened costs one comparison."""
    verdicts: dict[Record, Verdict] = {}
    for cluster in fleet.clusters.values():
        if cluster.kind_stores.keys().isdisjoint(_JUDGED_KINDS):
            continue
        # Only a MachineHealthCheck depends on other clusters.
        revision = (
            fleet.revision if MACHINE_HEALTH_CHECK in cluster.kind_stores else cluster.revision
        )
        cache_key = revision, cluster.clock_skew
        last: _Findings | None = cluster.recall(RULE)
        if last is None or last.cache_key != cache_key or now >= last.expires:
            last = cluster.remember(
                RULE, (cache_key, now), partial(_find, fleet, cluster, cache_key, now)
            )
        verdicts.update(last.verdicts)
    return verdicts


def echoes_a_gap(record: Record) -> bool:
    """Whether a check is Unknown only because of what some cluster's connection already says."""
    verdict = record.derived
    return verdict is not None and verdict.rule == RULE and verdict.status is Status.UNKNOWN


def _find(fleet: Fleet, cluster: Cluster, cache_key: object, now: float) -> _Findings:
    # A mistake in a check takes no nodes to see, so the shard that reports the check must find it.
    reported_here = fleet.shard.owns(cluster.name)
    groups = list(checked_groups(fleet, cluster, now, of_every_shard=reported_here))
    found = {g.check: _verdict_of(g, g.check) for g in groups if g.check} | _unrenderable(cluster)
    verdicts = {
        record: _unless_outdone(record, verdict)
        for record, verdict in found.items()
        # With no verdict of its own, it is out of scope or meant to be ignored.
        if verdict and record.own and not record.deleting
    }
    return _Findings(cache_key, min((group.expires for group in groups), default=inf), verdicts)


def _unrenderable(cluster: Cluster) -> dict[Record, Verdict]:
    mistakes: dict[Record, dict[str, None]] = defaultdict(dict)
    for record, rendering in renderings(cluster).values():
        for mistake in rendering.mistakes:
            mistakes[record][mistake] = None
    return {r: Verdict(Status.DEGRADED, "; ".join(found), RULE) for r, found in mistakes.items()}


def _verdict_of(group: NodeGroup, check: Record) -> Verdict | None:
    if not group.doubt or group.broken:
        return Verdict(group.status, _message(group), RULE, group.blocked_since)
    # Without nodes, what the controller reports is the best evidence that there is.
    if group.doubt.unwatched or (check.own and check.own.status is Status.DEGRADED):
        return None
    status = Status.PROGRESSING if group.doubt.loading else group.status
    return Verdict(status, group.summary, RULE, provisional=True)


def _message(group: NodeGroup) -> str:
    """Away from the table's counts, "can lose 2 more" would not say what is amiss."""
    ailing = (State.UNHEALTHY, State.PENDING) if group.allowed else ()
    counts = ", ".join(f"{n} {state.lower()}" for state in ailing if (n := group.count(state)))
    return f"{counts}; {group.summary}" if counts else group.summary


def _unless_outdone(record: Record, verdict: Verdict) -> Verdict:
    """It stands in for the built-in rule only, so a worse result from any other still wins."""
    for result in record.results:
        counts = result.profile in ("", record.deployed_by)
        own = result.failed or not result.rule.startswith("builtin/")
        if counts and own and RANK[result.status] < RANK[verdict.status]:
            verdict = result
    return verdict
