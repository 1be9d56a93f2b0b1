"""What the cluster autoscaler and Karpenter say in their Events about a pod."""

import re
from typing import Literal, NamedTuple

# These are of type Normal, though they say what becomes of a pod that no node fits.
DECISIONS = frozenset({"TriggeredScaleUp", "NotTriggerScaleUp", "Nominated"})

_GROUP = re.compile(r"scale-up: \[\{(\S+) ")
_NODE_CLAIM = re.compile(r"\bnodeclaim/([a-z0-9][-a-z0-9.]*)")
_AT_MAXIMUM = re.compile(
    r"max node group size reached|max cluster [\w ,./-]{1,80} reached|max total nodes"
    r"|exceed limits for (?:nodepool|provisioner)|limits have been exhausted"
)
_POOL = re.compile(r'limits for nodepool:? \\?"([^"\\]+)|NodePool=([\w.-]+)')


class Decision(NamedTuple):
    """An autoscaler's answer to a pod that waits."""

    outcome: Literal["adding", "at maximum", "refused"]
    group: str = ""
    node_claim: str = ""


def parse_decision(reason: str, message: str) -> Decision | None:
    if reason == "TriggeredScaleUp":
        group = _GROUP.search(message)
        # Some clouds name a group by its address.
        return Decision("adding", group[1].rpartition("/")[2] if group else "")
    if reason == "Nominated":
        claim = _NODE_CLAIM.search(message)
        return Decision("adding", node_claim=claim[1]) if claim else None
    is_karpenter = reason == "FailedScheduling" and message.startswith("Failed to schedule pod")
    if not (is_karpenter or reason in ("NotTriggerScaleUp", "FailedScaleUp")):
        return None
    if _AT_MAXIMUM.search(message):
        pool = _POOL.search(message)
        return Decision("at maximum", (pool[1] or pool[2]) if pool else "")
    return Decision("refused")
