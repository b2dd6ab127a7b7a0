"""Set."""

from typing import Any

from convert18.ruby.core.coerce import splat
from convert18.ruby.core.enumerable import members
from convert18.ruby.dispatch import ENUMERABLE, SET
from convert18.ruby.equality import to_key
from convert18.ruby.limits import reserve, touch
from convert18.ruby.values import Set, Value


def keys_of(collection: Value) -> dict[Any, None]:
    items = splat(collection)
    reserve(len(items))
    return dict.fromkeys(map(to_key, items))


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
    return Set({key: None for key in own.members if key not in unwanted})


SET.add(
    {
        "size length": lambda own: len(own.members),
        "empty?": lambda own: not own.members,
        "include? member? ===": lambda own, item: to_key(item) in own.members,
        "add <<": lambda own, item: merge(own, [item]),
        "add?": lambda own, item: None if to_key(item) in own.members else merge(own, [item]),
        "| + union": lambda own, other: Set(own.members | keys_of(other)),
        "& intersection": lambda own, other: difference(own, difference(own, other)),
        "subset? <=": lambda own, other: own.members.keys() <= keys_of(other).keys(),
        "superset? >=": lambda own, other: own.members.keys() >= keys_of(other).keys(),
        "intersect?": lambda own, other: not own.members.keys().isdisjoint(keys_of(other)),
        "disjoint?": lambda own, other: own.members.keys().isdisjoint(keys_of(other)),
    }
)
SET.borrow(ENUMERABLE, members)
