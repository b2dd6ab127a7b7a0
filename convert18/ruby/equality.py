"""Ruby's equality, ordering and hash keys, which differ from Python's for booleans, floats and containers."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cmp_to_key
from typing import Any

from typing_extensions import override

from convert18.ruby.errors import DependsOnChance, Unevaluable
from convert18.ruby.limits import spend, walk
from convert18.ruby.objects import Instance, Module
from convert18.ruby.values import ArrayKey, Chance, Enumerator, Range, Set, Symbol, Value, truthy

OWN_KEY = frozenset({str, int, Symbol, type(None)})
NUMBERS = frozenset({int, float})
_LONG_TEXT = 1024


@dataclass(frozen=True, slots=True, eq=False)
class _Boxed:
    identity: Any
    value: Value

    @override
    def __hash__(self) -> int:
        return hash(self.identity)

    @override
    def __eq__(self, other: object) -> bool:
        spend(1)
        walk(self.value.members if type(self.value) is Set else self.value)
        return type(other) is _Boxed and bool(self.identity == other.identity)


def to_key(value: Value) -> Any:
    """The Python dict key that stands for a value: a tuple for an array, and 1, 1.0 and true kept apart."""
    kind = type(value)
    if kind in OWN_KEY:
        return value
    if kind is list:
        spend(1 + len(value) // 4)
        key = ArrayKey([item if type(item) in OWN_KEY else to_key(item) for item in value])
        key.array, key.digest = value, tuple.__hash__(key)
        return key
    if kind is bool or kind is float:
        return _Boxed((kind, value), value)
    if isinstance(value, dict):
        spend(4 + len(value))
        return _Boxed(frozenset((key, to_key(item)) for key, item in value.items()), value)
    if kind is Range:
        return _Boxed((Range, to_key(value.first), to_key(value.last), value.exclusive), value)
    if kind is Set:
        walk(value.members)
        return _Boxed((Set, frozenset(value.members)), value)
    if kind is Chance:
        raise DependsOnChance
    if kind is re.Match or (isinstance(value, Instance) and value.cls.find_method("hash")):
        raise Unevaluable("this value is not supported as a key, or where repeats are looked for")
    return value


def from_key(key: Any) -> Value:
    kind = type(key)
    return key.array if kind is ArrayKey else key.value if kind is _Boxed else key


def equal(left: Value, right: Value) -> bool:
    """Equality as a collection tests it, by which anything equals itself."""
    kind, other = type(left), type(right)
    if kind is other and kind in OWN_KEY:
        if kind is str and len(left) > _LONG_TEXT:
            spend(len(left) // _LONG_TEXT)
        return bool(left == right)
    if kind is Chance or other is Chance:
        raise DependsOnChance
    if left is right:
        return True
    if isinstance(right, Instance) and (kind in NUMBERS or (kind is list and right.cls.find_method("to_ary"))):
        return equal(right, left)
    if kind is list:
        spend(1 + len(left) // 4)
        return other is list and len(left) == len(right) and all(map(equal, left, right))
    if isinstance(left, dict):
        spend(1 + len(left) // 4)
        return isinstance(right, dict) and left.keys() == right.keys() and all(equal(left[k], right[k]) for k in left)
    if kind is Set:
        walk(left.members)
        return other is Set and left.members.keys() == right.members.keys()
    if isinstance(left, Instance):
        if method := left.cls.find_method("=="):
            return truthy(method.invoke(left, [right], None))
        return any(mixin.name == "Comparable" for mixin in left.cls.ancestors) and _own_order(left, right) == 0
    if kind is other is Range:
        return left.exclusive == right.exclusive and equal([left.first, left.last], [right.first, right.last])
    if kind is other and kind in (Enumerator, re.Match):
        raise Unevaluable("comparing these two values is not supported")
    return kind is not bool and other is not bool and bool(left == right)


def contains(items: list[Value], wanted: Value) -> bool:
    if type(wanted) is Symbol or (type(wanted) is str and len(wanted) < _LONG_TEXT):
        spend(len(items) // 32)
        return wanted in items
    walk(items)
    return any(equal(item, wanted) for item in items)


def compare(left: Value, right: Value) -> int | None:
    """Ruby's `<=>`."""
    if type(left) in NUMBERS and type(right) in NUMBERS:
        return 0 if left == right else 1 if left > right else -1 if left < right else None
    if isinstance(left, str) and isinstance(right, str):
        spend(len(left) // _LONG_TEXT)
        return int(left > right) - int(left < right)
    if isinstance(left, Symbol) and isinstance(right, Symbol):
        return compare(left.name, right.name)
    if type(left) is list and type(right) is list:
        spend(1 + len(left) // 4)
        orders = (order for order in map(compare, left, right) if order != 0)
        return next(orders, compare(len(left), len(right)))
    if isinstance(left, Instance) and left.cls.find_method("<=>"):
        return _own_order(left, right)
    if type(left) is type(right) and type(left) in (Set, Module):
        raise Unevaluable("ordering sets or modules is not supported")
    return 0 if equal(left, right) else None


def _own_order(left: Instance, right: Value) -> int | None:
    method = left.cls.find_method("<=>")
    order: int | None = method.invoke(left, [right], None) if method else None
    return order


def order_of(left: Value, right: Value) -> int:
    order = compare(left, right)
    if order is None:
        raise Unevaluable("these two values cannot be compared")
    return order


def sort_key(values: list[Value]) -> Callable[[Value], Any]:
    """A Python sort key that orders these values as Ruby does."""
    kinds = set(map(type, values))
    if kinds == {int} or (kinds == {str} and max(map(len, values)) < _LONG_TEXT):
        spend(len(values) // 2)
        return lambda value: value
    spend(len(values) * len(values).bit_length() // 2)
    return cmp_to_key(order_of)
