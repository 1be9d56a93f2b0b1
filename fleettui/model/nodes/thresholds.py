"""A number of nodes, as a count or as a percentage of a group."""

import re

from msgspec import Struct

from fleettui.model.errors import InputError

_PERCENTAGE = re.compile(r"([0-9]{1,9})%")


class Threshold(Struct, frozen=True):
    """An IntOrString, such as `maxUnhealthy`."""

    amount: int
    percent: bool = False

    @classmethod
    def parse(cls, value: object) -> "Threshold":
        """Reads it as Kubernetes does, to which text is always a percentage."""
        if type(value) is int and value >= 0:
            return cls(value)
        if isinstance(value, str) and (found := _PERCENTAGE.fullmatch(value)):
            return cls(int(found[1]), percent=True)
        if isinstance(value, str) and value.isdecimal():
            raise InputError(f"{value!r} is text without a %: write {value} unquoted, or {value}%")
        fault = "is negative" if str(value).startswith("-") else "is not a count or a percentage"
        raise InputError(f"{value!r} {fault}: write it like 2 or 50%")

    # In whole numbers throughout: with floats, 28% of 25 rounds up to 8.
    def rounded_up(self, total: int) -> int:
        return -(-self.amount * total // 100) if self.percent else self.amount

    def rounded_down(self, total: int) -> int:
        return self.amount * total // 100 if self.percent else self.amount

    def __str__(self) -> str:
        return f"{self.amount}%" if self.percent else str(self.amount)
