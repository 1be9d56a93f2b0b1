"""The notifier with which any thread wakes the requests that wait on the server's event loop."""

import asyncio
import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager, suppress


class Listener:
    """One waiting request, which any thread can wake."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._event = asyncio.Event()
        self._notified = False

    def notify(self) -> None:
        # One wake-up serves a whole burst of changes.
        if not self._notified:
            self._notified = True
            self._loop.call_soon_threadsafe(self._event.set)

    async def wait(self, seconds: float | None = None) -> None:
        """Waits to be notified, or returns at once if that happened since the last wait."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._event.wait()
        self._event.clear()
        self._notified = False


class Notifier:
    """The listeners of one cluster, each with the topic that it waits for."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._topics: dict[Listener, Hashable] = {}

    @contextmanager
    def listen(self, topic: Hashable = None) -> Iterator[Listener]:
        listener = Listener()
        with self._lock:
            self._topics[listener] = topic
        try:
            yield listener
        finally:
            with self._lock:
                del self._topics[listener]

    def notify(self, topic: Hashable = None) -> None:
        """Wakes the listeners of a topic or, without a topic, all of them."""
        with self._lock:
            for listener, wanted in self._topics.items():
                if topic is None or topic == wanted:
                    listener.notify()
