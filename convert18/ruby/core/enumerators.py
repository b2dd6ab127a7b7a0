"""Enumerator."""

import itertools
from collections.abc import Callable
from operator import is_

from convert18.ruby.core import enumerable
from convert18.ruby.core.coerce import integer
from convert18.ruby.dispatch import ENUMERABLE, ENUMERATOR
from convert18.ruby.errors import Unevaluable
from convert18.ruby.limits import spend, walk
from convert18.ruby.values import Block, Enumerator, Set, Value

Yielded = tuple[Value, ...]

_SIZED = frozenset(
    {"each", "map", "times", "upto", "downto", "step", "each_char", "each_with_index", "with_index", "each_index"}
    | {"each_slice", "each_cons", "reverse_each", "combination", "permutation", "repeated_combination"}
    | {"repeated_permutation", "each_key", "each_value", "each_pair"}
)
# These hand a block the yielded values one by one, where the others hand it an array of them.
_SPREADING = ("all?", "any?", "none?", "one?", "count", "find_index", "take_while", "to_h", "uniq")


def _mapped(enumerator: Enumerator, block: Block) -> list[Value]:
    results: list[Value] = []

    def note(*args: Value) -> None:
        spend(1)
        results.append(block(*args))

    enumerator.run(note)
    return results


def _packed(*args: Value) -> Value:
    return args[0] if len(args) == 1 else list(args)


@ENUMERATOR.block_method("with_index")
def with_index(enumerator: Enumerator, block: Block, offset: Value = None) -> Value:
    indexes = itertools.count(0 if offset is None else integer(offset))
    return enumerator.run(lambda *args: block(_packed(*args), next(indexes)))


@ENUMERATOR.block_method("with_object each_with_object")
def with_object(enumerator: Enumerator, block: Block, memo: Value) -> Value:
    enumerator.run(lambda *args: block(_packed(*args), memo))
    return memo


@ENUMERATOR.method("size")
def size(enumerator: Enumerator) -> int:
    source = enumerator
    while isinstance(source, Enumerator):
        if source.method_name not in _SIZED:
            raise Unevaluable("the size of this enumerator is not known")
        source = source.receiver
    return len(_mapped(enumerator, _packed))


def _underlying(source: Value) -> list[Value]:
    """What the collection behind an enumerator holds now."""
    while isinstance(source, Enumerator):
        source = source.receiver
    contents = source.members if isinstance(source, Set) else source
    walk(contents)
    return (
        [*contents, *contents.values()] if isinstance(contents, dict) else [*contents] if type(contents) is list else []
    )


def _gathering(name: str) -> Callable[..., Value]:
    """Enumerable's method, on values that are gathered before the block first runs."""

    def call(enumerator: Enumerator, block: Block, *args: Value) -> Value:
        yielded: list[Yielded] = _mapped(enumerator, lambda *values: values)
        items, before = [_packed(*values) for values in yielded], _underlying(enumerator)
        several = {id(item) for item, values in zip(items, yielded, strict=True) if len(values) > 1}
        spreading: Block = lambda item: block(*item) if id(item) in several else block(item)  # noqa: E731
        result = ENUMERABLE.with_block[name](items, spreading if name in _SPREADING else block, *args)
        after = _underlying(enumerator)
        if len(before) != len(after) or not all(map(is_, before, after)):
            raise Unevaluable(f"changing a collection during `{name}` of its enumerator is not supported")
        return enumerator if result is items else result

    return call


ENUMERATOR.add_with_block({name: _gathering(name) for name in ENUMERABLE.with_block if name not in ENUMERATOR})
ENUMERATOR.add_with_block(
    {
        "each": lambda enumerator, block: enumerator.run(block),
        "each_with_index": lambda enumerator, block: with_index(enumerator, block),
        "map collect": _mapped,
        "flat_map collect_concat": lambda enumerator, block: enumerable.flat_map(_mapped(enumerator, block), _packed),
        "filter_map": lambda enumerator, block: enumerable.select(_mapped(enumerator, block), _packed),
    }
)
ENUMERATOR.borrow(ENUMERABLE, lambda enumerator: _mapped(enumerator, _packed))
