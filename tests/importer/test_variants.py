"""A title plays by the module for its rule code, whatever its name, and is told what it adds to that code."""

import shutil

import pytest
from pinned_titles import edit
from ruby_titles import RubyTitle

from convert18 import Title, UnplayableTitle, rules
from convert18.kit import StockTurnStep
from convert18.title import TitleData

CODE = """def revenue_for(route) = super + 10
def setup = cover('city=revenue:40')
def stock_round = Engine::Round::Stock.new(self, [GTiny::Step::Trade])
"""
STEP = "module Step; class Trade < Engine::Step::BuySellParShares; def can_buy? = true; end; end"
BORROWED = "it has another title's rule code, and plays by tiny_rules"


def tiny_rules(book):
    book.use_steps(Trade=StockTurnStep)
    book.set(min_bid_increment=7)


@pytest.fixture
def tiny(make_title, pin):
    return pin(make_title(CODE, beside=STEP, within="game"), tiny_rules)


@pytest.fixture
def house(make_title, tiny):
    return lambda code="", **more: make_title(code, name="house", parent="tiny", within="game", **more)


@pytest.fixture
def copied(tiny):
    copy = RubyTitle(shutil.copytree(tiny.folder, tiny.folder.with_name("g_copy")))
    for file in copy.folder.iterdir():
        edit(file, "GTiny", "GCopy")
    return copy


def test_a_variant_that_changes_only_data_plays_by_its_parents_module(house):
    title = Title(house(BANK_CASH="8000").data())
    game = title.new_game(2)
    assert (title.status, game.warnings) == (("plays", (BORROWED,)), [])
    assert (game.snapshot()["bank"], game.state.settings.min_bid_increment) == (8000 - 2 * 600, 7)


def test_a_variant_shares_the_doubts_about_its_parent(house, tiny):
    edit(tiny.file, "super + 10", "super + 20")
    edit(tiny.file, "def setup =", "def liquidity =")
    title = Title(house().data())
    assert title.status.level == "plays"
    assert title.doubts[0].endswith("GTiny::Game#liquidity, GTiny::Game#revenue_for, GTiny::Game#setup")


def test_a_copy_under_another_name_plays_and_keeps_the_names_of_its_data(copied):
    title = Title(copied.data())
    assert title.status == ("plays", (BORROWED,))
    assert title.setup().constants["GTiny::Game#setup"] == ["city=revenue:40"]


def test_a_copy_of_the_json_under_another_name_plays(tiny):
    title = Title(TitleData.from_json(tiny.document() | {"name": "Mine", "folder": "g_mine"}))
    assert title.status == ("plays", (BORROWED, "the JSON of Mine was edited after it was imported"))


def test_a_copy_that_changes_a_method_is_told_of_just_that(copied):
    edit(copied.file, "super + 10", "super + 20")
    assert [item.name for item in Title(copied.data()).missing_rule_code] == ["revenue_for"]


def test_a_variant_is_told_just_what_it_adds(house):
    variant = house("def liquidity(player) = 0\ndef setup; end\ndef timeline = []")
    title = Title(variant.data())
    assert title.status == ("converted", ("no rules module supplies the code that it adds to Tiny: liquidity, setup",))
    assert [(item.file, item.line) for item in title.missing_rule_code] == [
        ("g_house/game.rb", variant.line_of(name)) for name in ("liquidity", "setup")
    ]


def test_a_variant_that_does_without_its_parents_step_does_not_play_as_if_it_had_it(house):
    title = Title(house("def stock_round = Engine::Round::Stock.new(self, [Engine::Step::BuySellParShares])").data())
    assert title.status == ("converted", ("it does without some of the rule code of Tiny: GTiny::Step::Trade",))


def test_a_plug_in_supplies_just_what_a_variant_adds(house, plug_in, make_title):
    variant = house("def liquidity(player) = 0")
    plug_in(variant, lambda book: book.set(sell_after="operate"), EXTENDS="g_tiny")
    title = Title(variant.data())
    settings = title.new_game(2).state.settings
    assert (title.status, settings.min_bid_increment, settings.sell_after) == (("verified", ()), 7, "operate")
    grandchild = make_title(name="annex", parent="house", within="game")
    assert rules.find(grandchild.data()).name == "house_rules"


@pytest.mark.parametrize(("extended", "fault"), [("g_18_texsa", "mean 'g_18_texas'"), ("g_house", "extends itself")])
def test_a_plug_in_that_extends_no_other_module_is_refused(house, plug_in, extended, fault):
    variant = house("def liquidity(player) = 0")
    plug_in(variant, EXTENDS=extended)
    with pytest.raises(UnplayableTitle, match=fault):
        Title(variant.data()).new_game(2)


def test_a_house_variant_of_1830_plays(upstream, make_title, tmp_path):
    shutil.copytree(upstream / "lib/engine/game/g_1830", tmp_path / "g_1830")
    title = Title(make_title(name="house", parent="1830", rules="", BANK_CASH="8000").data())
    assert title.status == ("plays", ("it has another title's rule code, and plays by convert18.rules.g_1830",))
    assert title.new_game(3).snapshot()["bank"] == 8000 - 2400
