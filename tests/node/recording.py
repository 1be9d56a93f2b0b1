"""Small dumps of a scenario's namespace, one object to a line."""

import json
import time
from pathlib import Path

from fleettui.model.times import format_instant

RECORDED = Path(__file__).parent / "recorded"
_CONTROLLERS = (
    ("apps/v1", "Deployment"),
    ("apps/v1", "ReplicaSet"),
    ("apps/v1", "StatefulSet"),
    ("batch/v1", "Job"),
)
# They are bulky, or differ with the machine, and say nothing of health.
_DROPPED = {
    *("managedFields", "resourceVersion", "daemonEndpoints", "nodeInfo", "images", "addresses"),
    *("runtimeHandlers", "features", "containerID", "imageID", "hostIP", "hostIPs", "podIPs"),
    *("tolerations", "dnsPolicy", "enableServiceLinks", "preemptionPolicy", "priority", "user"),
    *("terminationMessagePath", "blockOwnerDeletion", "reportingInstance", "reportingComponent"),
    *("lastProbeTime", "generateName", "revisionHistoryLimit", "qosClass", "eventTime"),
}
_ROUTINE_EVENTS = ("Scheduled", "Pulled", "Created", "Started", "SuccessfulCreate")


def trimmed(value):
    if isinstance(value, list):
        return [trimmed(item) for item in value]
    if isinstance(value, dict):
        return {key: trimmed(item) for key, item in value.items() if key not in _DROPPED}
    return value


def dump(cluster, namespace, seen):
    """The text of a List. Its `savedAt` is the time as of which it is to be judged."""
    controllers = [obj for kind in _CONTROLLERS for obj in cluster.api.list(*kind, namespace)]
    # Rejected pods come by the dozen, so one stands for those made in the same second.
    pods = {pod["metadata"]["creationTimestamp"]: pod for pod in seen.pods}.values()
    kept = {obj["metadata"]["uid"] for obj in (*controllers, *pods)}
    events = [
        event
        for event in seen.events
        if event["reason"] not in _ROUTINE_EVENTS and event["involvedObject"].get("uid") in kept
    ]
    items = trimmed([cluster.node(), *controllers, *pods, *events])
    lines = ",\n".join(json.dumps(item, separators=(",", ":")) for item in items)
    saved_at = format_instant(time.time())
    return f'{{"apiVersion":"v1","kind":"List","savedAt":"{saved_at}","items":[\n{lines}\n]}}\n'


def path_of(scenario, moment, folder=RECORDED):
    return folder / f"{scenario.name}.{moment}.json"
