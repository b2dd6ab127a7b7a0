"""Checks and conversions that the core methods share."""

from collections.abc import Callable
from operator import is_
from typing import Any

from convert18.ruby.dispatch import class_name, send
from convert18.ruby.errors import DependsOnChance, Unevaluable
from convert18.ruby.limits import touch
from convert18.ruby.objects import MISSING, Instance
from convert18.ruby.values import Chance, Enumerator, Range, Set, Symbol, Value, is_array


def wrong_type(value: Value, wanted: str) -> Unevaluable:
    if isinstance(value, Chance):
        return DependsOnChance()
    return Unevaluable(f"expected {wanted}, but found {'nil' if value is None else class_name(value)}")


def integer(value: Value) -> int:
    if type(value) not in (int, float):
        raise wrong_type(value, "an integer")
    return int(value)


def whole(value: Value) -> int:
    """An argument for which no float will do."""
    if type(value) is not int:
        raise wrong_type(value, "an integer")
    return value


def count(value: Value) -> int:
    if integer(value) < 0:
        raise Unevaluable("a count cannot be negative")
    return int(value)


def number(value: Value) -> Any:
    if type(value) is not int and type(value) is not float:
        raise wrong_type(value, "a number")
    return value


def string(value: Value) -> str:
    if not isinstance(value, str):
        raise wrong_type(value, "a string")
    return value


def name_of(value: Value) -> str:
    return value.name if isinstance(value, Symbol) else string(value)


def array(value: Value) -> list[Value]:
    if type(value) is list:
        return value
    if isinstance(value, Instance) and value.cls.find_method("to_ary"):
        return array(send(value, "to_ary", []))
    raise wrong_type(value, "an array")


def mapping(value: Value) -> dict[Any, Value]:
    if not isinstance(value, dict):
        raise wrong_type(value, "a hash")
    return value


def splat(value: Value) -> list[Value]:
    """What `*value` and `Array(value)` give."""
    if is_array(value):
        return array(value)
    if isinstance(value, dict | Range | Set | Enumerator) or (
        isinstance(value, Instance) and value.cls.find_method("to_a")
    ):
        return array(send(value, "to_a", []))
    return [] if value is None else [value]


def collection(value: Value) -> list[Value]:
    """The elements of an argument that must have some."""
    if not isinstance(value, list | dict | Range | Set | Enumerator | Instance):
        raise wrong_type(value, "a collection")
    return array(send(value, "to_a", []))


def section(size: int, start: Value, length: Value = MISSING) -> slice | None:
    """The part of a sequence that a range, or a start and a length, names. None where Ruby gives nil."""
    span = start if isinstance(start, Range) and length is MISSING else None
    first = integer(start if span is None else 0 if span.first is None else span.first)
    first += size if first < 0 else 0
    if span is None:
        length = integer(length)
    elif span.last is None:
        length = max(size - first, 0)
    else:
        last = integer(span.last)
        length = max(last + (size if last < 0 else 0) + (not span.exclusive) - first, 0)
    return slice(first, first + length) if 0 <= first <= size and length >= 0 else None


def in_place(function: Callable[..., Value], *, nil_if_same: bool = False) -> Callable[..., Value]:
    """The `!` form of a method that returns a new array or hash."""

    def mutate(receiver: Any, *args: Value) -> Value:
        result = function(touch(receiver), *args)
        if (
            nil_if_same
            and len(result) == len(receiver)
            and (isinstance(result, dict) or all(map(is_, result, receiver)))
        ):
            return None
        contents = result.copy()
        receiver.clear()
        (receiver.extend if isinstance(receiver, list) else receiver.update)(contents)
        return receiver

    return mutate
