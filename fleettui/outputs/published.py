"""A report as it is published: small enough for etcd, and dated by the server's clock."""

import json
import math
import re
from typing import Any

from fleettui.analysis.diagnosis.pods import stranding_node
from fleettui.model import kinds, reports
from fleettui.model.objects import Object
from fleettui.model.text import shortened
from fleettui.model.times import format_instant
from fleettui.model.verdict import Status
from fleettui.outputs.documents import report_outline, resource_status, worst_first
from fleettui.sources.settings import Scope
from fleettui.store.cluster import Cluster
from fleettui.store.coverage import ConnectionState
from fleettui.store.fleet import Fleet
from fleettui.store.records import Record

# A third of etcd's default limit, as every version stays there until the next compaction.
MOST_BYTES = 512 * 1024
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
) -> Object:
    """`skew` is the management cluster's clock less ours."""
    report: Object = _tidy(report_outline(fleet, cluster, now, namespace))
    status = report["status"]
    status |= {"lastEvaluationTime": format_instant(now + skew), "heartbeatSeconds": heartbeat}
    if scope:
        status["scope"] = _tidy(scope)
    if cluster.connection is not ConnectionState.LIVE:
        status["connection"]["since"] = format_instant(cluster.connection_since + skew)
    if "unreadable" in status:
        del status["unreadable"][MOST_UNREADABLE:]
    report["metadata"] |= {
        "labels": dict([OWNER_LABEL]),
        "annotations": _annotations(fleet, cluster),
    }
    room = MOST_BYTES - len(json.dumps(report)) - len(', "omittedResources": 1000000000')
    records, entries = worst_first(fleet, cluster), []
    for record in records:
        entry = resource_status(record, now, fleet.stuck_after, skew)
        entry = _tidy(entry | _for_diagnosis(cluster, record, now, skew))
        room -= len(json.dumps(entry)) + len(", ")
        if room < 0:
            break
        entries.append(entry)
    status["resourceStatuses"] = entries
    if omitted := len(records) - len(entries):
        status["omittedResources"] = omitted
    return report


def describe_scope(scope: Scope, managed_only: bool) -> str:
    """As the options that narrow it. Empty for everything."""
    options = [f"-n {namespace}" for namespace in scope.namespaces]
    options += [f"--kind {kind}" for kind in scope.kinds]
    options += [f"-l {scope.labels}"] * bool(scope.labels) + ["--managed-only"] * managed_only
    return " ".join(options)


def essence(report: Object) -> int:
    """Equal for reports that differ only in when they were made."""
    status = report["status"] | {"lastEvaluationTime": None}
    status["resourceStatuses"] = [
        entry | {"lastEvaluationTime": None} for entry in status["resourceStatuses"]
    ]
    return hash(json.dumps(report | {"status": status}))


def _annotations(fleet: Fleet, cluster: Cluster) -> Object:
    aliases = [
        f"{identity.type}/{identity}"
        for identity, name in fleet.members.items()
        if name == cluster.name and identity != cluster.identity
    ]
    annotations = {
        CLUSTER_ANNOTATION: _tidy(cluster.name),
        reports.MANAGEMENT_ANNOTATION: "true" * (cluster.name == fleet.management),
        reports.ALIASES_ANNOTATION: ",".join(aliases),
    }
    return {key: value for key, value in annotations.items() if value}


def _for_diagnosis(cluster: Cluster, record: Record, now: float, skew: float) -> Object:
    """What lets a reader fold symptoms into one row, and tell for how long."""
    fields: Object = {}
    if owner := record.owner:
        fields["owner"] = owner.kind._asdict() | {"name": owner.name}
    if record.group_kind == kinds.NODE and record.phase in ("False", "Unknown"):
        fields["nodeReady"] = record.phase
    if record.group_kind == kinds.POD and (node := stranding_node(cluster, record)):
        fields["strandedOn"] = node.name
    if record.status is Status.PROGRESSING and not record.is_stuck(now, -math.inf):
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
