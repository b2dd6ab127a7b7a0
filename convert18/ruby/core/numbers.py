"""Integer and Float."""

import math
import operator
import re
from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
from typing import Any

from convert18.ruby.core.coerce import number, whole
from convert18.ruby.dispatch import FLOAT, INTEGER
from convert18.ruby.equality import order_of
from convert18.ruby.errors import Unevaluable
from convert18.ruby.limits import check_bits, spend, walk
from convert18.ruby.values import Block, Range, Value

_DIGITS = r"[0-9]+(?:_[0-9]+)*"
_INTEGER = re.compile(rf"\s*([-+]?)(?:0[dD](?=[0-9]))?({_DIGITS})", re.ASCII)
_FLOAT = re.compile(rf"\s*[-+]?(?:{_DIGITS}(?:\.{_DIGITS}|\.(?=[eE]))?|\.{_DIGITS})(?:[eE][-+]?{_DIGITS})?", re.ASCII)
_EXACT_AS_FLOAT = 2**53


def leading_integer(text: str) -> int:
    found = _INTEGER.match(text)
    check_bits(3 * len(found[2]) if found else 0)
    return int(found[1] + found[2]) if found else 0


def leading_float(text: str) -> float:
    if re.match(r"\s*[-+]0[xX]", text):
        raise Unevaluable("a hexadecimal float is not supported")
    found = _FLOAT.match(text)
    return float(found[0]) if found else 0.0


def strict_integer(value: Value) -> int:
    """`Integer(value)`."""
    if not isinstance(value, str):
        return int(number(value))
    check_bits(3 * len(value))
    if not value.isascii() or re.search(r"0[a-zA-Z]_|[\x1c-\x1f]", value):
        raise Unevaluable("this text is not an integer")
    return int(value, 0)


def strict_float(value: Value) -> float:
    """`Float(value)`."""
    walk(value)
    if isinstance(value, str) and not _FLOAT.fullmatch(value.rstrip(" \t\n")):
        raise Unevaluable("this text is not a decimal number")
    return float(value if isinstance(value, str) else number(value))


def _arithmetic(operation: Callable[[Any, Any], Value]) -> Callable[[Value, Value], Value]:
    def calculate(left: Value, right: Value) -> Value:
        result = operation(left, number(right))
        check_bits(result.bit_length() if type(result) is int else 0)
        return result

    return calculate


multiply = _arithmetic(operator.mul)


def modulo(left: Value, right: Value) -> Value:
    rest = left % number(right)
    return math.copysign(0, left) if type(rest) is float and rest == 0 else rest


def _quotient(left: Value, right: Value) -> int:
    return left // right if type(left) is type(right) is int else math.floor(left / number(right))


def _float_quotient(left: Value, right: Value) -> Value:
    if any(type(term) is int and abs(term) > _EXACT_AS_FLOAT for term in (left, right)):
        raise Unevaluable("`fdiv` is not supported for integers this large")
    return divide(float(left), right)


def _divmod(left: Value, right: Value) -> list[Value]:
    quotient = left // number(right)
    if type(quotient) is float and abs(quotient) > _EXACT_AS_FLOAT // 8:
        raise Unevaluable("`divmod` is not supported for floats this far apart")
    return [int(quotient), modulo(left, right)]


def divide(left: Value, right: Value) -> Value:
    if type(left) is int and type(right) is int:
        return left // right
    return left / right if number(right) else left * math.copysign(math.inf, right)


def power(base: Value, exponent: Value) -> Value:
    if type(base) is int and type(exponent) is int:
        if exponent < 0:
            raise Unevaluable("a negative power of an integer is a Rational, which is not supported")
        check_bits((base.bit_length() - 1) * exponent)
        return base**exponent
    return math.pow(base, number(exponent))


def shift_left(value: int, places: Value) -> int:
    check_bits(value.bit_length() + whole(places))
    return int(value << places if places >= 0 else value >> -places)


def _rounding(mode: str) -> Callable[..., Value]:
    def rounded(value: Value, digits: Value = 0) -> Value:
        check_bits(abs(whole(digits)))
        if type(value) is float and digits > 0:
            return _to_places(value, digits, mode)
        if type(value) is float and digits < 0 and mode == ROUND_HALF_UP:
            value = int(value)
        return int(_quantized(Decimal(value), digits, mode))

    return rounded


def _quantized(value: Decimal, digits: int, mode: str) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-digits), mode, Context(prec=10_000))


def _to_places(value: float, digits: int, mode: str) -> float:
    """Ruby works in floats. That gives the decimal answer, unless the last bits or the sign of a zero are at stake."""
    written = Decimal(repr(value))
    result = _quantized(written, digits, mode)
    if mode == ROUND_HALF_UP:
        other = _quantized(Context(prec=14).plus(written), digits, mode)
    else:
        other = _quantized(Decimal(value * 10.0**digits), 0, mode).scaleb(-digits)
    if result != other or written.adjusted() + digits > 12 or (value < 0 and not result):
        raise Unevaluable(f"rounding {value} to {digits} places is not supported")
    return float(result)


def clamp(value: Value, *limits: Value) -> Value:
    if len(limits) == 1 and isinstance(limits[0], Range) and (not limits[0].exclusive or limits[0].last is None):
        limits = (limits[0].first, limits[0].last)
    low, high = limits
    if low is not None and high is not None and order_of(low, high) > 0:
        raise Unevaluable("the limits of `clamp` are the wrong way round")
    if low is not None and order_of(value, low) < 0:
        return low
    return high if high is not None and order_of(value, high) > 0 else value


def _digits(value: int) -> list[int]:
    return [int(digit) for digit in reversed(str(value))]


def count_through(start: int, block: Block, limit: Value, stride: Value = 1) -> int:
    if type(stride) is not int or type(start) is not int or type(limit) is not int:
        raise Unevaluable("only integers can be counted through")
    for value in range(start, limit + (1 if stride > 0 else -1), stride):
        spend(1)
        block(value)
    return start


def _in_base(value: int, base: Value = 10) -> str:
    return format(value, {2: "b", 8: "o", 10: "d", 16: "x"}[base])


def _times(total: int, block: Block) -> int:
    count_through(0, block, total - 1)
    return total


COMPARABLE: dict[str, Callable[..., Value]] = {
    "<": lambda left, right: order_of(left, right) < 0,
    "<=": lambda left, right: order_of(left, right) <= 0,
    ">": lambda left, right: order_of(left, right) > 0,
    ">=": lambda left, right: order_of(left, right) >= 0,
    "between?": lambda value, low, high: order_of(value, low) >= 0 and order_of(value, high) <= 0,
    "clamp": clamp,
}

for _table in (INTEGER, FLOAT):
    _table.add(COMPARABLE)
    _table.add(
        {
            "+": _arithmetic(operator.add),
            "-": _arithmetic(operator.sub),
            "*": multiply,
            "/": divide,
            "% modulo": modulo,
            "**": power,
            "-@": operator.neg,
            "+@": operator.pos,
            "div": _quotient,
            "fdiv": _float_quotient,
            "divmod": _divmod,
            "abs magnitude": abs,
            "to_i to_int": int,
            "to_f": float,
            "round": _rounding(ROUND_HALF_UP),
            "floor": _rounding(ROUND_FLOOR),
            "ceil": _rounding(ROUND_CEILING),
            "truncate": _rounding(ROUND_DOWN),
            "zero?": lambda value: value == 0,
            "nonzero?": lambda value: value or None,
            "positive?": lambda value: value > 0,
            "negative?": lambda value: value < 0,
            "finite?": math.isfinite,
            "infinite?": lambda value: int(math.copysign(1, value)) if math.isinf(value) else None,
            "integer?": lambda value: type(value) is int,
        }
    )

FLOAT.add({"nan?": math.isnan})
INTEGER.add(
    {
        "to_s": _in_base,
        "pow": power,
        "even?": lambda value: value % 2 == 0,
        "odd?": lambda value: value % 2 == 1,
        "succ next": lambda value: value + 1,
        "pred": lambda value: value - 1,
        "chr": lambda value: bytes([value]).decode("ascii"),
        "ord": int,
        "digits": _digits,
        "gcd": lambda left, right: math.gcd(left, whole(right)),
        "lcm": lambda left, right: abs(multiply(left, right // (math.gcd(left, whole(right)) or 1))),
        "ceildiv": lambda left, right: -(-left // whole(right)),
        "&": _arithmetic(operator.and_),
        "|": _arithmetic(operator.or_),
        "^": _arithmetic(operator.xor),
        "~": operator.invert,
        "<<": shift_left,
        ">>": lambda value, places: shift_left(value, -whole(places)),
    }
)
INTEGER.add_with_block(
    {
        "times": _times,
        "step": count_through,
        "upto": lambda start, block, limit: count_through(start, block, limit),
        "downto": lambda start, block, limit: count_through(start, block, limit, -1),
    }
)
