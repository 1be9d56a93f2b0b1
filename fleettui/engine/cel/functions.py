"""The operators and functions of CEL's standard environment, by the types that they take.

cel-python's own take whatever Python does ('a' * 3, int(null)), so each is reached only through
an overload that cel-go has.
"""

import math
import operator
from collections.abc import Callable
from datetime import timedelta
from functools import lru_cache
from itertools import product
from typing import Any

import re2  # type: ignore[import-untyped]
from celpy.celtypes import BoolType as Bool
from celpy.celtypes import BytesType as Bytes
from celpy.celtypes import DoubleType as Double
from celpy.celtypes import DurationType as Duration
from celpy.celtypes import IntType as Int
from celpy.celtypes import ListType as List
from celpy.celtypes import MapType as Map
from celpy.celtypes import StringType as String
from celpy.celtypes import TimestampType as Timestamp
from celpy.celtypes import UintType as Uint
from celpy.evaluation import base_functions

from fleettui.engine.cel import conversions, values
from fleettui.engine.cel.runtime import Evaluation, EvaluationError
from fleettui.engine.limits import LimitError

MAX_PATTERN = 1_000  # characters
_MAX_PATTERN_MEMORY = 256 * 1024  # also bounds the time to compile, which can be quadratic
_MATCH_WORK_PER_STEP = 32  # RE2 at worst runs every instruction for every character

Function = Callable[..., Any]  # takes the Evaluation, then the operands

_CELPY: dict[str, Callable[..., Any]] = dict(base_functions)
_OVERLOADS: dict[str, dict[tuple[type, ...], Function]] = {}
_DATE_PARTS = ("getFullYear", "getMonth", "getDate", "getDayOfMonth", "getDayOfWeek")
_TIME_PARTS = ("getHours", "getMinutes", "getSeconds")
_ACCESSORS = (*_DATE_PARTS, "getDayOfYear", *_TIME_PARTS, "getMilliseconds")
_SEARCHES = ("contains", "startsWith", "endsWith")
_CONVERSIONS = ("bool", "bytes", "double", "duration", "int", "string", "timestamp", "uint")

# Names, with the numbers of arguments that they take between the parentheses.
GLOBALS = {**dict.fromkeys((*_CONVERSIONS, "dyn", "type", "size"), (1,)), "matches": (2,)}
METHODS = {
    **dict.fromkeys(_ACCESSORS, (0, 1)),
    **dict.fromkeys((*_SEARCHES, "matches"), (1,)),
    "size": (0,),
}


def function(name: str) -> Function:
    """Returns a function by its name, or an operator by its symbol."""
    if name in _FOR_ANY_TYPE:
        return _FOR_ANY_TYPE[name]
    overloads = _OVERLOADS[name]
    label = f"{name}()" if name.isalpha() else f"'{name}'"

    def dispatch(run: Evaluation, *operands: Any) -> Any:
        overload = overloads.get(tuple(map(values.type_of, operands)))
        if overload is None:
            raise values.no_overload(label, *operands)
        # The texts of these exceptions quote the operands, so none is passed on.
        try:
            result = overload(run, *operands)
        except ZeroDivisionError:
            raise EvaluationError("division by zero") from None
        except (ArithmeticError, ValueError, OSError) as error:
            overflow = isinstance(error, OverflowError) or error.args == ("overflow",)
            problem = "overflow" if overflow else "invalid value"
            raise EvaluationError(f"{problem} in {label}") from None
        return bool(result) if type(result) is Bool else result

    return dispatch


def _define(name: str, overload: Function, *signatures: tuple[type, ...]) -> None:
    _OVERLOADS.setdefault(name, {}).update(dict.fromkeys(signatures, overload))


def _uncharged(compute: Callable[..., Any]) -> Function:
    """Returns an overload that takes nothing from the evaluation's budget."""
    return lambda run, *operands: compute(*operands)


def _with_cel_operands(compute: Callable[..., Any], kind: type) -> Function:
    """Returns an overload that first converts its operands to a cel-python type.

    The operators of those types know overflow and Go's rounding.
    """
    return lambda run, *operands: compute(*map(kind, operands))


def _charging_scan(compute: Callable[..., Any]) -> Function:
    def scan(run: Evaluation, text: Any, other: Any) -> Any:
        run.spend((len(text) + len(other)) // values.CHARACTERS_PER_STEP)
        return compute(text, other)

    return scan


def _charging_size(compute: Callable[..., Any]) -> Function:
    def build(run: Evaluation, *parts: Any) -> Any:
        run.allocate(sum(map(len, parts)))
        return compute(*parts)

    return build


def _ordering_numbers(compare: Callable[[float, float], bool]) -> Function:
    def order(run: Evaluation, left: Any, right: Any) -> bool:
        left, right = values.common_numbers(left, right)
        if math.isnan(left) or math.isnan(right):
            raise EvaluationError("NaN cannot be ordered")
        return compare(left, right)

    return order


def _divide_doubles(run: Evaluation, left: float, right: float) -> Any:
    if float(right) == 0:  # cel-python answers +Inf whatever the signs
        return float(left) * math.copysign(math.inf, right)
    return _CELPY["_/_"](Double(left), Double(right))


def _returning_duration(compute: Callable[..., Any]) -> Function:
    return lambda run, *operands: Duration(conversions.checked_duration(compute(*operands)))


def _in_zone(accessor: Callable[..., Any]) -> Function:
    def access(run: Evaluation, instant: Any, zone: str) -> Any:
        run.check_limits()  # a zone may have to be read from disk
        return accessor(instant, conversions.time_zone(zone or "UTC"))

    return access


@lru_cache(maxsize=64)
def _compile_pattern(pattern: str) -> Any:
    options = re2.Options()
    options.log_errors = False  # RE2 would write to the terminal
    options.never_capture = True
    options.max_mem = _MAX_PATTERN_MEMORY
    try:
        return re2.compile(pattern, options)
    except re2.error as error:
        if "pattern too large" in str(error):
            raise LimitError("the pattern of matches() is too large") from None
        raise EvaluationError("invalid pattern in matches()") from None


def _matches(run: Evaluation, text: str, pattern: str) -> Any:
    if len(pattern) > MAX_PATTERN:
        raise LimitError(f"the pattern of matches() is longer than {MAX_PATTERN:,} characters")
    run.check_limits()
    compiled = _compile_pattern(pattern)
    # Paid in advance, because a search cannot be interrupted.
    size = len(text) if text.isascii() else len(text.encode())
    run.spend(size * compiled.programsize // _MATCH_WORK_PER_STEP)
    return _CELPY["matches"](text, compiled)


def _define_operators() -> None:
    for kind, symbols in ((Int, "+-*/%"), (Uint, "+-*/%"), (Double, "+-*")):
        for symbol in symbols:
            _define(symbol, _with_cel_operands(_CELPY[f"_{symbol}_"], kind), (kind, kind))
    _define("/", _divide_doubles, (Double, Double))
    _define("!", _with_cel_operands(_CELPY["!_"], Bool), (Bool,))
    _define("-", _with_cel_operands(_CELPY["-_"], Int), (Int,))
    _define("-", _with_cel_operands(_CELPY["-_"], Double), (Double,))

    add, subtract = _CELPY["_+_"], _CELPY["_-_"]
    _define("+", _charging_size(add), (String, String), (Bytes, Bytes), (List, List))
    _define("+", _uncharged(add), (Timestamp, Duration), (Duration, Timestamp))
    _define("+", _returning_duration(add), (Duration, Duration))
    _define("-", _uncharged(subtract), (Timestamp, Duration))
    _define("-", _returning_duration(subtract), (Timestamp, Timestamp), (Duration, Duration))

    orders = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
    for symbol, across_types in orders.items():
        compare = _CELPY[f"_{symbol}_"]
        _define(symbol, _ordering_numbers(across_types), *product(values.NUMBERS, repeat=2))
        _define(symbol, _charging_scan(compare), (String, String), (Bytes, Bytes))
        _define(
            symbol, _uncharged(compare), (Bool, Bool), (Timestamp, Timestamp), (Duration, Duration)
        )


def _define_functions() -> None:
    _define("size", _uncharged(_CELPY["size"]), (String,), (Bytes,), (List,), (Map,))
    _define("matches", _matches, (String, String))
    for name in _SEARCHES:
        _define(name, _charging_scan(_on_string(_CELPY[name])), (String, String))
    for name in _ACCESSORS:
        _define(name, _uncharged(_CELPY[name]), (Timestamp,))
        _define(name, _in_zone(_CELPY[name]), (Timestamp, String))
    for name in _TIME_PARTS:
        _define(name, _uncharged(_CELPY[name]), (Duration,))
    # cel-python multiplies a float, and makes 1,000 of 1.001 s.
    _define("getMilliseconds", lambda run, span: int(span / timedelta(milliseconds=1)), (Duration,))


def _on_string(search: Callable[..., Any]) -> Callable[..., Any]:
    return lambda text, part: search(String(text), part)


def _define_conversions() -> None:
    for name in _CONVERSIONS:
        kind = _CELPY[name]
        assert isinstance(kind, type)
        _define(name, lambda run, value: value, (kind,))
    _define("int", _uncharged(Int), (Uint,), (Double,))
    _define("uint", _uncharged(Uint), (Int,))
    _define("double", _uncharged(Double), (Int,), (Uint,))
    _define("bytes", _charging_size(Bytes), (String,))
    _define("string", _charging_size(String), (Bytes,))
    _define("string", _uncharged(str), (Int,), (Uint,))
    by_source: list[tuple[str, type, Callable[[Any], Any]]] = [
        ("bool", String, conversions.parse_bool),
        ("double", String, conversions.parse_double),
        ("duration", String, conversions.parse_duration),
        ("int", Duration, lambda span: span // timedelta(microseconds=1) * 1000),  # nanoseconds
        ("int", String, conversions.parse_int),
        ("int", Timestamp, conversions.seconds_of_timestamp),
        ("string", Bool, lambda value: str(value).lower()),
        ("string", Double, conversions.format_double),
        ("string", Duration, conversions.format_duration),
        ("string", Timestamp, conversions.format_timestamp),
        ("timestamp", Int, conversions.timestamp_of_seconds),
        ("timestamp", String, conversions.parse_timestamp),
        ("uint", Double, conversions.uint_of_double),
        ("uint", String, conversions.parse_uint),
    ]
    for name, source, convert in by_source:
        _define(name, _uncharged(convert), (source,))


_FOR_ANY_TYPE: dict[str, Function] = {
    "==": values.equal,
    "!=": lambda run, left, right: not values.equal(run, left, right),
    "in": values.is_in,
    "dyn": lambda run, value: value,
    "type": _uncharged(values.type_of),
}
_define_operators()
_define_functions()
_define_conversions()
