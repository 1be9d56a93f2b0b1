"""Conditions to wait for. Each takes a scenario's pods and events, and none asks fleettui."""

import time
from typing import NamedTuple

from fleettui.model.times import parse_instant


class Seen(NamedTuple):
    pods: list
    events: list

    @property
    def containers(self):
        parts = ("initContainerStatuses", "containerStatuses")
        return [each for pod in self.pods for part in parts for each in pod["status"].get(part, ())]


def ready_condition(obj):
    conditions = obj.get("status", {}).get("conditions", ())
    return next((each for each in conditions if each["type"] == "Ready"), {})


def container(state, restarts=0, reason=None, seconds=0):
    """A container is in this state. `seconds` is how long it must have been running."""

    def fits(status):
        found = status["state"].get(state)
        if found is None or status["restartCount"] < restarts:
            return False
        if seconds and time.time() < parse_instant(found["startedAt"]) + seconds:
            return False
        return reason in (None, found.get("reason"))

    return lambda seen: any(map(fits, seen.containers))


def waiting(reason, restarts=0):
    return container("waiting", restarts, reason)


def ready(pods=1, status="True"):
    def reached(seen):
        return [ready_condition(pod).get("status") for pod in seen.pods] == [status] * pods

    return reached


def phase(name, pods=1):
    return lambda seen: sum(pod["status"]["phase"] == name for pod in seen.pods) >= pods


def failed_over(seconds):
    """Pods that were made in this many different seconds have failed."""

    def reached(seen):
        failed = (pod for pod in seen.pods if pod["status"]["phase"] == "Failed")
        return len({pod["metadata"]["creationTimestamp"] for pod in failed}) >= seconds

    return reached


def event(reason, times=1):
    return lambda seen: (
        sum(each.get("count") or 1 for each in seen.events if each["reason"] == reason) >= times
    )


def deleted(seconds=0):
    def reached(seen):
        times = (parse_instant(pod["metadata"].get("deletionTimestamp")) for pod in seen.pods)
        return any(at and (not seconds or time.time() > at + seconds) for at in times)

    return reached


def both(first, second):
    return lambda seen: first(seen) and second(seen)
