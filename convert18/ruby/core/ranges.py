"""Range."""

from convert18.ruby.core import arrays, enumerable
from convert18.ruby.core.coerce import integer, string, wrong_type
from convert18.ruby.core.strings import successor
from convert18.ruby.dispatch import ENUMERABLE, RANGE, STRING
from convert18.ruby.equality import compare
from convert18.ruby.errors import Refused, Unevaluable
from convert18.ruby.limits import reserve, spend
from convert18.ruby.objects import MISSING
from convert18.ruby.values import Block, Range, Value


def _strings(span: Range) -> list[str]:
    first, last = span.first, span.last
    if len(first) == len(last) == 1:
        return [chr(code) for code in range(ord(first), ord(last) + (not span.exclusive))]
    if (len(first), first) > (len(last), last) or (first > last and not (first + last).isdigit()):
        raise Unevaluable("this range of strings is not supported")
    texts = [first]
    while texts[-1] != last and len(following := successor(texts[-1])) <= len(last):
        spend(4)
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


@RANGE.block_method("step %")
def step(span: Range, block: Block, stride: Value = 1) -> Range:
    if type(stride) is not int or stride < 1:
        raise wrong_type(stride, "a positive integer step")
    enumerable.each(elements(span)[::stride], block)
    return span


RANGE.add(
    {
        "begin": lambda span: span.first,
        "end": lambda span: span.last,
        "first": lambda span, how_many=MISSING: span.first if how_many is MISSING else elements(span)[:how_many],
        "last": lambda span, how_many=MISSING: (
            span.last if how_many is MISSING else arrays.last(elements(span), how_many)
        ),
        "exclude_end?": lambda span: span.exclusive,
        "size": lambda span: len(elements(span)),
        "include? member?": lambda span, value: (
            value in elements(span) if isinstance(span.first, str) else covers(span, value)
        ),
    }
)
RANGE.add_with_block({"each": step})
RANGE.borrow(ENUMERABLE, elements)
