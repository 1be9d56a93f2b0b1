"""A report as it is published: small enough for etcd, and dated by the server's clock."""

import json
import re
from typing import Any

from fleettui.analysis.diagnosis.nodes import stranding_node
from fleettui.model import kinds, reports
from fleettui.model.clusters import ConnectionState
from fleettui.model.objects import Object
from fleettui.model.problem import CLUSTER
from fleettui.model.problem_format import reported_problem
from fleettui.model.text import shortened
from fleettui.model.times import format_instant
from fleettui.model.verdict import Status
from fleettui.outputs.documents import report_outline, resource_status, worst_first
from fleettui.sources.settings import Scope
from fleettui.store.cluster import Cluster
from fleettui.store.fleet import Fleet
from fleettui.store.records import Record

# A third of etcd's default limit, as every version stays there until the next compaction.
MOST_BYTES = 512 * 1024
_MOST_BYTES_OF_PROBLEMS = MOST_BYTES // 2
LONGEST_MESSAGE = 1000
MOST_UNREADABLE = 100

OWNER_LABEL = "app.kubernetes.io/managed-by", "fleettui"
# Lets a report be told apart without fetching it.
CLUSTER_ANNOTATION = "fleettui.io/cluster"

# JSON writes these as surrogates, which the YAML parser behind server-side apply refuses.
_UNWRITABLE = re.compile("[\ud800-\udfff\U00010000-\U0010ffff]")


def published_report(
    fleet: Fleet,
    cluster: Cluster,
    now: float,
    namespace: str,
    *,
    heartbeat: int,
    skew: float,
    scope: str,
    with_problems: bool,
) -> Object:
    """The report to write. `skew` is the management cluster's clock less ours."""
    report: Object = _tidy(report_outline(fleet, cluster, now, namespace))
    status = report["status"]
    status |= {"lastEvaluationTime": format_instant(now + skew), "heartbeatSeconds": heartbeat}
    if scope:
        status["scope"] = _tidy(scope)
    if cluster.connection.state is not ConnectionState.LIVE:
        status["connection"]["since"] = format_instant(cluster.connection.since + skew)
    if "unreadable" in status:
        del status["unreadable"][MOST_UNREADABLE:]
    report["metadata"] |= {
        "labels": dict([OWNER_LABEL]),
        "annotations": _annotations(fleet, cluster),
    }
    if with_problems:
        status |= _problems(fleet, cluster, skew)
    room = MOST_BYTES - len(json.dumps(report)) - len(', "omittedResources": 1000000000')
    records, entries = worst_first(fleet, cluster), []
    for record in records:
        entry = resource_status(record, now, fleet.stuck_after, skew)
        entry = _tidy(entry | _for_diagnosis(cluster, record, skew))
        room -= len(json.dumps(entry)) + len(", ")
        if room < 0:
            break
        entries.append(entry)
    status["resourceStatuses"] = entries
    if omitted := len(records) - len(entries):
        status["omittedResources"] = omitted
    return report


def _problems(fleet: Fleet, cluster: Cluster, skew: float) -> Object:
    """The cluster's problems, worst first and as far as they fit, and what was not checked."""
    # A reader works out the problems of the connection itself, from the report's state.
    found = [p for p in cluster.diagnosis.all_problems() if p.subject[:2] != ("", CLUSTER)]
    found += fleet.rule_problems if cluster is fleet.management else ()
    found = sorted((p for p in found if p.managed or not fleet.managed_only), key=lambda p: p.order)
    room, entries = _MOST_BYTES_OF_PROBLEMS, []
    for problem in found:
        entry = _tidy(reported_problem(problem, skew))
        room -= len(json.dumps(entry))
        if room < 0:
            break
        entries.append(entry)
    not_checked = [each._asdict() for each in cluster.diagnosis.not_checked[:MOST_UNREADABLE]]
    fields = {"problems": entries, "notChecked": _tidy(not_checked)}
    omitted = len(found) - len(entries)
    return fields | {"omittedProblems": omitted} if omitted else fields


def describe_scope(scope: Scope, managed_only: bool) -> str:
    """The scope as the options that narrow it. Empty for everything."""
    options = [f"-n {namespace}" for namespace in scope.namespaces]
    options += [f"--kind {kind}" for kind in scope.kinds]
    options += [f"-l {scope.labels}"] if scope.labels else []
    options += ["--managed-only"] if managed_only else []
    return " ".join(options)


def content_hash(report: Object) -> int:
    """A hash that is equal for reports that differ only in when they were made."""
    status = report["status"] | {"lastEvaluationTime": None}
    status["resourceStatuses"] = [
        entry | {"lastEvaluationTime": None} for entry in status["resourceStatuses"]
    ]
    return hash(json.dumps(report | {"status": status}))


def _annotations(fleet: Fleet, cluster: Cluster) -> Object:
    aliases = [
        f"{identity.type}/{identity}"
        for identity, name in fleet.membership.members.items()
        if name == cluster.name and identity != cluster.info.identity
    ]
    annotations = {
        CLUSTER_ANNOTATION: _tidy(cluster.name),
        reports.MANAGEMENT_ANNOTATION: "true" if cluster is fleet.management else "",
        reports.ALIASES_ANNOTATION: ",".join(aliases),
    }
    return {key: value for key, value in annotations.items() if value}


def _for_diagnosis(cluster: Cluster, record: Record, skew: float) -> Object:
    """The fields from which a reader derives problems, if the report carries none."""
    fields: Object = {}
    if owner := record.owner:
        fields["owner"] = owner.kind._asdict() | {"name": owner.name}
    if record.group_kind == kinds.NODE and record.node_ready in ("False", "Unknown"):
        fields["nodeReady"] = record.node_ready
    if record.group_kind == kinds.POD and (node := stranding_node(cluster.relations, record)):
        fields["strandedOn"] = node.name
    if record.status is Status.PROGRESSING and not record.can_get_stuck:
        fields["openEnded"] = True
    if record.since and not record.since_known and not record.was(Status.HEALTHY):
        fields["firstSeen"] = format_instant(record.since + skew)
    return fields


def _tidy(value: Any) -> Any:
    if isinstance(value, str):
        text = shortened(value, LONGEST_MESSAGE)
        return text if text.isascii() else _UNWRITABLE.sub("\ufffd", text)
    if isinstance(value, dict):
        return {key: _tidy(each) for key, each in value.items()}
    return [_tidy(each) for each in value] if isinstance(value, list) else value
