"""Writes the results of analysis into the store."""

from fleettui.analysis import results
from fleettui.analysis.results import Result
from fleettui.model.verdict import Judgement
from fleettui.store.writer import ClusterWriter, FleetWriter


def apply_result(writer: FleetWriter, result: Result, now: float) -> None:
    match result:
        case results.ClusterResult(name):
            # The cluster may have left the fleet since the pass began.
            if cluster := writer.clusters.get(name):
                _apply_to_cluster(cluster, result, now)
        case results.ApplicationAssessed(key, status):
            writer.set_application_status(key, status)
        case results.ProblemsRanked(problems, of_rules):
            writer.set_problems(problems, of_rules)


def _apply_to_cluster(writer: ClusterWriter, result: results.ClusterResult, now: float) -> None:
    match result:
        case results.DerivedVerdict(_, record, verdict):
            writer.set_derived(record, verdict, now)
        case results.CauseFound(_, record, cause, since):
            writer.set_cause(record, cause, since)
        case results.ProblemsFound(_, query, problems):
            writer.set_problems(query, problems)
        case results.ChecksSkipped(_, not_checked):
            writer.set_not_checked(not_checked)
        case results.NodeGroupsFound(_, groups, doubt):
            writer.set_node_groups(groups, doubt)
        case results.MissingObjects(_, add, remove):
            for record in remove:
                writer.remove(record, now)
            for kind, name, verdict in add:
                writer.upsert(kind, name, {}, b"", Judgement((verdict,)), now)
