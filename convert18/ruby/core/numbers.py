"""Integer and Float."""

import math
import operator
from collections.abc import Callable
from decimal import ROUND_CEILING, ROUND_DOWN, ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
from typing import Any

from convert18.ruby.core.coerce import integer, number
from convert18.ruby.dispatch import FLOAT, INTEGER
from convert18.ruby.equality import order_of
from convert18.ruby.errors import Unevaluable
from convert18.ruby.limits import check_bits, spend
from convert18.ruby.values import Block, Range, Value


def _arithmetic(operation: Callable[[Any, Any], Value]) -> Callable[[Value, Value], Value]:
    return lambda left, right: operation(left, number(right))


def multiply(left: Value, right: Value) -> Value:
    product = left * number(right)
    check_bits(product.bit_length() if type(product) is int else 0)
    return product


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
    check_bits(value.bit_length() + integer(places))
    return int(value << places if places >= 0 else value >> -places)


def _rounding(mode: str) -> Callable[..., Value]:
    def rounded(value: Value, digits: Value = 0) -> Value:
        check_bits(abs(integer(digits)))
        exact = Decimal(repr(value)).quantize(Decimal(1).scaleb(-digits), mode, Context(prec=10_000))
        return float(exact) if digits > 0 and type(value) is float else int(exact)

    return rounded


def clamp(value: Value, low: Value, high: Value = None) -> Value:
    if isinstance(low, Range):
        low, high = low.first, low.last
    if low is not None and order_of(value, low) < 0:
        return low
    return high if high is not None and order_of(value, high) > 0 else value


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
            "% modulo": _arithmetic(operator.mod),
            "** pow": power,
            "-@": operator.neg,
            "+@": operator.pos,
            "div": lambda left, right: int(left // number(right)),
            "fdiv": lambda left, right: divide(float(left), right),
            "divmod": lambda left, right: [int(left // number(right)), left % right],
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
        "even?": lambda value: value % 2 == 0,
        "odd?": lambda value: value % 2 == 1,
        "succ next": lambda value: value + 1,
        "pred": lambda value: value - 1,
        "chr": lambda value: bytes([value]).decode("ascii"),
        "ord": int,
        "digits": lambda value: [int(digit) for digit in reversed(str(value))],
        "gcd": math.gcd,
        "lcm": lambda left, right: abs(multiply(left, right // (math.gcd(left, right) or 1))),
        "ceildiv": lambda left, right: -int(-left // number(right)),
        "&": _arithmetic(operator.and_),
        "|": _arithmetic(operator.or_),
        "^": _arithmetic(operator.xor),
        "~": operator.invert,
        "<<": shift_left,
        ">>": lambda value, places: shift_left(value, -integer(places)),
    }
)
INTEGER.add_with_block(
    {
        "times": _times,
        "upto step": count_through,
        "downto": lambda start, block, limit: count_through(start, block, limit, -1),
    }
)
