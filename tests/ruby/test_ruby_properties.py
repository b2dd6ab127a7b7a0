"""Seeded property tests of the literal evaluator, and fuzzing of the interpreter."""

import random
import re
from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st
from test_ruby_language import SNIPPETS

from convert18.ruby import Fault, dispatch, evaluate
from convert18.ruby.text import inspect

SEEDED = settings(derandomize=True, deadline=None, database=None)

_names = st.sampled_from(["a", "name", "x_1", "end", "ok?"])
_plain = st.text("abXY019 _-+;:,|=.é€[]{}()", max_size=8)
_escapes = st.sampled_from([r"\\", r"\n", r"\t", r"\'", r"\"", r"\u00e9", r"\x41", r"\101", r"\#{", r"\q", "# "])
_text = st.lists(_plain | _escapes, max_size=4).map("".join)
_words = st.lists(st.text("abC1+-é#", min_size=1, max_size=4) | st.just(r"a\ b"), max_size=4).map(" \n".join)
_scalars = st.one_of(
    st.sampled_from(["nil", "true", "false"]),
    st.integers(-(10**22), 10**22).flatmap(lambda n: st.sampled_from([f"{n}", f"{n:_}", hex(n), oct(n), bin(n)])),
    st.floats(allow_nan=False, allow_infinity=False).map(repr),
    _text.flatmap(lambda text: st.sampled_from([f"'{text}'", f'"{text}"', f"'{text}' \\\n\"{text}\""])),
    _names.map(":{}".format),
    _plain.map(':"k {}"'.format),
    st.tuples(st.sampled_from(["%w[{}]", "%w({})", "%i[{}]", "%W[{}]"]), _words).map(lambda p: p[0].format(p[1])),
)


def _containers(inner):
    separators = st.sampled_from([", ", ",\n", ", # why\n"])
    pairs = st.tuples(inner, inner).map(" => ".join) | st.tuples(_names, inner).map(": ".join)
    return st.one_of(
        st.tuples(separators, st.lists(inner, max_size=4)).map(lambda p: f"[{p[0].join(p[1])}]"),
        st.tuples(separators, st.lists(pairs, max_size=4)).map(lambda p: f"{{ {p[0].join(p[1])} }}"),
    )


literals = st.recursive(_scalars, _containers, max_leaves=12)


def test_literals_agree_with_live_ruby(shown_by_ruby):
    drawn = []
    settings(SEEDED, max_examples=120)(given(literals)(lambda code: drawn.append(f"[{code}]")))()
    assert [inspect(evaluate(code)) for code in drawn] == shown_by_ruby(drawn)


@settings(SEEDED, max_examples=40)
@given(literals)
def test_what_a_literal_shows_reads_back_as_the_same_value(code):
    shown = inspect(evaluate(f"[{code}]"))
    assert inspect(evaluate(shown)) == shown


def _gives_a_value_or_a_located_fault(code):
    try:
        value = evaluate(code)
    except Fault as fault:
        assert fault.location is not None
    else:
        with suppress(Fault):
            assert isinstance(inspect(value), str)


@settings(SEEDED, max_examples=200)
@given(st.sampled_from(list(SNIPPETS)), st.data())
def test_damaged_code_never_crashes(code, data):
    start = data.draw(st.integers(0, len(code)))
    end = data.draw(st.integers(start, min(start + 12, len(code))))
    patch = data.draw(st.sampled_from(["", "nil", "*", "&", "[]", "{}", "-1", "'", "\\", "\n", "return", "@a", "..."]))
    _gives_a_value_or_a_located_fault(code[:start] + patch + code[end:])


_METHODS = sorted({name for table in dispatch.TABLES.values() for name in (*table.plain, *table.with_block)})
_VALUES = (
    "nil true 0 -2 3 1.5 '' 'ab' 'a,b' :a [] [3,1,3] [[1,2],[3,4]] %w[b a] {} {a:1,b:2} (1..3) (0...-1) /a/ Set[1]"
)
_BLOCKS = ["", "", "", "{ |x| x }", "{ |x, y| y }", "{ nil }", "{ |*all| all }"]


def random_calls(seed, how_many):
    """Calls of the core methods that each receiver has, with any arguments."""
    rng, values = random.Random(seed), re.findall(r"%w\[.*?\]|\S+", _VALUES)
    tables = {value: dispatch.TABLES[type(evaluate(f"({value})"))] for value in values}
    for receiver in rng.choices(values, k=how_many):
        method = rng.choice([name for name in _METHODS if name in tables[receiver]])
        # Ruby's order is its own affair where a block compares inconsistently.
        block = "" if method.startswith(("sort", "min", "max")) else rng.choice(_BLOCKS)
        arguments = [repr(method), *rng.choices(values, k=rng.choice([0, 0, 1, 1, 1, 2]))]
        yield f"({receiver}).send({', '.join(arguments)}) {block}"


def _answers(codes):
    answers = {}
    for code in codes:
        with suppress(Fault):
            answers[code] = inspect(evaluate(code))
    return answers


def test_any_core_call_gives_a_value_or_a_located_fault():
    for code in random_calls(seed=1, how_many=1500):
        _gives_a_value_or_a_located_fault(code)


def test_a_core_call_that_both_answer_has_the_same_answer_in_live_ruby(shown_by_ruby):
    ours = _answers(random_calls(seed=2, how_many=2500))
    theirs = dict(zip(ours, shown_by_ruby(list(ours)), strict=True))
    assert len(ours) > 300
    assert {code: shown for code, shown in ours.items() if theirs[code] not in (shown, None)} == {}
