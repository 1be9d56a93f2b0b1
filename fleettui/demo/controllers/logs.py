"""Simulated container logs that agree with a pod's status."""

from fleettui.model.objects import Object, mappings_at, value_at

_FINAL_LINES = {
    "OOMKilled": ["INFO loading model shard 3 of 8", "WARN heap at 498Mi of 512Mi"],
    "Error": ["FATAL dial tcp 10.96.4.17:5432: connect: connection refused"],
    "Completed": ["INFO finished"],
}


def container_log(pod: Object, container: str, previous: bool) -> list[str]:
    statuses = mappings_at(pod, "status", "initContainerStatuses")
    statuses += mappings_at(pod, "status", "containerStatuses")
    status = next((each for each in statuses if each["name"] == container), None)
    if status is None:
        return []
    # While a container waits to restart, a kubelet serves the log of its last run.
    state = status["lastState" if previous or "waiting" in status["state"] else "state"]
    ended = value_at(state, "terminated")
    started = (ended or state["running"])["startedAt"]
    lines = [f"{started} INFO starting {status['image']}", f"{started} INFO configuration loaded"]
    if ended:
        return lines + [f"{ended['finishedAt']} {line}" for line in _FINAL_LINES[ended["reason"]]]
    return [*lines, f"{started} INFO listening on :8080"]
