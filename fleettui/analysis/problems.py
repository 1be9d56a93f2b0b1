"""One row for each cause, however many objects and clusters show its symptoms."""

import re
from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from fleettui.analysis.applications.problems import by_profile
from fleettui.analysis.diagnosis.grouping import Group, group_by_cause
from fleettui.analysis.diagnosis.links import dead_node_of
from fleettui.analysis.node_groups.problems import group_problems
from fleettui.analysis.node_groups.verdicts import echoes_a_gap
from fleettui.model import kinds
from fleettui.model.problem import Problem
from fleettui.model.text import counted
from fleettui.model.verdict import RANK, Status
from fleettui.store.cluster import Cluster
from fleettui.store.coverage import ConnectionState
from fleettui.store.fleet import Fleet
from fleettui.store.records import Record

_BAD = (Status.DEGRADED, Status.MISSING, Status.UNKNOWN)
_COUNT = re.compile(r"[1-9]\d*")  # not zero: none at all is another matter than too few


def find_problems(fleet: Fleet, now: float, *, managed_only: bool = False) -> list[Problem]:
    """Worst first, and of equals the most widespread, then the newest."""
    alike: dict[tuple[str, ...], list[Problem]] = defaultdict(list)
    for cluster in fleet.clusters.values():
        for problem in by_profile(fleet, cluster, cluster_problems(fleet, cluster, now)):
            if problem.concerns(managed_only=managed_only):
                alike[problem.identity].append(problem)
    problems = [fold(group) for group in alike.values()]
    problems += [p for p in group_problems(fleet, now) if p.concerns(managed_only=managed_only)]
    problems += [
        Problem(("rule", "", "", error), Status.UNKNOWN, "rule refused", error)
        for error in fleet.rule_errors
    ]
    return sorted(problems, key=_urgency)


def _urgency(problem: Problem) -> tuple[int, int, float, tuple[str, ...]]:
    began = problem.since if problem.since_known else None
    return problem.rank, -len(problem.clusters), -(began or 0), problem.identity


def fold(group: list[Problem]) -> Problem:
    if len(group) == 1:
        return group[0]
    group.sort(key=lambda problem: problem.rank)
    first = min(group, key=lambda problem: problem.since or float("inf"))
    return replace(
        group[0],
        clusters=tuple(name for problem in group for name in problem.clusters),
        records=tuple(record for problem in group for record in problem.records),
        parts=tuple(group),
        since=first.since,
        since_known=first.since_known,
    )


def cluster_problems(fleet: Fleet, cluster: Cluster, now: float) -> list[Problem]:
    if cluster.lagging:
        return list(known_problems(cluster))
    return cluster.remember(
        "problems",
        cluster.moment(now),
        lambda: [*_of_connection(cluster), *_of_objects(fleet, cluster, now)],
    )


def known_problems(cluster: Cluster) -> Iterator[Problem]:
    """As last found, less those of objects that have gone since."""
    yield from _of_connection(cluster)
    for problem in cluster.recall("problems") or ():
        if problem.records and cluster.holds(problem.records[0]):
            yield problem


def _of_connection(cluster: Cluster) -> Iterator[Problem]:
    waits_for_login = (
        cluster.connection is ConnectionState.CONNECTING and cluster.coverage.progress_note
    )
    if cluster.connection.lost or cluster.connection is ConnectionState.PARTIAL or waits_for_login:
        yield Problem(
            ("cluster", "", "", cluster.name, "lost" if cluster.connection.lost else "partly"),
            Status.UNKNOWN if waits_for_login else cluster.connection,
            f"cluster {cluster.name}",
            cluster.connection_message,
            (cluster.name,),
            cluster.connection_since,
        )


def _of_objects(fleet: Fleet, cluster: Cluster, now: float) -> Iterator[Problem]:
    troubled = [
        record
        for record in cluster.unhealthy()
        if (record.was(*_BAD) or record.is_stuck(now, fleet.stuck_after))
        and not echoes_a_gap(record)
    ]
    for group in group_by_cause(cluster, troubled, now):
        yield _problem(fleet, cluster, group)


def _problem(fleet: Fleet, cluster: Cluster, group: Group) -> Problem:
    anchor, cause, members = group.anchor, group.cause, group.members
    verdicts = {record: verdict for record in members if (verdict := record.verdict)}
    lead = min(verdicts, key=lambda record: (RANK[verdicts[record].status], record is not anchor))
    dated = [record for record in members if record.was(verdicts[lead].status)]
    first = min(dated, key=lambda record: (not record.since_known, record.since or 0))
    status, why = verdicts[lead].status, cause.text
    stuck = status is Status.PROGRESSING
    # Counts differ between clusters and over time, while the failure stays the same.
    signature = cause.signature or _COUNT.sub("#", cause.text)
    if anchor.group_kind == kinds.NODE:
        # Nodes that share a name are still different machines.
        signature = f"{cluster.name}: {why.partition(': ')[0]}"
        why = _with_stranded_pods(cluster, anchor, why)
        first = anchor if anchor in dated else first
    stale = lead.stale_since is not None
    if stale:
        why = f"stale; was {status}: {why}"
    return Problem(
        (*anchor.key[1:], signature, "stale" * stale),
        Status.UNKNOWN if stale else status,
        fleet.title(anchor),
        f"stuck: {why}" if stuck else why,
        (cluster.name,),
        first.since,
        first.since_known,
        # A workload can be at strength while one pod is at fault, and then the pod has the story.
        (anchor if anchor in verdicts or anchor.group_kind == kinds.NODE else lead,),
        stale,
        stuck,
        any(record.deployed_by for record in members),
    )


def _with_stranded_pods(cluster: Cluster, node: Record, why: str) -> str:
    pods = [pod for pod in cluster.relations.pods_on(node.name) if dead_node_of(cluster, pod)]
    if not pods:
        return why
    headline, colon, detail = why.partition(": ")
    doubt = " in doubt" if node.phase == "Unknown" else ""
    return f"{headline}, {counted(len(pods), 'pod')}{doubt}{colon}{detail}"
