"""The scheduler's messages."""

import re
from typing import NamedTuple

_INSUFFICIENT = re.compile(r"insufficient ([\w./-]{0,316}\w)")

# By the scheduler's plugin. Taints and selectors come last, as most clusters have nodes that
# were never meant for the pod.
_SCHEDULING_OBSTACLES = (
    ("too many pods", "TooManyPods"),
    ("persistentvolumeclaim", "VolumeBinding"),
    ("volume node affinity", "VolumeZone"),
    ("free ports", "NodePorts"),
    ("anti-affinity", "InterPodAffinity"),
    ("topology spread", "PodTopologySpread"),
    ("were unschedulable", "NodeUnschedulable"),
    ("affinity/selector", "NodeAffinity"),
    ("taint", "TaintToleration"),
)


class SchedulingObstacle(NamedTuple):
    """What keeps a pod off the nodes."""

    plugin: str  # the scheduler's; empty if the message is not understood
    resource: str  # the one that is short
    clause: str  # the part of the message that says so


def parse_scheduling(message: str) -> SchedulingObstacle:
    # What follows "preemption:" is about evicting other pods, not about this one.
    listed = message.partition(" preemption:")[0]
    clauses = (listed.partition("nodes are available: ")[2] or listed).rstrip(". ").split(", ")
    for clause in clauses:
        if short := _INSUFFICIENT.search(clause.lower()):
            return SchedulingObstacle("NodeResourcesFit", short[1], clause)
    for words, plugin in _SCHEDULING_OBSTACLES:
        for clause in clauses:
            if words in clause.lower():
                return SchedulingObstacle(plugin, "", clause)
    return SchedulingObstacle("", "", listed)
