"""Which records changed lately, so that a big table need not be sorted anew for each change."""

from collections import deque
from itertools import islice

from fleettui.store.records import Record

MOST_CHANGES = 4000


class ChangeLog:
    def __init__(self) -> None:
        self._records: deque[Record] = deque(maxlen=MOST_CHANGES)
        self.position = 0
        self._read_at = 0

    def note(self, record: Record) -> None:
        # One change to a record comes in several steps, with no reader in between.
        if self.position != self._read_at and self._records[-1] is record:
            return
        self._records.append(record)
        self.position += 1

    def since(self, position: int) -> set[Record] | None:
        """Those added, changed or removed. None if that is more than it remembers."""
        count, self._read_at = self.position - position, self.position
        return set(islice(reversed(self._records), count)) if count <= MOST_CHANGES else None
