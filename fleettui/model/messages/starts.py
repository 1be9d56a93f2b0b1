"""Warnings about what a pod needs before its first container: volumes, devices and a sandbox."""

import re
from enum import Enum, auto
from typing import NamedTuple

from fleettui.model.reasons import Reason


class Step(Enum):
    """What the kubelet was doing. It goes on to the next only when one has succeeded."""

    NETWORK = auto()
    CGROUP = auto()
    VOLUMES = auto()
    DEVICES = auto()
    SANDBOX = auto()
    OTHER = auto()


_STEPS = {
    "NetworkNotReady": (Step.NETWORK, Reason.NETWORK_PLUGIN_FAILED),
    "FailedCreatePodContainer": (Step.CGROUP, Reason.CGROUP_FAILED),
    "FailedAttachVolume": (Step.VOLUMES, Reason.VOLUME_MOUNT_FAILED),
    "FailedMount": (Step.VOLUMES, Reason.VOLUME_MOUNT_FAILED),
    "FailedMapVolume": (Step.VOLUMES, Reason.VOLUME_MOUNT_FAILED),
    "FailedMountOnFilesystemMismatch": (Step.VOLUMES, Reason.VOLUME_MOUNT_FAILED),
    "FailedPrepareDynamicResources": (Step.DEVICES, Reason.DEVICE_NOT_PREPARED),
    "FailedCreatePodSandBox": (Step.SANDBOX, Reason.SANDBOX_FAILED),
    "FailedPodSandBoxStatus": (Step.SANDBOX, Reason.SANDBOX_FAILED),
}
# These are about the time before the pod had a node, or about one container, or stop nothing.
_NO_OBSTACLES = (
    "Failed",
    "FailedBinding",
    "FailedResourceClaimCreation",
    "FailedScheduling",
    "FailedToRetrieveImagePullSecret",
)

_VOLUME = re.compile(r'for volume "([^"]{1,253})"')
_HOLDERS = re.compile(r"already used by pod\(s\) ([a-z0-9][-a-z0-9.]{0,252})")
_HOST_PATH = re.compile(r"hostPath type check failed: (.+)")
_ABSENT_DRIVER = re.compile(
    r"driver name (\S{1,253}) not found in the list of registered CSI drivers"
    r"|CSINode \S{1,253} does not contain driver (\S{1,253})"
)
_NETWORK_SETUP = re.compile(r"set ?up network|pod network|network ?plugin|\bcni\b", re.IGNORECASE)
_PLUGIN_DOWN = re.compile(
    r"not (?:initialized|ready)|uninitialized|no cni configuration|failed to find plugin"
    r"|connection refused|no such file or directory|unable to connect",
    re.IGNORECASE,
)
_NO_ADDRESS = re.compile(
    r"no ip addresses available|failed to assign an ip address|range is full", re.IGNORECASE
)
# The layers that the kubelet and the runtime put around an error.
_WRAPPERS = re.compile(
    r'\w{1,20}\.\w{1,30} failed for volume "[^"]{0,253}" ?: '
    r"|rpc error: code = \w{1,30} desc = |kubernetes\.io/csi: "
    r"|(?:failed to )?(?:create pod sandbox|prepare dynamic resources): "
    r"|failed to (?:set ?up network for|create pod network) sandbox \S{1,600}: "
    r"|network is not ready: |container runtime network not ready: .{0,100}message:"
    r"|network plugin returns error: |unable to ensure pod container exists: "
    r"|(?<=mount failed: )exit status \d{1,3}\s+Mounting command: .{0,900}?Output: ",
    re.IGNORECASE | re.DOTALL,
)


class StartFailure(NamedTuple):
    """Why the kubelet does not get as far as a pod's containers."""

    step: Step
    reason: Reason
    detail: str  # the error without its wrappers
    volume: str = ""
    name: str = ""  # of the absent driver, or of a pod that holds the volume
    only_timeout: bool = False  # it says that the wait was in vain, and not why


def parse_start_failure(event_reason: str, message: str) -> StartFailure | None:
    """What a pod's warning says about its start, or None if it is about something else."""
    if event_reason in _STEPS:
        step, reason = _STEPS[event_reason]
    elif event_reason.startswith(("Failed", "Err")) and event_reason not in _NO_OBSTACLES:
        step, reason = Step.OTHER, Reason.POD_START_FAILED
    else:
        return None
    failure = StartFailure(step, reason, _WRAPPERS.sub("", message).strip())
    if step is Step.VOLUMES:
        return _of_volume(failure, message)
    if step is Step.SANDBOX and _NETWORK_SETUP.search(message):
        if _NO_ADDRESS.search(message):
            return failure._replace(reason=Reason.POD_ADDRESSES_EXHAUSTED)
        if _PLUGIN_DOWN.search(message):
            return failure._replace(reason=Reason.NETWORK_PLUGIN_FAILED)
    return failure


def _of_volume(failure: StartFailure, message: str) -> StartFailure:
    if volume := _VOLUME.search(message):
        failure = failure._replace(volume=volume[1])
    if message.startswith("Multi-Attach error"):
        holder = _HOLDERS.search(message)
        return failure._replace(reason=Reason.VOLUME_IN_USE, name=holder[1] if holder else "")
    if found := _HOST_PATH.search(message):
        return failure._replace(reason=Reason.HOST_PATH_INVALID, detail=found[1])
    if found := _ABSENT_DRIVER.search(message):
        return failure._replace(reason=Reason.CSI_DRIVER_MISSING, name=found[1] or found[2])
    waited = message.endswith(("timed out waiting for the condition", "context deadline exceeded"))
    return failure._replace(only_timeout=waited)
