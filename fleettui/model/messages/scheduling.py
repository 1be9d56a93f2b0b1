"""The scheduler's messages."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

_TOTAL = re.compile(r"\b0/(\d{1,9}) nodes are available")
_COUNT = re.compile(r"(\d{1,9}) ")
# A comma also stands inside the old wording for a taint, and there no count follows it.
_BETWEEN_CLAUSES = re.compile(r"[,.] (?=\d)")
_INSUFFICIENT = re.compile(r"[Ii]nsufficient ([\w./-]{0,316}\w)")
_TAINT = re.compile(r"taint \{([^:{}]{1,317}):")


class Filter(Enum):
    """Why the scheduler rules out a node. Of several in one message, the first is the cause.

    A node is counted under the first test that it fails. Those that fail on labels or taints come
    last here, as most clusters have nodes that were never meant for the pod. Those that keep a
    pod near to or away from something are meant to rule out nodes, so they follow a lack of room.
    """

    CLAIM = auto()
    STORAGE = auto()
    DEVICES = auto()
    RESOURCES = auto()
    VOLUME_LIMIT = auto()
    VOLUME_IN_USE = auto()
    PORTS = auto()
    ANTI_AFFINITY = auto()
    OTHERS_ANTI_AFFINITY = auto()
    POD_AFFINITY = auto()
    SPREAD = auto()
    VOLUME_ZONE = auto()
    UNKNOWN = auto()
    LABELS = auto()
    TAINT = auto()
    CORDON = auto()


ABOUT_PLACEMENT = (Filter.LABELS, Filter.TAINT, Filter.CORDON)

# The first that matches decides.
_WORDS = {
    Filter.VOLUME_IN_USE: r"readwriteoncepod|no available disk",
    Filter.VOLUME_ZONE: r"volume node affinity|persistentvolume's node affinity|volume zone",
    Filter.CLAIM: r"persistentvolumeclaim|persistent volumes to bind|non-existent pv",
    Filter.STORAGE: r"enough free storage",
    Filter.DEVICES: r"allocate all claims|resource ?claim|device ?class",
    Filter.RESOURCES: r"insufficient \w|too many pods",
    Filter.VOLUME_LIMIT: r"max volume count",
    Filter.PORTS: r"free ports",
    Filter.OTHERS_ANTI_AFFINITY: r"existing pods anti-affinity",
    Filter.ANTI_AFFINITY: r"anti-affinity",
    Filter.POD_AFFINITY: r"pod affinity",
    Filter.SPREAD: r"topology spread",
    Filter.CORDON: r"were unschedulable",
    Filter.LABELS: r"node ?affinity|node selector",
    Filter.TAINT: r"taint",
}


class Rejection(NamedTuple):
    """One clause of a message: some nodes, and why they are ruled out."""

    filter: Filter
    nodes: int  # 0 where the pod was refused before any node was tried
    subject: str  # the resource that is short, or the taint's key
    clause: str


class SchedulingFailure(NamedTuple):
    """What keeps a pod off the nodes."""

    nodes: int  # in the cluster; 0 if the message does not say
    rejections: tuple[Rejection, ...]  # never empty; the likeliest cause first


@lru_cache(maxsize=256)
def parse_scheduling(message: str) -> SchedulingFailure:
    # What follows these is about making room by taking from other pods, not about this one.
    listed = re.split(r" (?:preemption:|(?:no new|still not) (?:claims|schedulable))", message)[0]
    clauses = (listed.partition("nodes are available: ")[2] or listed).rstrip("., ")
    found = sorted(map(_rejection, _BETWEEN_CLAUSES.split(clauses)), key=_likelihood)
    total = _TOTAL.search(listed)
    return SchedulingFailure(int(total[1]) if total else 0, tuple(found))


def _rejection(clause: str) -> Rejection:
    lower = clause.lower()
    which = next((f for f, words in _WORDS.items() if re.search(words, lower)), Filter.UNKNOWN)
    count, named = _COUNT.match(clause), _TAINT.search(clause) or _INSUFFICIENT.search(clause)
    if named and named.re is _TAINT:
        which = Filter.TAINT  # whatever words its key holds
    subject = named[1] if named else "pods" if which is Filter.RESOURCES else ""
    return Rejection(which, int(count[1]) if count else 0, subject, clause)


def _likelihood(rejection: Rejection) -> tuple[int, bool, int]:
    rank = Filter.LABELS.value if rejection.filter in ABOUT_PLACEMENT else rejection.filter.value
    return rank, rejection.subject.startswith("node-role.kubernetes.io/"), -rejection.nodes
