"""Kubernetes quantities, such as 250m or 2Gi, as whole thousandths so that sums are exact."""

import re
from decimal import Decimal
from math import ceil

_BINARY = {f"{letter}i": 1024**power for power, letter in enumerate("KMGTPE", 1)}
_DECIMAL = {"n": -9, "u": -6, "m": -3, "": 0, "k": 3, "M": 6, "G": 9, "T": 12, "P": 15, "E": 18}
_QUANTITY = re.compile(
    r"([+-]?(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30}))(?:[eE]([+-]?\d{1,2})|([KMGTPE]i|[numkMGTPE])?)"
)


def parse_millis(value: object) -> int | None:
    """A quantity in thousandths, rounded up. None if it is no quantity."""
    found = _QUANTITY.fullmatch(str(value)) if isinstance(value, str | int | float) else None
    if found is None:
        return None
    suffix = found[3] or ""
    scale = _BINARY.get(suffix) or Decimal(10) ** int(found[2] or _DECIMAL[suffix])
    return ceil(Decimal(found[1]) * scale * 1000)


def format_millis(resource: str, millis: int) -> str:
    """An amount of a resource, in the unit that people use for it."""
    if resource in ("memory", "ephemeral-storage", "storage") or resource.startswith("hugepages-"):
        for suffix, size in reversed(_BINARY.items()):
            if millis >= size * 1000:
                return f"{round(millis / 1000 / size, 2):g}{suffix}"
    return f"{millis}m" if 0 < millis < 1000 else f"{millis / 1000:.12g}"
