"""Rules modules that are written as the release's manual says plug in, and do what they did."""

import json
import sys
import tomllib
from collections.abc import Sequence
from pkgutil import resolve_name

import pytest
from convert18.engine.steps.train import BuyTrainStep
from released import RELEASE, examples, game_file, lines_of

from convert18 import Corpus, IllegalAction
from convert18.engine import chance, flow, hooks, money, routes
from convert18.engine.entities import BANK, Operator
from convert18.engine.rounds import Round, StockRound
from convert18.engine.state import State
from convert18.engine.trains import Train
from convert18.engine.variables import GameVar, RoundVar, TurnVar

LAKES_GAME = game_file("g_18_lakes")
FIRST_PURCHASE = next(action for action in LAKES_GAME["actions"] if action["type"] == "buy_shares")


@pytest.fixture
def fork(tmp_path, monkeypatch):
    """A corpus in which 18Lakes has rule code, and the manual's module installed for it by its entry point."""
    document = json.loads((RELEASE / "generated/g_18_lakes.json").read_bytes())
    method = {"kind": "method", "name": "revenue_for", "file": "g_18_lakes/game.rb", "line": 1}
    document["rule_code"] = {"fingerprint": "0123456789abcdef", "items": [method]}
    (tmp_path / "g_18_lakes.json").write_text(json.dumps(document), encoding="utf-8")

    (source,), (project,) = examples("adding-a-title.md", "python"), examples("adding-a-title.md", "toml")
    ((group, points),) = tomllib.loads(project)["project"]["entry-points"].items()
    ((folder, module),) = points.items()
    (tmp_path / f"{module}.py").write_text(source, encoding="utf-8")
    installed = tmp_path / f"{module}-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text(f"Name: {module}\nVersion: 1\n", encoding="utf-8")
    (installed / "entry_points.txt").write_text(f"[{group}]\n{folder} = {module}\n", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    yield Corpus(tmp_path)
    sys.modules.pop(module, None)


@pytest.fixture
def played_under(fork, monkeypatch):
    """`played_under(rules)` loads the release's game of 18Lakes, with `rules` in place of the module's own."""

    def load(rules, **options):
        monkeypatch.setattr("lakes_rules.rules", rules)
        return fork.load_game(LAKES_GAME, **options)

    return load


def test_the_worked_example(fork):
    record = game_file("worked_example")
    game = fork.load_game(record)
    assert fork["18Lakes"].status == ("verified", ())
    assert game.result() == record["result"]
    assert [line for line in game.log if "grant" in line] == ["BEL gets a grant of £30"]


def test_the_example_of_route_bonuses(played_under):
    def rules(book):
        types = {"State": State, "Operator": Operator, "Train": Train, "Sequence": Sequence, "Bonus": routes.Bonus}
        names = {**types, "book": book, "routes": routes, "mines": lambda game: ["D8"]}
        exec(examples("routes.md", "python")[1], names)

    with pytest.raises(IllegalAction, match=r"action 45: .* recorded as earning 40, but its route earns 20"):  # At F4.
        played_under(rules)


def test_each_rule_is_still_asked(played_under):
    named, asked = [line.partition("(")[0] for line in lines_of("rules.txt")], set()

    def rules(book):
        for name in named:
            book.before(resolve_name(name), lambda *arguments, name=name: asked.add(name))

    game = played_under(rules, at=412)
    game.best_routes(time_limit=0.2)
    for_other_kinds_of_train = {"stop_kind", "tops_up"}
    assert {name.partition(":")[2] for name in named if name not in asked} <= for_other_kinds_of_train


def test_a_replaced_rule_can_fall_back_on_the_standard_one(played_under):
    def doubled(game, stop, model):
        return 2 * hooks.standard(routes.stop_revenue)(game, stop, model)

    first_run = next(action for action in LAKES_GAME["actions"] if action.get("routes"))
    with pytest.raises(IllegalAction, match=f"its route earns {2 * first_run['routes'][0]['revenue']}"):
        played_under(lambda book: book.replace(routes.stop_revenue, doubled))


def test_a_setting(played_under):
    game = played_under(lambda book: book.set(sell_after="any_time"), at=FIRST_PURCHASE["id"])
    assert game.snapshot()["acting"] == "2"  # The buyer, who in 18Lakes' first stock round could not go on to sell.


def test_the_table_the_titles_figures_and_an_event(played_under):
    seen = []

    def rules(book):
        seen.extend([book.players, book.has_option("causeway"), book.has_option("extra_4_train")])
        seen.append(book.setup.trains[0].name)
        book.on_event("close_companies", lambda game: seen.append(game.rules.constants["TRADING"][0]))

    first_five = next(action for action in LAKES_GAME["actions"] if action.get("train") == "5-0")
    assert played_under(rules, at=first_five["id"]).snapshot()["phase"] == "5"
    assert seen == [3, True, False, "2", "can_buy_companies"]


def test_variables_chance_and_an_end_trigger(played_under):
    rounds, in_round, in_turn, seen = GameVar(0), RoundVar(0), TurnVar(0), []

    def count(game):
        for variable in (rounds, in_round, in_turn):
            variable[game] += 1
        seen.append((rounds[game], in_round[game], in_turn[game], chance.draw(game)))
        money.pay(game, BANK, 1, game.players[0])
        game.waiting = None

    def rules(book):
        book.after(flow.next_round, count)
        book.end_when("bankrupt", lambda game: rounds[game] == 2)

    with pytest.raises(IllegalAction, match="over"):
        played_under(rules)
    assert seen == [(1, 1, 1, 59559187), (2, 1, 1, 1495354192)]


def test_steps_and_rounds_of_its_own(played_under):
    """The manual names no base classes, so these two may follow the engine when it moves."""
    purchases, stock_rounds = [], []

    class MyStep(BuyTrainStep):
        def on_buy_train(self, game, action):
            purchases.append(action)
            super().on_buy_train(game, action)

    class MyRound(StockRound):
        def begin(self, game):
            stock_rounds.append(game.turn)
            super().begin(game)

    def rules(book):
        book.use_steps(BuyTrain=MyStep)
        book.use_rounds(Stock=MyRound)

    assert played_under(rules).result() == LAKES_GAME["result"]
    assert len(purchases) == sum(action["type"] == "buy_train" for action in LAKES_GAME["actions"])
    assert stock_rounds[:3] == [1, 2, 3]


def test_a_round_that_the_json_lacks(played_under):
    held = GameVar(0)

    def next_round(game):
        held[game] += 1
        if held[game] == 1:
            game.note("The interval begins")
            flow.begin_round(game, "interval", 1)
        else:
            hooks.standard(flow.next_round)(game)

    def rules(book):
        book.set_round("interval", Round([]))
        book.replace(flow.next_round, next_round)

    game = played_under(rules, at=FIRST_PURCHASE["id"] - 1)
    assert (game.log.count("The interval begins"), game.snapshot()["round"]) == (1, "stock")
