"""Brings what follows from several objects up to date with the objects themselves."""

import time
from collections import defaultdict

from fleettui.analysis.diagnosis.cause import Derived
from fleettui.analysis.diagnosis.derived import derive
from fleettui.analysis.diagnosis.missing import note_missing
from fleettui.analysis.node_groups.verdicts import check_verdicts
from fleettui.analysis.problems import cluster_problems, known_problems
from fleettui.store.cluster import Cluster
from fleettui.store.fleet import Fleet

_HEAD_START_SECONDS = 10.0  # for a cluster with news, over one in which objects merely changed


def settle(fleet: Fleet, now: float) -> None:
    of_checks = _verdicts_of_checks(fleet, now)
    for cluster in fleet.clusters.values():
        if not _is_settled(cluster, of_checks[cluster.name], now):
            _settle(cluster, of_checks[cluster.name], now)


def settle_for_a_screen(fleet: Fleet, now: float, seconds: float, *, managed_only: bool) -> None:
    """Finds problems too. Clusters that it has no time for are left `lagging`, and come first next.

    In an outage across a big fleet, to do all of them at once would freeze the keys.
    """
    of_checks, can_wait = _verdicts_of_checks(fleet, now), []

    def attend(cluster: Cluster) -> None:
        if cluster.lagging:
            cluster.lagging = False
            fleet.touch()
        _settle(cluster, of_checks[cluster.name], now)
        cluster_problems(fleet, cluster, now)

    for cluster in fleet.clusters.values():
        if _is_settled(cluster, of_checks[cluster.name], now):
            continue
        # Only a cluster that shows a problem already may wait, so none is green for being late.
        if any(p.concerns(managed_only=managed_only) for p in known_problems(cluster)):
            can_wait.append(cluster)
        else:
            attend(cluster)
    can_wait.sort(key=lambda cluster: cluster.settled_at - _HEAD_START_SECONDS * cluster.has_news)
    deadline = time.thread_time() + seconds
    for place, cluster in enumerate(can_wait):
        if place and time.thread_time() > deadline:
            cluster.lagging = True
        else:
            attend(cluster)


def _verdicts_of_checks(fleet: Fleet, now: float) -> dict[str, Derived]:
    of_checks: dict[str, Derived] = defaultdict(dict)
    for record, verdict in check_verdicts(fleet, now).items():
        of_checks[record.cluster][record] = verdict
    return of_checks


def _is_settled(cluster: Cluster, of_checks: Derived, now: float) -> bool:
    return not cluster.lagging and cluster.settled_on == (cluster.moment(now), of_checks)


def _settle(cluster: Cluster, of_checks: Derived, now: float) -> None:
    if not cluster.connection.lost:
        note_missing(cluster, now)
        derived = derive(cluster, now) | of_checks
        for record in cluster.derived - derived.keys():
            cluster.derive(record, None, now)
        for record, verdict in derived.items():
            cluster.derive(record, verdict, now)
        cluster.baseline_taken = cluster.coverage.completed
    cluster.settled_on = cluster.moment(now), of_checks
    cluster.settled_at, cluster.has_news = now, False
