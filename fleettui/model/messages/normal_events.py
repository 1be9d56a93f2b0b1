"""The Events of type Normal that tell why a pod or a claim fares as it does."""

from fleettui.model.messages.node_autoscalers import DECISIONS

PREEMPTED = "Preempted"
# Every pod gets these, so the server is asked to leave them out.
ROUTINE = (
    "Scheduled",
    "Pulling",
    "Pulled",
    "Created",
    "Started",
    "BackOff",
    "AddedInterface",
    "SuccessfulAttachVolume",
    "Provisioning",
    "ProvisioningSucceeded",
)
_TELLING = DECISIONS | {
    PREEMPTED,
    "SandboxChanged",
    "ExternalProvisioning",
    "FailedBinding",
    "WaitForFirstConsumer",
    "WaitForPodScheduled",
    "ExternalExpanding",
}


def is_telling(reason: str, message: str) -> bool:
    # A container is also killed whenever its pod is deleted.
    return reason in _TELLING or (reason == "Killing" and " probe" in message)
