"""Ruby values as plain Python data."""

from collections.abc import Iterable
from typing import Any

from convert18.ruby.core.enumerable import members
from convert18.ruby.core.ranges import elements
from convert18.ruby.dispatch import class_name
from convert18.ruby.equality import from_key
from convert18.ruby.errors import DependsOnChance, Refused, Unevaluable
from convert18.ruby.limits import MAX_NESTING, spend, walk
from convert18.ruby.values import Chance, Range, Set, Symbol, TracedSymbol, TracedText, Value

_SCALARS = frozenset({str, int, float, bool, type(None), TracedText})
_NOT_TEXT = _SCALARS - {str, TracedText}
_SHORT_TEXT = 256


def _plain_items(items: Iterable[Value], depth: int) -> list[Any]:
    # Most items are small, and are taken as they are without a call.
    return [
        item if (len(item) < _SHORT_TEXT if type(item) is str else type(item) in _NOT_TEXT) else to_plain(item, depth)
        for item in items
    ]


def _plain_entries(entries: dict[Any, Value], depth: int) -> dict[Any, Any]:
    plain = {}
    for key, item in entries.items():
        if type(key) is Symbol:
            key = key.name
        elif type(key) is not str or len(key) >= _SHORT_TEXT:
            key = _key(key, depth)
        is_small = len(item) < _SHORT_TEXT if type(item) is str else type(item) in _NOT_TEXT
        plain[key] = item if is_small else to_plain(item, depth)
    return plain


def _key(key: Any, depth: int) -> Any:
    value = from_key(key)
    if type(value) is list and depth <= MAX_NESTING:
        spend(1 + len(value) // 4)
        return tuple(
            [item if type(item) is str and len(item) < _SHORT_TEXT else _key(item, depth + 1) for item in value]
        )
    plain = to_plain(value, depth)
    if isinstance(plain, dict | list):
        raise Unevaluable("a hash whose keys are hashes is not data")
    return plain


def to_plain(value: Value, depth: int = 0) -> Any:
    """A deep copy with symbols as text, array keys as tuples, and ranges and sets as lists."""
    kind = type(value)
    if kind in _SCALARS:
        walk(value)
        return value
    if kind is Symbol:
        if len(value.name) > _SHORT_TEXT:
            walk(value.name)
        return value.name
    if depth > MAX_NESTING:
        raise Refused(f"a value passed the limit of {MAX_NESTING} levels of nesting")
    depth += 1
    if kind is list:
        spend(1 + len(value) // 4)
        return _plain_items(value, depth)
    if isinstance(value, dict):
        spend(1 + len(value) // 4)
        return _plain_entries(value, depth)
    if kind is TracedSymbol:
        text = TracedText(value.name)
        text.location, text.was_symbol = value.location, True
        return text
    if kind is Range or kind is Set:
        return to_plain(elements(value) if kind is Range else members(value), depth)
    if kind is Chance:
        raise DependsOnChance
    raise Unevaluable(f"a value of class {class_name(value)} is not data")
