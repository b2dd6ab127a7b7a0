"""Ruby values as plain Python data."""

from typing import Any

from convert18.ruby.core.enumerable import members
from convert18.ruby.core.ranges import elements
from convert18.ruby.dispatch import class_name
from convert18.ruby.equality import from_key
from convert18.ruby.errors import DependsOnChance, Refused, Unevaluable
from convert18.ruby.limits import MAX_NESTING, spend
from convert18.ruby.values import Chance, Range, Set, Symbol, TracedSymbol, TracedText, Value

_SCALARS = frozenset({str, int, float, bool, type(None), TracedText})


def _key(key: Any, depth: int) -> Any:
    value = from_key(key)
    if type(value) is list and depth <= MAX_NESTING:
        return tuple([item if type(item) is str else _key(item, depth + 1) for item in value])
    plain = to_plain(value, depth)
    if isinstance(plain, dict | list):
        raise Unevaluable("a hash whose keys are hashes is not data")
    return plain


def to_plain(value: Value, depth: int = 0) -> Any:
    """A deep copy with symbols as text, array keys as tuples, and ranges and sets as lists."""
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind is Symbol:
        return value.name
    if depth > MAX_NESTING:
        raise Refused(f"a value passed the limit of {MAX_NESTING} levels of nesting")
    depth += 1
    if kind is list:
        spend(1 + len(value) // 4)
        return [item if type(item) in _SCALARS else to_plain(item, depth) for item in value]
    if isinstance(value, dict):
        spend(1 + len(value) // 4)
        return {
            key.name if type(key) is Symbol else key if type(key) is str else _key(key, depth): (
                item if type(item) in _SCALARS else to_plain(item, depth)
            )
            for key, item in value.items()
        }
    if kind is TracedSymbol:
        text = TracedText(value.name)
        text.location, text.was_symbol = value.location, True
        return text
    if kind is Range or kind is Set:
        return to_plain(elements(value) if kind is Range else members(value), depth)
    if kind is Chance:
        raise DependsOnChance
    raise Unevaluable(f"a value of class {class_name(value)} is not data")
