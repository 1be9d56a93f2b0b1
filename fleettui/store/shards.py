"""Splits a fleet among replicas that never talk to each other."""

import hashlib
import re
from functools import lru_cache

from msgspec import Struct

from fleettui.model.errors import InputError

MOST_SHARDS = 1000


class Shard(Struct, frozen=True):
    """One replica's share of the clusters."""

    index: int = 0
    count: int = 1

    @classmethod
    def parse(cls, text: str, hostname: str) -> "Shard":
        """`I/N`, or `auto/N` for the ordinal that ends the name of a StatefulSet's pod."""
        found = re.fullmatch(r"(auto|[0-9]{1,9})/([0-9]{1,9})", text)
        if not (found and 0 < int(found[2]) <= MOST_SHARDS):
            raise InputError(
                f"--shard: {text!r} is not a share: write it like 0/3 or auto/3, "
                f"with 1 to {MOST_SHARDS} shards"
            )
        index, count = found[1], int(found[2])
        if index == "auto":
            if not (ordinal := re.search(r"-([0-9]{1,9})$", hostname.partition(".")[0])):
                raise InputError(
                    f"--shard: the host name {hostname!r} does not end in an ordinal, as that of "
                    f"a StatefulSet's pod does: write it like 0/{count}"
                )
            index = ordinal[1]
        if int(index) >= count:
            raise InputError(f"--shard: there is no shard {index}: they go from 0 to {count - 1}")
        return cls(int(index), count)

    def owns(self, cluster: str) -> bool:
        return self.count == 1 or _owner(cluster, self.count) == self.index

    def __str__(self) -> str:
        return f"{self.index}/{self.count}"


@lru_cache(maxsize=16_384)
def _owner(cluster: str, count: int) -> int:
    """Rendezvous hashing: a new shard takes an even share, and nothing else moves."""

    def weight(index: int) -> bytes:
        return hashlib.sha256(f"{index}/{cluster}".encode(errors="replace")).digest()

    return max(range(count), key=weight)
