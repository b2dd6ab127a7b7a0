"""Ruby's equality, ordering and hash keys, which differ from Python's for booleans, floats and containers."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cmp_to_key
from typing import Any

from convert18.ruby.errors import DependsOnChance, Unevaluable
from convert18.ruby.limits import spend
from convert18.ruby.objects import Instance
from convert18.ruby.values import ArrayKey, Chance, Range, Set, Symbol, Value

OWN_KEY = frozenset({str, int, Symbol, type(None)})
NUMBERS = frozenset({int, float})


@dataclass(frozen=True, slots=True)
class _Boxed:
    identity: Any
    value: Value = field(compare=False)


def to_key(value: Value) -> Any:
    """The Python dict key that stands for a value: a tuple for an array, and 1, 1.0 and true kept apart."""
    kind = type(value)
    if kind in OWN_KEY:
        return value
    if kind is list:
        spend(1 + len(value) // 4)
        key = ArrayKey([item if type(item) in OWN_KEY else to_key(item) for item in value])
        key.array = value
        return key
    if kind is bool or kind is float:
        return _Boxed((kind, value), value)
    if isinstance(value, dict):
        spend(1 + len(value) // 4)
        return _Boxed(frozenset((key, to_key(item)) for key, item in value.items()), value)
    if kind is Range:
        return _Boxed((Range, to_key(value.first), to_key(value.last), value.exclusive), value)
    if kind is Set:
        return _Boxed((Set, frozenset(value.members)), value)
    if kind is Chance:
        raise DependsOnChance
    return value


def from_key(key: Any) -> Value:
    kind = type(key)
    return key.array if kind is ArrayKey else key.value if kind is _Boxed else key


def equal(left: Value, right: Value) -> bool:
    kind, other = type(left), type(right)
    if kind is other and kind in OWN_KEY:
        return bool(left == right)
    if kind is Chance or other is Chance:
        raise DependsOnChance
    if left is right:
        return True
    if kind is list:
        spend(1 + len(left) // 4)
        return other is list and len(left) == len(right) and all(map(equal, left, right))
    if isinstance(left, dict):
        spend(1 + len(left) // 4)
        return isinstance(right, dict) and left.keys() == right.keys() and all(equal(left[k], right[k]) for k in left)
    if kind is Set:
        return other is Set and left.members.keys() == right.members.keys()
    if isinstance(left, Instance):
        method = left.cls.find_method("==")
        return method is not None and method.invoke(left, [right], None) not in (None, False)
    return kind is not bool and other is not bool and bool(left == right)


def contains(items: list[Value], wanted: Value) -> bool:
    spend(len(items) // 32)
    if type(wanted) is str or type(wanted) is Symbol:
        return wanted in items
    return any(equal(item, wanted) for item in items)


def compare(left: Value, right: Value) -> int | None:
    """Ruby's `<=>`."""
    if (type(left) in NUMBERS and type(right) in NUMBERS) or (isinstance(left, str) and isinstance(right, str)):
        return int(left > right) - int(left < right)
    if isinstance(left, Symbol) and isinstance(right, Symbol):
        return compare(left.name, right.name)
    if type(left) is list and type(right) is list:
        spend(1 + len(left) // 4)
        orders = (order for order in map(compare, left, right) if order != 0)
        return next(orders, compare(len(left), len(right)))
    if isinstance(left, Instance) and (method := left.cls.find_method("<=>")):
        order: int | None = method.invoke(left, [right], None)
        return order
    return 0 if equal(left, right) else None


def order_of(left: Value, right: Value) -> int:
    order = compare(left, right)
    if order is None:
        raise Unevaluable("these two values cannot be compared")
    return order


def sort_key(values: list[Value]) -> Callable[[Value], Any]:
    """A Python sort key that orders these values as Ruby does."""
    spend(len(values) // 2)
    kinds = set(map(type, values))
    return (lambda value: value) if kinds <= NUMBERS or kinds == {str} else cmp_to_key(order_of)
