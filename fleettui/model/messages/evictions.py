"""A kubelet's messages about the pods that it evicts or rejects."""

import re

_EVICTIONS = (
    (
        r"ephemeral local storage usage exceeds .* containers (\w+)",
        "over its {} ephemeral storage limit",
    ),
    (r'exceeded its local ephemeral storage limit "(\w+)"', "over its {} ephemeral storage limit"),
    (r'EmptyDir volume "([^"]+)" exceeds the limit "(\w+)"', "emptyDir {} is over its {} limit"),
    (r"node was low on resource: ([\w-]+)", "the node is low on {}"),
    (r"node had condition: \[([\w ]+)\]", "the node has {}"),
    (
        r"enough resource: ([^,]+), requested: (\d+), used: \d+, capacity: (\d+)",
        "not enough {} free for {}, on a node of {}",
    ),
)
_REJECTED = re.compile(r"Pod was rejected:? ?")


def is_rejection(reason: str, message: str) -> bool:
    """Whether a kubelet refused to run the pod at all. Older ones say so only by the reason."""
    known = reason.startswith("OutOf") or reason in ("NodeAffinity", "UnexpectedAdmissionError")
    return known or _REJECTED.match(message) is not None


def eviction_cause(message: str) -> str:
    """Why a kubelet evicted or rejected a pod, in few words."""
    for pattern, words in _EVICTIONS:
        if found := re.search(pattern, message):
            # The kubelet counts CPU in thousandths, and does not say so.
            unit = "m" if found[1] == "cpu" else ""
            return words.format(found[1], *(value + unit for value in found.groups()[1:]))
    return _REJECTED.sub("", message).strip()
