"""A kubelet's messages about its node."""

from fleettui.model.messages.wording import first_match
from fleettui.model.reasons import Reason

# A runtime that is down cannot say whether the network is ready either, so it comes first.
_NOT_READY = (
    (("container runtime is down", "pleg is not healthy"), Reason.CONTAINER_RUNTIME_DOWN),
    (("network not ready", "networkpluginnotready"), Reason.NETWORK_PLUGIN_FAILED),
)


def parse_not_ready(message: str) -> Reason:
    """The reason for a Ready condition that is False."""
    return first_match(message, _NOT_READY) or Reason.NODE_NOT_READY
