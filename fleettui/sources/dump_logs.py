"""The logs in a folder that `kubectl cluster-info dump` wrote."""

from collections import deque
from pathlib import Path

from fleettui.sources.fetches import CRASH_LOG_LINES, LONGEST_LOG_LINE


def dumped_log(folder: Path, namespace: str, pod: str, container: str) -> list[str]:
    """A container's last lines. Empty if the folder has none."""
    path = (folder / namespace / pod / "logs.txt").resolve()
    # The names come from the dump's own objects, which anyone may have written.
    if not (path.is_relative_to(folder.resolve()) and path.is_file()):
        return []
    whose = f"logs for container {container} of pod {namespace}/{pod} ===="
    lines: deque[str] = deque(maxlen=CRASH_LOG_LINES)
    inside = False
    with path.open(encoding="utf-8", errors="replace") as file:
        for line in file:
            text, end, _ = line.partition(f"==== END {whose}")
            if inside:
                lines.append(text.rstrip("\n") if len(text) <= LONGEST_LOG_LINE else "")
            inside = not end and (inside or line.startswith(f"==== START {whose}"))
    # kubectl writes its own failure in the log's place.
    return [] if lines and lines[0].startswith("Request log error") else list(lines)
