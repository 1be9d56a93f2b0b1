"""What all clusters share: turns to list, and sockets to watch with."""

import asyncio
import contextlib
import resource
from asyncio import sslproto
from collections.abc import AsyncIterator

LISTS_PER_CLUSTER = 4
LISTS_OVERALL = 24
EMPTY_WATCHES_PER_CLUSTER = 100

_WANTED_FILES = 16384
_TLS_BUFFER_BYTES = 2**15


def shrink_tls_buffers() -> None:
    """Lowers the size of asyncio's TLS read buffer, for the whole process.

    Each watch has a connection, and at 256 kB each a fleet's take 500 MB. There is no public
    setting, so a Python without this attribute keeps its default.
    """
    protocol = getattr(sslproto, "SSLProtocol", None)
    if protocol and isinstance(getattr(protocol, "max_size", None), int):
        protocol.max_size = _TLS_BUFFER_BYTES


def raise_file_limit() -> int:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _WANTED_FILES if hard == resource.RLIM_INFINITY else min(hard, _WANTED_FILES)
    if soft != resource.RLIM_INFINITY and soft < wanted:
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
            return wanted
    return _WANTED_FILES if soft == resource.RLIM_INFINITY else soft


class FleetQuota:
    def __init__(self, open_files: int) -> None:
        self.lists = asyncio.Semaphore(LISTS_OVERALL)
        # The rest is for probes, lists, polls, scrapes and files.
        self.most_watches = open_files * 3 // 4
        self.watches = 0
        self.lists_running = 0


class ClusterQuota:
    def __init__(self, fleet: FleetQuota) -> None:
        self._fleet = fleet
        self._lists = asyncio.Semaphore(LISTS_PER_CLUSTER)
        self._empty_watches = 0

    @contextlib.asynccontextmanager
    async def listing(self) -> AsyncIterator[None]:
        async with self._lists, self._fleet.lists:
            self._fleet.lists_running += 1
            try:
                yield
            finally:
                self._fleet.lists_running -= 1

    def has_few_lists(self) -> bool:
        """With many, some page is always waiting, so to read ahead would only cost memory."""
        return self._fleet.lists_running <= LISTS_OVERALL // 2

    def take_watch(self, *, empty: bool) -> bool:
        """Kinds with no objects get a socket only while there are plenty."""
        fleet = self._fleet
        if fleet.watches >= (fleet.most_watches // 3 if empty else fleet.most_watches):
            return False
        if empty and self._empty_watches >= EMPTY_WATCHES_PER_CLUSTER:
            return False
        fleet.watches += 1
        self._empty_watches += empty
        return True

    def return_watch(self, *, empty: bool) -> None:
        self._fleet.watches -= 1
        self._empty_watches -= empty
