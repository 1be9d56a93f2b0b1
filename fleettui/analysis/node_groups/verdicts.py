"""The verdicts of the check objects themselves, which their rules cannot reach without nodes."""

from fleettui.model.nodes.members import State
from fleettui.model.verdict import RANK, Status, Verdict
from fleettui.store.node_groups import NodeGroup
from fleettui.store.records import Record

RULE = "builtin/node-health"


def verdict_of(group: NodeGroup, check: Record) -> Verdict | None:
    if not group.doubt or group.broken:
        return Verdict(
            group.status, _message(group), RULE, group.blocked_since, reason=group.cause or ""
        )
    # Without nodes, what the controller reports is the best evidence that there is.
    if group.doubt.unwatched or (check.own and check.own.status is Status.DEGRADED):
        return None
    status = Status.PROGRESSING if group.doubt.loading else group.status
    return Verdict(status, group.summary, RULE, provisional=True)


def _message(group: NodeGroup) -> str:
    """The summary with its counts, as "can lose 2 more" alone would not say what is amiss."""
    ailing = (State.UNHEALTHY, State.PENDING) if group.allowed else ()
    counts = ", ".join(f"{n} {state.lower()}" for state in ailing if (n := group.count(state)))
    return f"{counts}; {group.summary}" if counts else group.summary


def unless_outdone(record: Record, verdict: Verdict) -> Verdict:
    """The verdict, or a worse result of another rule: it stands in for the built-in one only."""
    for result in record.results:
        counts = result.profile in ("", record.deployed_by)
        own = result.failed or not result.rule.startswith("builtin/")
        if counts and own and RANK[result.status] < RANK[verdict.status]:
            verdict = result
    return verdict
