"""What a kubelet and a container runtime say of containers that do not start, or that end."""

import re

from fleettui.model.messages.logs import failure_line
from fleettui.model.messages.wording import innermost_error

_START_ERRORS = (
    (re.compile(r'exec: "([^"]+)": [^"]*(?:not found|no such file)'), "command {} not found"),
    (re.compile(r"executable file `([^`]+)` not found"), "command {} not found"),
    (re.compile(r'exec: "([^"]+)": [^"]*permission denied'), "command {} is not executable"),
    (re.compile(r'exec: "([^"]+)": is a directory'), "command {} is a directory"),
    (
        re.compile(r'to rootfs at "([^"]+)".*: not a directory'),
        "mount at {} mixes up a file and a directory",
    ),
    (re.compile(r'to rootfs at "([^"]+)".*: (?!unknown)([a-z][a-z -]+)'), "cannot mount at {}: {}"),
    (
        re.compile("runAsNonRoot and image will run as root"),
        "runAsNonRoot is set, but its image runs as root",
    ),
    (
        re.compile(r"runAsNonRoot and image has non-numeric user \(([^)]+)\)"),
        "runAsNonRoot needs a numeric user, but its image has {}",
    ),
)
_STARVED = re.compile("container init was OOM-killed|memory limit (?:is )?too low")
_HOOK_OUTPUT = re.compile(r" failed - error: (?:command '.*?' (?=exited with))?(.*)", re.DOTALL)
_DENIED = re.compile(
    r"permission denied|operation not permitted|read-only file system|EACCES|EROFS", re.IGNORECASE
)
_READ_ONLY = re.compile("read-only file system|EROFS", re.IGNORECASE)
_PATH = re.compile(r"(?<![\w/:])/[\w.@+/-]+")


def start_error(message: str) -> str:
    """Why a runtime could not start a container, without the layers above that."""
    for pattern, words in _START_ERRORS:
        if found := pattern.search(message):
            return words.format(*found.groups())
    # containerd ends with the error's class, which is nearly always this one.
    message = message.strip().removesuffix(": unknown")
    _, marker, rest = message.rpartition("container process: ")
    if marker:
        return rest.removeprefix("error during container init: ")
    return innermost_error(message) if message.count(": ") > 2 else message


def starved_at_start(message: str) -> bool:
    """Whether the memory limit is too low even for the runtime to set the container up."""
    return _STARVED.search(message) is not None


def is_runtime_timeout(message: str) -> bool:
    return message.endswith("context deadline exceeded")


def hook_error(message: str) -> str:
    """How a lifecycle hook failed, without the names of its container and pod."""
    said = _HOOK_OUTPUT.search(message)
    return said[1].partition(', message: "')[0].strip() if said else message


def is_restart_back_off(message: str) -> bool:
    return message.startswith("Back-off restarting")


def telling_line(message: str) -> str:
    """The line of a termination message that best says why the program ended."""
    lines = [line for line in message.splitlines() if line.strip()]
    return failure_line(lines) or (lines or [""])[-1].strip()


def is_read_only(message: str, path: str) -> bool:
    """Whether a program says that this path is on a read-only file system."""
    return any(path in line and _READ_ONLY.search(line) for line in message.splitlines())


def denied_paths(message: str) -> list[str]:
    """The paths that a program says it may not use."""
    lines = (line for line in message.splitlines() if _DENIED.search(line))
    return [path for line in lines for path in _PATH.findall(line)]
