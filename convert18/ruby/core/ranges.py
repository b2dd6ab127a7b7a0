"""Range."""

import re
from collections.abc import Callable

from convert18.ruby.core import arrays, enumerable
from convert18.ruby.core.coerce import count, integer, number, string, whole, wrong_type
from convert18.ruby.core.strings import successor
from convert18.ruby.dispatch import ENUMERABLE, RANGE, STRING
from convert18.ruby.equality import compare, contains
from convert18.ruby.errors import Refused, Unevaluable
from convert18.ruby.limits import reserve, spend
from convert18.ruby.objects import MISSING
from convert18.ruby.values import Block, Range, Value


def make_range(first: Value, last: Value, exclusive: bool) -> Range:
    if first is not None and last is not None and compare(first, last) is None:
        raise Unevaluable("the ends of a range must be comparable")
    return Range(first, last, exclusive)


def _are_numerals(*texts: str) -> bool:
    return all(re.fullmatch("0|[1-9][0-9]*", text) for text in texts)


def _strings(span: Range) -> list[str]:
    first, last = span.first, span.last
    if len(first) == len(last) == 1 and (first + last).isascii():
        return [chr(code) for code in range(ord(first), ord(last) + (not span.exclusive))]
    if not first or (len(first), first) > (len(last), last) or (first > last and not _are_numerals(first, last)):
        raise Unevaluable("this range of strings is not supported")
    texts = [first]
    while texts[-1] != last and len(following := successor(texts[-1])) <= len(last):
        spend(4 + len(following) // 4)
        texts.append(following)
    return texts[:-1] if span.exclusive and texts[-1] == last else texts


@STRING.block_method("upto")
def upto(first: str, block: Block, last: Value) -> str:
    enumerable.each(elements(Range(first, string(last))), block)
    return first


def elements(span: Range) -> list[Value]:
    if isinstance(span.first, str) and isinstance(span.last, str):
        return _strings(span)
    if type(span.first) is not int:
        raise wrong_type(span.first, "a range of integers or strings")
    if span.last is None or span.last == float("inf"):
        raise Refused("a range without an end cannot be gone through")
    stop = integer(span.last // 1) + (not span.exclusive or span.last % 1 != 0)
    reserve(stop - span.first)
    return list(range(span.first, stop))


@RANGE.method("cover? ===")
def covers(span: Range, value: Value) -> bool:
    if isinstance(value, Range):
        raise wrong_type(value, "a single value")
    below_end = (-1,) if span.exclusive else (-1, 0)
    return (span.first is None or compare(span.first, value) in (-1, 0)) and (
        span.last is None or compare(value, span.last) in below_end
    )


@RANGE.block_method("step")
def step(span: Range, block: Block, stride: Value = 1) -> Range:
    if type(stride) is not int or stride < 1:
        raise wrong_type(stride, "a positive integer step")
    if type(span.last) is float:
        raise Unevaluable("`step` is not supported for a range of floats")
    enumerable.each(elements(span)[::stride], block)
    return span


def _each(span: Range, block: Block) -> Range:
    enumerable.each(elements(span), block)
    return span


def _end(value: Value) -> Value:
    if value is None:
        raise Unevaluable("the range is open at that end")
    return value


def _of_integers(function: Callable[..., Value]) -> Callable[..., Value]:
    """For what Ruby works out from the ends, which only for integers is the same as from the elements."""

    def call(span: Range, *args: Value) -> Value:
        whole(span.first), whole(span.last)
        return function(elements(span), *args)

    return call


def _includes(span: Range, value: Value) -> bool:
    if isinstance(span.first, str):
        return contains(elements(span), value)
    number(span.last if span.first is None else span.first)
    return covers(span, value)


RANGE.add(
    {
        "begin": lambda span: span.first,
        "end": lambda span: span.last,
        "first": lambda span, how_many=MISSING: (
            _end(span.first) if how_many is MISSING else elements(span)[: count(how_many)]
        ),
        "last": lambda span, how_many=MISSING: (
            _end(span.last) if how_many is MISSING else arrays.last(elements(span), how_many)
        ),
        "exclude_end?": lambda span: span.exclusive,
        "size": _of_integers(len),
        "include? member?": _includes,
        **{name: _of_integers(ENUMERABLE.plain[name]) for name in ("min", "max", "minmax")},
    }
)
RANGE.add_with_block({"each": _each, "%": lambda span, block, stride: step(span, block, stride)})
RANGE.borrow(ENUMERABLE, elements)
