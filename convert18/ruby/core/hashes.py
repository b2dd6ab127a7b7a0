"""Hash. Its keys are held as `to_key` gives them."""

from collections.abc import Callable, Iterator
from typing import Any

from typing_extensions import override

from convert18.ruby.core import arrays, enumerable
from convert18.ruby.core.coerce import in_place, integer, mapping
from convert18.ruby.dispatch import ENUMERABLE, HASH
from convert18.ruby.equality import OWN_KEY, contains, equal, from_key, to_key
from convert18.ruby.errors import Unevaluable
from convert18.ruby.limits import spend, touch, walk
from convert18.ruby.objects import MISSING
from convert18.ruby.text import inspect
from convert18.ruby.values import Block, DefaultHash, Proc, Value, truthy

Hash = dict[Any, Value]


def pairs(entries: Hash) -> list[Value]:
    spend(len(entries) // 8)
    return [[key if type(key) in OWN_KEY else from_key(key), value] for key, value in entries.items()]


def _items(entries: Hash) -> Iterator[tuple[Any, Value]]:
    """Each entry as it is when its turn comes, since a block may change or delete a later one."""
    for key in list(entries):
        if key in entries:
            size = len(entries)
            yield key, entries[key]
            if len(entries) > size:
                raise Unevaluable("a key cannot be added to a hash or set while it is being gone through")


class Live(list[Value]):
    """What a block is run over: a hash's pairs, or some other `part` of each entry."""

    def __init__(self, entries: Hash, part: Callable[[Value, Value], Value] = lambda key, value: [key, value]) -> None:
        walk(entries)
        super().__init__(part(from_key(key), value) for key, value in entries.items())
        self._entries, self._part = entries, part

    @override
    def __iter__(self) -> Iterator[Value]:
        return (self._part(from_key(key), value) for key, value in _items(self._entries))


def keys(entries: Hash) -> list[Value]:
    return [from_key(key) for key in entries]


def duplicate(entries: Hash) -> Hash:
    if type(entries) is not DefaultHash:
        return dict(entries)
    copy = DefaultHash(entries)
    copy.default, copy.fill = entries.default, entries.fill
    return copy


@HASH.method("[]")
def element(entries: Hash, key: Value) -> Value:
    value = entries.get(to_key(key), MISSING)
    if value is not MISSING:
        return value
    if type(entries) is DefaultHash:
        return entries.fill(entries, key) if entries.fill else entries.default
    return None


@HASH.method("[]= store")
def store(entries: Hash, key: Value, value: Value) -> Value:
    touch(entries)[key if type(key) in OWN_KEY else to_key(key)] = value
    return value


@HASH.block_method("fetch")
def fetch_or(entries: Hash, block: Block, key: Value) -> Value:
    return entries[to_key(key)] if to_key(key) in entries else block(key)


@HASH.method("fetch")
def fetch(entries: Hash, key: Value, default: Value = MISSING) -> Value:
    value = entries.get(to_key(key), default)
    if value is MISSING:
        raise Unevaluable(f"the hash has no key {inspect(key)}")
    return value


@HASH.method("merge")
def merge(entries: Hash, *others: Value) -> Hash:
    result = duplicate(entries)
    for other in others:
        result.update(mapping(other))
    return result


@HASH.block_method("merge! update")
def update_with(entries: Hash, block: Block, *others: Value) -> Hash:
    touch(entries)
    for other in others:
        for key, value in _items(mapping(other)):
            entries[key] = block(from_key(key), entries[key], value) if key in entries else value
    return entries


def _filter(names: str, *, keeps: bool, nil_if_same: bool) -> None:
    @HASH.block_method(names)
    def filter_in_place(entries: Hash, block: Block) -> Hash | None:
        size = len(touch(entries))
        for key, value in _items(entries):
            if truthy(block(from_key(key), value)) is not keeps:
                entries.pop(key, None)
        return None if nil_if_same and len(entries) == size else entries


_filter("select! filter!", keeps=True, nil_if_same=True)
_filter("keep_if", keeps=True, nil_if_same=False)
_filter("reject!", keeps=False, nil_if_same=True)
_filter("delete_if", keeps=False, nil_if_same=False)


@HASH.method("replace")
def replace(entries: Hash, other: Value) -> Value:
    if any(type(each) is DefaultHash and (each.fill or each.default is not None) for each in (entries, other)):
        raise Unevaluable("`replace` is not supported for a hash with a default")
    return in_place(lambda _: mapping(other))(entries)


@HASH.block_method("transform_keys!")
def transform_keys_in_place(entries: Hash, block: Block) -> Hash:
    renamed = set()
    for key, value in list(touch(entries).items()):
        new = to_key(block(from_key(key)))
        if key not in renamed:
            entries.pop(key, None)
        entries[new] = value
        renamed.add(new)
    return entries


@HASH.block_method("delete")
def delete_or(entries: Hash, block: Block, key: Value) -> Value:
    return entries.pop(to_key(key)) if to_key(key) in touch(entries) else block(key)


@HASH.block_method("select filter")
def select(entries: Hash, block: Block) -> Hash:
    return {key: value for key, value in _items(entries) if truthy(block(from_key(key), value))}


@HASH.block_method("reject")
def reject(entries: Hash, block: Block) -> Hash:
    return select(entries, lambda key, value: not truthy(block(key, value)))


@HASH.block_method("transform_values")
def transform_values(entries: Hash, block: Block) -> Hash:
    return {key: block(value) for key, value in _items(entries)}


@HASH.block_method("transform_values!")
def transform_values_in_place(entries: Hash, block: Block) -> Hash:
    for key, value in _items(touch(entries)):
        entries[key] = block(value)
    return entries


@HASH.block_method("transform_keys")
def transform_keys(entries: Hash, block: Block) -> Hash:
    return {to_key(block(key)): value for key, value in Live(entries)}


@HASH.method("transform_keys")
def rename_keys(entries: Hash, names: Value) -> Hash:
    return transform_keys(entries, _renamer(names))


def _renamer(names: Value) -> Block:
    table = mapping(names)
    return lambda key: table.get(to_key(key), key)


@HASH.method("compact")
def compact(entries: Hash) -> Hash:
    result = duplicate(entries)
    for key in [key for key, value in entries.items() if value is None]:
        del result[key]
    return result


@HASH.method("shift")
def shift(entries: Hash) -> Value:
    return next(([from_key(key), entries.pop(key)] for key in touch(entries)), None)


@HASH.method("except")
def without(entries: Hash, *unwanted: Value) -> Hash:
    dropped = set(map(to_key, unwanted))
    return {key: value for key, value in entries.items() if key not in dropped}


def _each(part: Callable[[Any, Value], Value]) -> Callable[[Hash, Block], Hash]:
    def visit(entries: Hash, block: Block) -> Hash:
        for key, value in _items(entries):
            block(part(key, value))
        return entries

    return visit


HASH.add(
    {
        "size length": len,
        "empty?": lambda entries: not entries,
        "keys": keys,
        "values": lambda entries: list(entries.values()),
        "values_at": lambda entries, *wanted: [element(entries, key) for key in wanted],
        "fetch_values": lambda entries, *wanted: [fetch(entries, key) for key in wanted],
        "key? has_key? include? member?": lambda entries, key: to_key(key) in entries,
        "value? has_value?": lambda entries, value: contains(list(entries.values()), value),
        "key": lambda entries, wanted: next((key for key, value in pairs(entries) if equal(value, wanted)), None),
        "dig": arrays.dig,
        "slice": lambda entries, *wanted: {key: entries[key] for key in map(to_key, wanted) if key in entries},
        "invert": lambda entries: {to_key(value): key for key, value in pairs(entries)},
        "flatten": lambda entries, depth=1: arrays.flatten(pairs(entries), integer(depth)),
        "to_h to_hash": lambda entries: entries,
        "to_proc": lambda entries: Proc(lambda key: element(entries, key)),
        "delete": lambda entries, key: touch(entries).pop(to_key(key), None),
        "merge! update": in_place(merge),
        "rehash": in_place(lambda entries: enumerable.to_h(pairs(entries))),
        "clear": in_place(lambda entries: {}),
        "compact!": in_place(compact, nil_if_same=True),
        "transform_keys!": lambda entries, names: transform_keys_in_place(entries, _renamer(names)),
    }
)
HASH.add_with_block(
    {
        "each each_pair": _each(lambda key, value: [key if type(key) in OWN_KEY else from_key(key), value]),
        "each_key": _each(lambda key, _: from_key(key)),
        "each_value": _each(lambda _, value: value),
        "to_h": lambda entries, block: enumerable.to_h(Live(entries), lambda pair: block(*pair)),
        "merge": lambda entries, block, *others: update_with(duplicate(entries), block, *others),
    }
)
HASH.borrow(ENUMERABLE, Live)
