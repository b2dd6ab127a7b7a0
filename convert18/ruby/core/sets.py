"""Set."""

from typing import Any

from convert18.ruby.core.coerce import collection, wrong_type
from convert18.ruby.core.hashes import Live
from convert18.ruby.dispatch import ENUMERABLE, SET
from convert18.ruby.equality import to_key
from convert18.ruby.limits import touch, walk
from convert18.ruby.values import Set, Value


def keys_of(items: Value) -> dict[Any, None]:
    return dict.fromkeys(map(to_key, collection(items)))


def _members(own: Value) -> dict[Any, None]:
    if not isinstance(own, Set):
        raise wrong_type(own, "a set")
    walk(own.members)
    return own.members


@SET.method("& intersection")
def intersection(own: Set, other: Value) -> Set:
    """In the order of the smaller of two sets, or else of the argument."""
    first, second = _members(own), keys_of(other)
    if not isinstance(other, Set) or len(first) > len(second):
        first, second = second, first
    return Set({key: None for key in first if key in second})


@SET.method("merge")
def merge(own: Set, other: Value) -> Set:
    touch(own.members).update(keys_of(other))
    return own


@SET.method("delete")
def delete(own: Set, item: Value) -> Set:
    touch(own.members).pop(to_key(item), None)
    return own


@SET.method("- difference")
def difference(own: Set, other: Value) -> Set:
    unwanted = keys_of(other)
    return Set({key: None for key in _members(own) if key not in unwanted})


SET.add(
    {
        "size length": lambda own: len(own.members),
        "empty?": lambda own: not own.members,
        "include? member? ===": lambda own, item: to_key(item) in own.members,
        "add <<": lambda own, item: merge(own, [item]),
        "add?": lambda own, item: None if to_key(item) in own.members else merge(own, [item]),
        "| + union": lambda own, other: Set(_members(own) | keys_of(other)),
        "to_set": lambda own: own,
        "subset? <=": lambda own, other: own.members.keys() <= _members(other).keys(),
        "superset? >=": lambda own, other: own.members.keys() >= _members(other).keys(),
        "intersect?": lambda own, other: not own.members.keys().isdisjoint(keys_of(other)),
        "disjoint?": lambda own, other: own.members.keys().isdisjoint(keys_of(other)),
    }
)
SET.borrow(ENUMERABLE, lambda own: Live(own.members, lambda key, _: key))
