"""A mistake in a rules module is refused when its ruleset is compiled, or by mypy."""

import re
import subprocess
import sys
from dataclasses import dataclass, fields
from pathlib import Path

import pytest
from ruled import lakes_with
from tables import BUNDLED

import convert18
from convert18 import UnplayableTitle
from convert18.engine.settings import Settings
from convert18.kit import Action, DividendStep, Round, RouteStep, Step, StockRound, TrackStep, money, trains


class OtherDividendStep(DividendStep):
    pass


class MisspeltStep(Step):
    def on_buy_trian(self, game, action):
        self.finish(game)


@dataclass
class Bribe(Action):
    ammount: int


MISTAKES = {
    r"no setting sel_after\. Did you mean 'sell_after'": lambda book: book.set(sel_after="operate"),
    r"no SELL_AFTER of 'operat'\. Did you mean 'operate'": lambda book: book.set(sell_after="operat"),
    r"no step Dividnd\. Did you mean 'Dividend'": lambda book: book.use_steps(Dividnd=DividendStep),
    r"no round Stok\. Did you mean 'Stock'": lambda book: book.use_rounds(Stok=StockRound),
    r"Step::Dividend is supplied by both DividendStep and OtherDividendStep": lambda book: (
        book.use_steps(Dividend=DividendStep),
        book.use_steps(Dividend=OtherDividendStep),
    ),
    r"use_steps\(Dividend=\.\.\.\) does not reach the operating round": lambda book: (
        book.use_steps(Dividend=OtherDividendStep),
        book.set_round("operating", Round([DividendStep()])),
    ),
    r"stock is supplied by both": lambda book: [book.set_round("stock", Round([])) for _ in range(2)],
    r"no round 'operatng'\. Did you mean 'operating'": lambda book: book.round("operatng").remove(RouteStep),
    r"no round 'stok'\. Did you mean 'stock'": lambda book: book.add_round("extra", Round([]), after="stok"),
    r"operating round has no step Rout\. Did you mean 'Route'": lambda book: book.round("operating").remove("Rout"),
    r"stock round has no step TrackStep": lambda book: book.round("stock").replace(TrackStep, TrackStep),
    r"pay is not a rule": lambda book: book.after(money.pay, print),
    r"must take 3 arguments for adjust\(limit": lambda book: book.adjust(trains.limit, lambda game, operator: 1),
    r"no event close_companys\. Did you mean 'close_companies'": lambda book: book.on_event("close_companys", print),
    r"no end trigger bankrupts\. Did you mean 'bankrupt'": lambda book: book.end_when("bankrupts", bool),
    r"on_buy_trian is for no kind.*'buy_train'": lambda book: book.round("stock").append(MisspeltStep()),
    r"nothing reads the field 'ammount' of Bribe\. Did you mean 'amount'": lambda book: book.add_actions(Bribe),
    r"no action has a field prise\. Did you mean 'price'": lambda book: book.add_actions(prise=print),
}


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_is_named_with_the_nearest_right_name(message):
    with pytest.raises(UnplayableTitle, match=message):
        lakes_with(MISTAKES[message]).new_game(3)


def test_the_default_settings_are_those_of_a_title_that_sets_none():
    from_file = BUNDLED["18Lakes"].ruleset().settings
    source = (Path(convert18.__file__).parents[1] / "vendor_titles/g_18_lakes/game.rb").read_text(encoding="utf-8")
    for name in (each.name for each in fields(Settings) if each.name.upper() not in source):
        value = getattr(from_file, name)
        assert (tuple(value) if isinstance(value, list) else value) == getattr(Settings(), name), name


TYPED_MISTAKES = """
from convert18.kit import Ability, Company, Operator, Rulebook, State, Step, Train
from convert18.kit import abilities, companies, operators, override, trains

def wrong_limit(game: State, operator: Operator) -> str:
    return "four"

def rules(book: Rulebook, game: State, operator: Operator, company: Company, train: Train, ability: Ability) -> None:
    book.set(sell_after="operate")
    book.set(sel_after="operate")  # wrong
    book.set(sell_after="operat")  # wrong
    book.replace(trains.limit, wrong_limit)  # wrong
    operators.amend(game, operator, float_percent=50)
    operators.amend(game, operator, flot_percent=50)  # wrong
    companies.amend(game, company, revenu=5)  # wrong
    trains.amend(game, train, price="free")  # wrong
    abilities.amend(game, ability, discount=ability.discount + 1)
    abilities.amend(game, ability, discont=1)  # wrong
    abilities.new(company, "close", corporaton="X")  # wrong
    print(ability.discont)  # wrong

class Careless(Step):
    def skip(self, game: State) -> None:  # wrong
        pass

    @override
    def wait(self, game: State) -> bool:  # wrong
        return True
"""


def test_mypy_finds_misspelt_names_and_wrong_types(tmp_path):
    pytest.importorskip("mypy", reason="needs the dev extra")
    module = tmp_path / "careless.py"
    module.write_text(TYPED_MISTAKES, encoding="utf-8")
    root = Path(convert18.__file__).parents[1]
    found = subprocess.run([sys.executable, "-m", "mypy", module], cwd=root, capture_output=True, text=True).stdout
    wrong = {number for number, line in enumerate(TYPED_MISTAKES.split("\n"), 1) if line.endswith("# wrong")}
    assert set(map(int, re.findall(r"careless\.py:(\d+): error", found))) == wrong, found
