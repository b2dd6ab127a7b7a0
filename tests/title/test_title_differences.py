from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from convert18.title import Condition
from convert18.title.differences import factor, resolve

POINTS = list(product((2, 3), (frozenset(), frozenset("a"), frozenset("b"), frozenset("ab"))))
TRAINS = st.lists(st.fixed_dictionaries({"name": st.sampled_from("2345"), "count": st.integers(1, 2)}), max_size=5)


def factored(values):
    conditions = [Condition(frozenset({players}), on, frozenset("ab") - on) for players, on in POINTS]
    base, differences = factor({"trains": list(zip(conditions, values, strict=True))}, (2, 3))
    return {"base": base, "differences": differences}


@settings(derandomize=True, deadline=None)
@given(st.lists(TRAINS, min_size=len(POINTS), max_size=len(POINTS)))
def test_differences_give_back_every_case(values):
    document = factored(values)
    assert [resolve(document, *point)["trains"] for point in POINTS] == values


def test_independent_changes_are_stated_once_each():
    values = [[{"name": "2", "count": 1 + ("a" in on)}, {"name": "3", "count": 1 + ("b" in on)}] for _, on in POINTS]
    assert factored(values)["differences"] == [
        {"when": {"with": ["a"]}, "trains": {"put": {"2": {"name": "2", "count": 2}}}},
        {"when": {"with": ["b"]}, "trains": {"put": {"3": {"name": "3", "count": 2}}}},
    ]
