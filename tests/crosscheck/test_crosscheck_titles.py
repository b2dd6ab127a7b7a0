"""Constants and set-ups against the live engine."""

import pytest

from convert18 import Corpus, TitleError
from convert18.crosscheck import Cases, Difference, Verdict, check_title, find_source
from convert18.crosscheck.report import first_difference

LAKES = Corpus.bundled()["18Lakes"].data


@pytest.mark.parametrize(
    ("ours", "ruby", "expected"),
    [
        ({"a": [1, {"b": 2}]}, {"a": [1, {"b": 2}]}, None),
        ({"a": [1, {"b": 2}]}, {"a": [1, {"b": 3}]}, Difference("a[1].b", 2, 3)),
        ({"a": [1]}, {"a": [1, 2]}, Difference("a", [1], [1, 2])),
        ([[1]], [[1], [2]], Difference("[1]", "<absent>", [2])),
        ({"a": 1, "b": None}, {"a": 1}, Difference("b", None, "<absent>")),
    ],
)
def test_the_first_difference_is_named(ours, ruby, expected):
    assert first_difference(ours, ruby) == expected


def test_cases():
    assert len(Cases().of(LAKES)) == 4 * 3
    assert len(Cases(combinations=2).of(LAKES)) == 4 * 4
    assert Cases(players=3, rules=["causeway"]).of(LAKES) == [(3, ("causeway",))]
    with pytest.raises(TitleError, match="Did you mean 'causeway'"):
        Cases(rules=["causway"]).of(LAKES)


@pytest.mark.parametrize(("name", "setups"), [("18Lakes", 16), ("18Mesa", 12)])
def test_the_bundled_titles_agree(process, name, setups):
    title = Corpus.bundled()[name].data
    report = check_title(title, find_source(title.folder, process.ruby), process, Cases(combinations=2))
    assert (report.verdict, report.notes) == (Verdict.AGREE, ())
    assert report.detail.endswith(f"constants, {setups} set-ups")


def test_a_difference_under_one_rule(process, altered):
    report = check_title(LAKES, altered("train[:num] + 1", "train[:num] + 2"), process, Cases(players=2))
    assert (report.verdict, report.place) == (Verdict.DIFFER, "set-up for 2 players with extra_4_train")
    assert report.difference == Difference("trains[2].count", 4, 5)


def test_a_constant_that_only_running_the_ruby_gives(process, with_method):
    report = check_title(LAKES, with_method("SECRET = Process.pid"), process, Cases(players=2))
    assert (report.verdict, report.difference.field) == (Verdict.DIFFER, "SECRET")


def test_a_set_up_that_only_ruby_refuses(process, with_method):
    source = with_method("def check_optional_rules! = raise(OptionError, 'not today')")
    report = check_title(LAKES, source, process, Cases(players=2))
    assert report.verdict is Verdict.DIFFER
    assert "Ruby refuses it: not today" in report.detail
