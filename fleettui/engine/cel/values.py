"""Decoded JSON seen as CEL values: types, equality, order and lookup, as cel-go defines them.

The object is never converted. A scalar becomes one of cel-python's types when an operator needs
that, so a value here is either plain or of such a type. Booleans are always plain.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from celpy import celtypes as cel

from fleettui.engine.cel.runtime import Evaluation, EvaluationError, MissingField

TYPES: dict[str, type] = {
    "bool": cel.BoolType,
    "bytes": cel.BytesType,
    "double": cel.DoubleType,
    "int": cel.IntType,
    "list": cel.ListType,
    "map": cel.MapType,
    "null_type": cel.NullType,
    "string": cel.StringType,
    "type": cel.TypeType,
    "uint": cel.UintType,
    "google.protobuf.Duration": cel.DurationType,
    "google.protobuf.Timestamp": cel.TimestampType,
}
NUMBERS = (cel.IntType, cel.UintType, cel.DoubleType)
CHARACTERS_PER_STEP = 256

_NAMES = {kind: name.rpartition(".")[2].lower() for name, kind in TYPES.items()}
_KINDS: dict[type, type] = {
    **{kind: kind for kind in TYPES.values()},
    bool: cel.BoolType,
    bytes: cel.BytesType,
    dict: cel.MapType,
    float: cel.DoubleType,
    int: cel.IntType,
    list: cel.ListType,
    str: cel.StringType,
    type: cel.TypeType,
    type(None): cel.NullType,
}
_ABSENT = object()


class UnorderedList(list[Any]):
    """A list that a CRD declares a set or a map. Order means nothing to its equality."""

    def __add__(self, other: Any) -> Any:
        raise EvaluationError("'+' on a set or a map list is not supported")


def type_of(value: Any) -> type:
    if type(value) is int and not -(2**63) <= value < 2**63:
        return cel.DoubleType  # as Kubernetes decodes it
    for base in type(value).__mro__:
        if base in _KINDS:
            return _KINDS[base]
    raise EvaluationError("the object holds a value that is not JSON")


def type_name(value: Any) -> str:
    return _NAMES[type_of(value)]


def no_overload(name: str, *operands: Any) -> EvaluationError:
    return EvaluationError(f"{name} does not apply to ({', '.join(map(type_name, operands))})")


def common_numbers(left: Any, right: Any) -> tuple[float, float]:
    """Returns two numbers in one type. Like cel-go, it rounds an integer that meets a double."""
    if cel.DoubleType not in (type_of(left), type_of(right)):
        return int(left), int(right)
    try:
        return float(left), float(right)
    except OverflowError:
        raise EvaluationError("a number is too large for a double") from None


def equal(run: Evaluation, left: Any, right: Any) -> bool:
    """Returns whether two values are equal in CEL.

    Numbers are equal by value, and values of other unlike types are unequal.
    """
    pending = [(left, right)]  # no recursion, because the object may be nested to any depth
    while pending:
        left, right = pending.pop()
        kind, other = type_of(left), type_of(right)
        if kind in NUMBERS and other in NUMBERS:
            left, right = common_numbers(left, right)
        elif kind is not other:
            return False
        elif kind is cel.ListType or kind is cel.MapType:
            if len(left) != len(right):
                return False
            run.spend(len(left))
            if isinstance(left, UnorderedList):
                if not all(is_in(run, item, right) for item in left):
                    return False
            elif kind is cel.ListType:
                pending += zip(left, right, strict=True)
            elif left.keys() == right.keys():
                pending += [(item, right[key]) for key, item in left.items()]
            else:
                return False
            continue
        elif kind is cel.StringType or kind is cel.BytesType:
            run.spend(len(left) // CHARACTERS_PER_STEP)
        if left != right:
            return False
    return True


@dataclass(frozen=True)
class _Key:
    """A map key other than a string. In CEL 1, 1u and 1.0 are one key, and true is another."""

    number: float
    is_bool: bool
    value: Any = field(compare=False)


def _key(run: Evaluation, value: Any) -> object:
    if isinstance(value, str):
        run.spend(len(value) // CHARACTERS_PER_STEP)
        return value
    if isinstance(value, int | float):
        number = int(value) if isinstance(value, int) else float(value)
        return _Key(number, isinstance(value, bool), value)
    return _ABSENT


def new_map(run: Evaluation, entries: Iterable[tuple[Any, Any]]) -> dict[object, Any]:
    result = {}
    for key, value in entries:
        if not isinstance(key, str | int | float):
            raise EvaluationError(f"a map key cannot be {type_name(key)}")
        result[_key(run, key)] = value
    return result


def items_of(macro: str, container: Any) -> Iterable[Any]:
    """Returns what a comprehension ranges over: the items of a list or the keys of a map."""
    if isinstance(container, list):
        return container
    if isinstance(container, dict):
        return (key.value if isinstance(key, _Key) else key for key in container)
    raise no_overload(f"{macro}()", container)


def is_in(run: Evaluation, item: Any, container: Any) -> bool:
    if isinstance(container, dict):
        return _key(run, item) in container
    if not isinstance(container, list):
        raise no_overload("'in'", item, container)
    for candidate in container:
        run.spend(1)
        if equal(run, item, candidate):
            return True
    return False


def has_field(container: Any, name: str, path: str) -> bool:
    """Returns whether a map has a field, even a null one.

    A scalar or null has no fields, and a list is an error.
    """
    if isinstance(container, list):
        raise EvaluationError(f"{path}: a list has no fields")
    return isinstance(container, dict) and name in container


def look_up(run: Evaluation, container: Any, key: Any, path: str) -> Any:
    if isinstance(container, list):
        if type_of(key) not in NUMBERS or (isinstance(key, float) and not key.is_integer()):
            raise EvaluationError(f"{path}: a list takes a whole number as its index")
        if not 0 <= int(key) < len(container):
            raise MissingField(path)
        return container[int(key)]
    if not isinstance(key, str | int | float):
        raise EvaluationError(f"{path}: a map key cannot be {type_name(key)}")
    value = container.get(_key(run, key), _ABSENT) if isinstance(container, dict) else _ABSENT
    if value is _ABSENT:
        raise MissingField(path)
    return value
