"""Cuts a stream of bytes into lines, wherever its chunks happen to end."""

from fleettui.kube.errors import ApiError

MAX_LINE_BYTES = 64 * 2**20


class LineSplitter:
    """A splitter of a watch stream into lines. It holds back a last line that has no line end."""

    def __init__(self, longest: int = MAX_LINE_BYTES) -> None:
        self._longest = longest
        self._parts: list[bytes] = []
        self._size = 0

    def feed(self, chunk: bytes) -> list[bytes]:
        *lines, rest = chunk.split(b"\n")
        if lines:
            lines[0] = b"".join([*self._parts, lines[0]])
            self._parts, self._size = [], 0
        self._parts.append(rest)
        self._size += len(rest)
        if self._size > self._longest:
            raise ApiError(f"a watch event is larger than the limit of {self._longest:,} bytes")
        return [line for line in lines if line.strip()]
