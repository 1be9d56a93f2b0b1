"""Sizes of volumes, as Kubernetes writes them."""

import re
from fractions import Fraction

_SIZE = re.compile(
    r"\+?(?P<number>[0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})"
    r"(?:(?P<unit>[KMGTPE]i|[mkMGTPE])|[eE](?P<exponent>[-+]?[0-9]{1,2}))?"
)
_UNITS = {
    "m": Fraction(1, 1000),
    **{unit: Fraction(1000**power) for power, unit in enumerate("kMGTPE", 1)},
    **{f"{unit}i": Fraction(1024**power) for power, unit in enumerate("KMGTPE", 1)},
}


def parse_size(text: str) -> Fraction | None:
    """The bytes in a quantity such as `10Gi`, or None if it is no quantity."""
    if (found := _SIZE.fullmatch(text)) is None:
        return None
    scale = _UNITS.get(found["unit"]) or Fraction(10) ** int(found["exponent"] or 0)
    return Fraction(found["number"]) * scale
