"""Array."""

import itertools
import math
from collections.abc import Callable
from operator import is_
from typing import Any

from convert18.ruby.core import enumerable
from convert18.ruby.core.coerce import array, count, in_place, integer, section, string, wrong_type
from convert18.ruby.dispatch import ARRAY, ENUMERABLE, send
from convert18.ruby.equality import compare, equal, to_key
from convert18.ruby.errors import DependsOnChance, Unevaluable
from convert18.ruby.limits import MAX_SIZE, reserve, spend, touch, walk
from convert18.ruby.objects import MISSING, Instance
from convert18.ruby.text import join, to_s
from convert18.ruby.values import Block, Range, Value, is_array, truthy

Items = list[Value]

ARRAY.plain.update(ENUMERABLE.plain)
ARRAY.with_block.update(ENUMERABLE.with_block)


@ARRAY.method("[] slice")
def element(items: Items, index: Value, length: Value = MISSING) -> Value:
    if length is MISSING and not isinstance(index, Range):
        return items[int(index)] if -len(items) <= integer(index) < len(items) else None
    part = section(len(items), index, length)
    return None if part is None else items[part]


def _pad(items: Items, size: int) -> None:
    reserve(size if size > len(items) + 1 else 0)
    touch(items).extend([None] * (size - len(items)))


@ARRAY.method("[]=")
def store(items: Items, index: Value, *rest: Value) -> Value:
    *length, value = rest
    if not length and not isinstance(index, Range):
        _pad(items, integer(index) + 1)
        items[int(index)] = value
        return value
    if isinstance(index, Range) == bool(length):
        raise Unevaluable("`[]=` of Array cannot take these arguments")
    _pad(items, integer(index.first or 0 if isinstance(index, Range) else index))
    part = section(len(items), index, *length)
    if part is None:
        raise Unevaluable("the index is outside the array")
    items[part] = array(value) if isinstance(value, list) else [value]
    reserve(len(items))
    return value


@ARRAY.block_method("fetch")
def fetch_or(items: Items, block: Block, index: Value) -> Value:
    return items[int(index)] if -len(items) <= integer(index) < len(items) else block(index)


@ARRAY.method("fetch")
def fetch(items: Items, index: Value, default: Value = MISSING) -> Value:
    return items[integer(index)] if default is MISSING else fetch_or(items, lambda _: default, index)


@ARRAY.method("dig")
def dig(value: Value, first: Value, *path: Value) -> Value:
    for step in (first, *path):
        if value is None:
            break
        if not isinstance(value, list | dict | Instance):
            raise wrong_type(value, "an array or a hash to dig in")
        value = send(value, "[]", [integer(step) if isinstance(value, list) else step])
    return value


@ARRAY.method("last")
def last(items: Items, how_many: Value = MISSING) -> Value:
    return element(items, -1) if how_many is MISSING else items[max(len(items) - count(how_many), 0) :]


@ARRAY.method("flatten")
def flatten(items: Items, depth: Value = None) -> Items:
    result: Items = []

    def add(inner: Items, levels: int) -> None:
        spend(1 + len(inner) // 4)
        reserve(len(result) if len(result) > MAX_SIZE else 0)
        for item in inner:
            if levels and is_array(item):
                add(item, levels - 1)
            else:
                result.append(item)

    add(items, -1 if depth is None else integer(depth))
    return result


@ARRAY.method("join")
def joined(items: Items, separator: Value = None) -> str:
    spend(2 + len(items))
    texts = (joined(array(item), separator) if isinstance(item, list) else to_s(item) for item in items)
    return join(texts, "" if separator is None else string(separator))


@ARRAY.method("*")
def repeat(items: Items, times: Value) -> Value:
    if isinstance(times, str):
        return joined(items, times)
    reserve(len(items) * count(times))
    return items * count(times) if items else []


@ARRAY.method("+")
def plus(items: Items, other: Value) -> Items:
    reserve(len(items) + len(array(other)))
    return items + array(other)


def _keys(*arrays: Value) -> set[Any]:
    return {key for other in arrays for key in to_key(array(other))}


@ARRAY.method("difference")
def difference(items: Items, *others: Value) -> Items:
    unwanted = _keys(*others)
    return [item for item, key in zip(items, to_key(items), strict=True) if key not in unwanted]


@ARRAY.method("intersection")
def intersection(items: Items, *others: Value) -> Items:
    for other in others:
        if isinstance(other, Instance):
            items = [item for item in items if send(other, "include?", [item])]
        else:
            items = difference(items, difference(items, other))
    return enumerable.uniq(items) if others else list(items)


@ARRAY.method("rotate")
def rotate(items: Items, places: Value = 1) -> Items:
    start = integer(places) % len(items) if items else 0
    return items[start:] + items[:start]


@ARRAY.method("product")
def product(items: Items, *others: Value) -> Items:
    factors = [items, *map(array, others)]
    reserve(math.prod(map(len, factors)) * len(factors))
    return [list(choice) for choice in itertools.product(*factors)]


def _selections(select: Callable[..., Any], how_many: Callable[[int, int], int]) -> Callable[..., Items]:
    def visit(items: Items, block: Block, size: Value = None) -> Items:
        size = len(items) if size is None and select is itertools.permutations else count(size)
        reserve(size * size)
        reserve(how_many(len(items), size) * size)
        enumerable.each([list(choice) for choice in select(items, size)], block)
        return items

    return visit


@ARRAY.method("push append")
def push(items: Items, *added: Value) -> Items:
    touch(items).extend(added)
    return items


@ARRAY.method("concat")
def concat(items: Items, *others: Value) -> Items:
    added = [array(other) for other in others]
    reserve(len(items) + sum(map(len, added)))
    return push(items, *itertools.chain(*added))


@ARRAY.method("insert")
def insert(items: Items, index: Value, *added: Value) -> Items:
    touch(items)
    place = integer(index) + (len(items) + 1 if integer(index) < 0 else 0)
    if added:
        store(items, count(place), 0, list(added))
    return items


@ARRAY.method("slice!")
def cut(items: Items, index: Value, length: Value = MISSING) -> Value:
    removed = element(touch(items), index, length)
    single = length is MISSING and not isinstance(index, Range)
    if part := section(len(items), index, 1 if single else length):
        spend((len(items) - part.start) // 256)
        del items[part]
    return removed


@ARRAY.method("pop")
def pop(items: Items, how_many: Value = MISSING) -> Value:
    return cut(items, -1) if how_many is MISSING else cut(items, max(len(items) - count(how_many), 0), how_many)


@ARRAY.method("delete")
def delete(items: Items, unwanted: Value) -> Value:
    walk(items)
    removed, kept = enumerable.partition(items, lambda item: equal(item, unwanted))
    if removed:
        touch(items)[:] = kept
    return removed[-1] if removed else None


@ARRAY.method("delete_at")
def delete_at(items: Items, index: Value) -> Value:
    return cut(items, index) if -len(items) <= integer(index) < len(items) else None


def _filter(names: str, *, keeps: bool, nil_if_same: bool) -> None:
    @ARRAY.block_method(names)
    def filter_in_place(items: Items, block: Block) -> Items | None:
        """An item at a time, since the block may look at the array or break."""
        seen = kept = 0
        try:
            for item in touch(items):
                if truthy(block(item)) is keeps:
                    if kept != seen:
                        items[kept] = item
                    kept += 1
                seen += 1
        finally:
            del items[kept:seen]
        return None if nil_if_same and kept == seen else items


_filter("select! filter!", keeps=True, nil_if_same=True)
_filter("keep_if", keeps=True, nil_if_same=False)
_filter("reject!", keeps=False, nil_if_same=True)
_filter("delete_if", keeps=False, nil_if_same=False)


@ARRAY.block_method("fill")
def fill(items: Items, block: Block) -> Items:
    for index in range(len(touch(items))):
        store(items, index, block(index))
    return items


def _rindex(items: Items, block: Block) -> int | None:
    from_end = enumerable.find_index(items[::-1], block)
    return None if from_end is None else len(items) - 1 - from_end


def _each_index(items: Items, block: Block) -> Items:
    for index, _ in enumerate(items):
        block(index)
    return items


@ARRAY.block_method("map! collect!")
def map_in_place(items: Items, block: Block) -> Items:
    """An item at a time, since the block may look at those before it."""
    for index, item in enumerate(touch(items)):
        items[index] = block(item)
    return items


@ARRAY.block_method("reverse_each")
def reverse_each(items: Items, block: Block) -> Items:
    """The block may delete as it goes."""
    index = len(items)
    while (index := min(index, len(items)) - 1) >= 0:
        block(items[index])
    return items


def _undisturbed(name: str) -> Callable[..., Value]:
    """For a method that works on a copy, where Ruby's would see what the block does to the array."""
    function = ARRAY.with_block[name]

    def call(items: Items, block: Block, *args: Value) -> Value:
        before = list(items)
        result = function(items, block, *args)
        if len(items) != len(before) or not all(map(is_, items, before)):
            raise Unevaluable(f"changing an array during its `{name}` is not supported")
        return result

    return call


def _values_at(items: Items, *indexes: Value) -> Items:
    return [element(items, integer(index)) for index in indexes]


def _at_random(*_: Value) -> Value:
    raise DependsOnChance


ARRAY.add(
    {
        "size length": len,
        "at": lambda items, index: element(items, integer(index)),
        "empty?": lambda items: not items,
        "to_a to_ary": lambda items: items,
        "index": ENUMERABLE.plain["find_index"],
        "rindex": lambda items, wanted: _rindex(items, lambda item: equal(item, wanted)),
        "values_at": _values_at,
        "reverse": lambda items: items[::-1],
        "transpose": lambda rows: [list(column) for column in zip(*map(array, rows), strict=True)],
        "union": lambda items, *others: enumerable.uniq(concat(list(items), *others)),
        "intersect?": lambda items, other: bool(intersection(items, other)),
        "assoc": lambda rows, key: next((row for row in rows if equal(array(row)[0], key)), None),
        "<=>": compare,
        "<<": lambda items, item: push(items, item),
        "-": lambda items, other: difference(items, other),
        "&": lambda items, other: intersection(items, other),
        "|": lambda items, other: enumerable.uniq(plus(items, other)),
        "unshift prepend": lambda items, *added: insert(items, 0, *added),
        "shift": lambda items, how_many=MISSING: cut(items, 0, how_many),
        "clear": in_place(lambda items: []),
        "replace": in_place(lambda items, other: array(other)),
        "fill": in_place(lambda items, value: [value] * len(items)),
        "shuffle shuffle! sample": _at_random,
    }
)
ARRAY.add_with_block(
    {
        "index": enumerable.find_index,
        "rindex": _rindex,
        "uniq": lambda items, block: enumerable.uniq(items, block) if len(items) > 1 else list(items),
        "each_index": _each_index,
        "combination": _selections(itertools.combinations, math.comb),
        "permutation": _selections(itertools.permutations, math.perm),
        "repeated_combination": _selections(
            itertools.combinations_with_replacement, lambda n, size: math.comb(max(n + size - 1, 0), size)
        ),
        "repeated_permutation": _selections(lambda items, size: itertools.product(items, repeat=size), pow),
    }
)
for _name in (
    *("sort", "sort_by", "min", "max", "min_by", "max_by", "minmax_by", "rindex", "zip"),
    *("each_slice", "each_cons", "slice_when", "chunk_while"),
):
    ARRAY.with_block[_name] = _undisturbed(_name)
for _methods in (ARRAY.plain, ARRAY.with_block):
    for _name in _methods.keys() & {"sort", "sort_by", "reverse", "rotate"}:
        _methods[f"{_name}!"] = in_place(_methods[_name])
    for _name in _methods.keys() & {"compact", "uniq", "flatten"}:
        _methods[f"{_name}!"] = in_place(_methods[_name], nil_if_same=True)
