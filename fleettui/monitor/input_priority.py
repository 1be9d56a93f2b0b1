"""Lets a key be answered before the work that has queued up. It takes many turns of the loop."""

import asyncio
import time

_LONGEST_SECONDS = 0.04
_TO_WRITE_SECONDS = 0.008  # from a finished frame until the terminal has it
_LEAST_GAP_SECONDS = 0.015  # so that a stream of input cannot stop the work


class InputPriority:
    """A short claim on the event loop, which long work waits out."""

    def __init__(self) -> None:
        self._until = 0.0

    @property
    def claimed(self) -> bool:
        return time.monotonic() < self._until

    def claim(self) -> None:
        """Claims the loop for a key. It may be called from any thread."""
        if (now := time.monotonic()) > self._until + _LEAST_GAP_SECONDS:
            self._until = now + _LONGEST_SECONDS

    def release(self) -> None:
        self._until = min(self._until, time.monotonic() + _TO_WRITE_SECONDS)

    async def give(self) -> None:
        while (left := self._until - time.monotonic()) > 0:
            await asyncio.sleep(min(left, _TO_WRITE_SECONDS))
