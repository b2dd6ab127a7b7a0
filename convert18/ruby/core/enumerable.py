"""Enumerable. Each method takes the elements as a list; hashes, ranges and sets borrow them."""

import itertools
from collections.abc import Callable
from functools import cmp_to_key, reduce
from typing import Any

from convert18.ruby.core.coerce import array, collection, count, integer, name_of
from convert18.ruby.dispatch import ENUMERABLE, send
from convert18.ruby.equality import contains, equal, from_key, order_of, sort_key, to_key
from convert18.ruby.errors import DependsOnChance, Unevaluable
from convert18.ruby.limits import reserve, spend, walk
from convert18.ruby.objects import MISSING
from convert18.ruby.values import Block, Chance, Enumerator, Set, Value, is_array, truthy, unshuffled

Items = list[Value]

# Up to here, Ruby on Linux and the site in a browser both leave ties in their order.
_LONGEST_STABLE_SORT = 16


def _itself(item: Value) -> Value:
    return item


def _matcher(pattern: Value) -> Block:
    def matches(item: Value) -> Value:
        spend(1)
        return send(pattern, "===", [item])

    return _itself if pattern is MISSING else matches


@ENUMERABLE.block_method("each each_entry")
def each(items: Items, block: Block) -> Items:
    for item in items:
        block(item)
    return items


@ENUMERABLE.block_method("each_with_index")
def each_with_index(items: Items, block: Block) -> Items:
    for index, item in enumerate(items):
        block(item, index)
    return items


@ENUMERABLE.block_method("each_with_object")
def each_with_object(items: Items, block: Block, memo: Value) -> Value:
    for item in items:
        block(item, memo)
    return memo


@ENUMERABLE.block_method("select filter find_all")
def select(items: Items, block: Block) -> Items:
    return [item for item in items if truthy(block(item))]


@ENUMERABLE.block_method("reject")
def reject(items: Items, block: Block) -> Items:
    return [item for item in items if not truthy(block(item))]


@ENUMERABLE.block_method("flat_map collect_concat")
def flat_map(items: Items, block: Block) -> Items:
    result: Items = []
    for value in map(block, items):
        result += value if is_array(value) else [value]
        reserve(len(result) if len(result) > 100_000 else 0)
    return result


@ENUMERABLE.block_method("partition")
def partition(items: Items, block: Block) -> Items:
    kept: Items = []
    rest: Items = []
    for item in items:
        (kept if truthy(block(item)) else rest).append(item)
    return [kept, rest]


@ENUMERABLE.block_method("group_by")
def group_by(items: Items, block: Block) -> dict[Any, Items]:
    groups: dict[Any, Items] = {}
    for item in items:
        groups.setdefault(to_key(block(item)), []).append(item)
    return groups


@ENUMERABLE.block_method("uniq")
def uniq(items: Items, block: Block = _itself) -> Items:
    spend(len(items) // 4)
    return [group[0] for group in group_by(items, block).values()]


@ENUMERABLE.block_method("to_h")
def to_h(items: Items, block: Block = _itself) -> dict[Any, Value]:
    return {to_key(key): value for key, value in (array(block(item)) for item in items)}


def _shuffled(items: Items, keys: list[Chance]) -> Items:
    if any(key.pool for key in keys) or not all(map(truthy, items)):
        raise DependsOnChance
    pool = unshuffled(items)
    return [Chance(pool) for _ in pool] if len(pool) > 1 else pool


@ENUMERABLE.block_method("sort_by")
def sort_by(items: Items, block: Block = _itself) -> Items:
    keys = [block(item) for item in items]
    if keys and all(type(key) is Chance for key in keys):
        return _shuffled(items, keys)
    ranks = list(map(sort_key(keys), keys))
    order = sorted(range(len(items)), key=ranks.__getitem__)
    for left, right in itertools.pairwise(order) if len(items) > _LONGEST_STABLE_SORT else ():
        if ranks[left] == ranks[right] and to_key(items[left]) != to_key(items[right]):
            raise Unevaluable(f"in a sort of more than {_LONGEST_STABLE_SORT} items, the order of ties is not known")
    return [items[index] for index in order]


def _leading(items: Items, block: Block, how_many: int, *, reverse: bool) -> Items:
    ranked = sort_by([[block(item), item] for item in items], lambda pair: pair[0])[:: -1 if reverse else 1]
    for index, ((key, item), (next_key, next_item)) in enumerate(itertools.pairwise(ranked)):
        if order_of(key, next_key) != 0:
            if index + 1 >= how_many:
                break
        elif to_key(item) != to_key(next_item):
            raise Unevaluable("which of the items that tie comes first is not known")
    return [item for _, item in ranked[:how_many]]


def _extreme(pick: Callable[..., Value]) -> Callable[..., Value]:
    def extreme(items: Items, block: Block = _itself, how_many: Value = None) -> Value:
        if how_many is not None:
            return _leading(items, block, count(how_many), reverse=pick is max)
        keys = [block(item) for item in items]
        ranks = list(map(sort_key(keys), keys))
        return items[pick(range(len(items)), key=ranks.__getitem__)] if items else None

    return extreme


min_by, max_by = _extreme(min), _extreme(max)


def _minmax_by(items: Items, block: Block) -> Items:
    keyed = [(block(item), item) for item in items]
    return [pick(keyed, lambda pair: pair[0])[1] if keyed else None for pick in (min_by, max_by)]


def _ordered_by(block: Block) -> Any:
    return cmp_to_key(lambda left, right: order_of(block(left, right), 0))


@ENUMERABLE.block_method("sum")
def total(items: Items, block: Block = _itself, start: Value = 0) -> Value:
    terms = [start, *map(block, items)]
    spend(len(terms) // 4)
    plain = reduce(lambda left, right: send(left, "+", [right]), terms)
    if type(plain) is not float or len(terms) < 3:
        return plain
    exact = sum(1 for _ in itertools.takewhile(lambda term: type(term) is int, terms))
    compensated = _compensated_sum([sum(terms[:exact]), *terms[exact:]])
    if type(start) is float and compensated != plain:
        raise Unevaluable("the last digit of a sum that starts from a float is not known")
    return plain if type(start) is float else compensated


def _compensated_sum(terms: Items) -> float:
    """Ruby adds floats by the Kahan-Babuska method."""
    running = lost = 0.0
    for term in map(float, terms):
        ahead = running + term
        lost += (running - ahead) + term if abs(running) >= abs(term) else (term - ahead) + running
        running = ahead
    return running if lost != lost else running + lost


@ENUMERABLE.block_method("inject reduce")
def inject(items: Items, block: Block, start: Value = MISSING) -> Value:
    if start is not MISSING:
        return reduce(block, items, start)
    return reduce(block, items) if items else None


@ENUMERABLE.method("inject reduce")
def inject_operator(items: Items, *args: Value) -> Value:
    spend(len(items))
    *start, operator = args
    name = name_of(operator)
    return inject(items, lambda left, right: send(left, name, [right]), *start)


@ENUMERABLE.block_method("find_index")
def find_index(items: Items, block: Block) -> int | None:
    return next((index for index, item in enumerate(items) if truthy(block(item))), None)


@ENUMERABLE.method("first")
def first(items: Items, how_many: Value = MISSING) -> Value:
    if how_many is not MISSING:
        return items[: count(how_many)]
    return items[0] if items else None


@ENUMERABLE.method("zip")
def zipped(items: Items, *others: Value) -> Items:
    reserve(len(items) * (len(others) + 1))
    columns = [collection(other) for other in others]
    return [[item, *(c[index] if index < len(c) else None for c in columns)] for index, item in enumerate(items)]


@ENUMERABLE.block_method("zip")
def each_zipped(items: Items, block: Block, *others: Value) -> None:
    each(zipped(items, *others), block)


def _width(size: Value) -> int:
    if integer(size) < 1:
        raise Unevaluable("a slice must hold at least one element")
    return int(size)


def _slices(items: Items, size: Value) -> Items:
    return [items[start : start + _width(size)] for start in range(0, len(items), _width(size))]


def _windows(items: Items, size: Value) -> Items:
    reserve((len(items) - _width(size) + 1) * size)
    return [items[start : start + size] for start in range(len(items) - size + 1)]


def _runs(items: Items, splits: Callable[[Value, Value], bool]) -> Enumerator:
    runs: list[Items] = []
    for item in items:
        if not runs or splits(runs[-1][-1], item):
            runs.append([])
        runs[-1].append(item)
    return enumerator_over(runs)


def enumerator_over(items: Items) -> Enumerator:
    return Enumerator(lambda block: each(items, block))


def _each_of(parts: Callable[..., Items]) -> Callable[..., Items]:
    def visit(items: Items, block: Block, *args: Value) -> Items:
        each(parts(items, *args), block)
        return items

    return visit


def _quantifier(holds: Callable[[Any], bool], names: str) -> None:
    def with_block(items: Items, block: Block) -> bool:
        return holds(truthy(block(item)) for item in items)

    def with_pattern(items: Items, pattern: Value = MISSING) -> bool:
        spend(len(items) // 4)
        return with_block(items, _matcher(pattern))

    ENUMERABLE.block_method(names)(with_block)
    ENUMERABLE.method(names)(with_pattern)


_quantifier(all, "all?")
_quantifier(any, "any?")
_quantifier(lambda answers: not any(answers), "none?")
_quantifier(lambda answers: len(list(itertools.islice(filter(None, answers), 2))) == 1, "one?")


def _count(items: Items, wanted: Value = MISSING) -> int:
    spend(0 if wanted is MISSING else len(items) // 2)
    return len(items) if wanted is MISSING else sum(equal(item, wanted) for item in items)


def _index(items: Items, wanted: Value) -> int | None:
    spend(len(items) // 4)
    return find_index(items, lambda item: equal(item, wanted))


ENUMERABLE.add(
    {
        "to_a entries": list,
        "to_h": lambda items: to_h(items),
        "to_set": lambda items: Set(dict.fromkeys(map(to_key, items))),
        "include? member?": contains,
        "count": _count,
        "find_index": _index,
        "take": lambda items, how_many: items[: count(how_many)],
        "drop": lambda items, how_many: items[count(how_many) :],
        "compact": lambda items: [item for item in items if item is not None],
        "uniq": lambda items: uniq(items),
        "sort": lambda items: sort_by(items),
        "sum": lambda items, start=0: total(items, _itself, start),
        "min": lambda items, how_many=None: min_by(items, _itself, how_many),
        "max": lambda items, how_many=None: max_by(items, _itself, how_many),
        "minmax": lambda items: [min_by(items), max_by(items)],
        "tally": lambda items: {key: len(group) for key, group in group_by(items, _itself).items()},
        "grep": lambda items, pattern: select(items, _matcher(pattern)),
        "grep_v": lambda items, pattern: reject(items, _matcher(pattern)),
    }
)
ENUMERABLE.add_with_block(
    {
        "map collect": lambda items, block: [block(item) for item in items],
        "filter_map": lambda items, block: [value for value in map(block, items) if truthy(value)],
        "find detect": lambda items, block: next((item for item in items if truthy(block(item))), None),
        "count": lambda items, block: len(select(items, block)),
        "take_while": lambda items, block: list(itertools.takewhile(lambda item: truthy(block(item)), items)),
        "drop_while": lambda items, block: list(itertools.dropwhile(lambda item: truthy(block(item)), items)),
        "sort": lambda items, block: sorted(items, key=_ordered_by(block)),
        "min": lambda items, block: min(items, key=_ordered_by(block), default=None),
        "max": lambda items, block: max(items, key=_ordered_by(block), default=None),
        "min_by": min_by,
        "max_by": max_by,
        "minmax_by": _minmax_by,
        "to_set": lambda items, block: Set(dict.fromkeys(to_key(block(item)) for item in items)),
        "reverse_each": _each_of(lambda items: items[::-1]),
        "each_slice": _each_of(_slices),
        "each_cons": _each_of(_windows),
        "slice_when": lambda items, block: _runs(items, lambda a, b: truthy(block(a, b))),
        "chunk_while": lambda items, block: _runs(items, lambda a, b: not truthy(block(a, b))),
    }
)


def members(own: Set) -> Items:
    walk(own.members)
    return [from_key(key) for key in own.members]
