from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context

import pytest
from tables import BUNDLED, second_stock_round

from convert18 import Action, Convert18Error, Corpus
from convert18.cli import main
from convert18.kit import BuyCompany, Pass
from convert18.simulation import BuiltInPlayer, HeuristicPlayer, simulate, tournament
from convert18.simulation.tournaments import _standing

AGAINST_THREE = [HeuristicPlayer(), BuiltInPlayer(), BuiltInPlayer(), BuiltInPlayer()]


@dataclass
class Juggle(Action):
    """A kind of action that no title has."""


def test_it_wins_most_games_of_four_classic_titles(upstream, imported):
    folders = ("g_1830", "g_1889", "g_1846", "g_18_chesapeake")
    corpus = Corpus(imported(*folders))
    rates = [tournament(corpus[folder], AGAINST_THREE, games=4).standings[0].win_rate for folder in folders]
    assert sum(rates) / len(rates) >= 0.7


@pytest.mark.parametrize("name", ["18Lakes", "18Mesa"])
def test_a_table_of_them_builds_buys_trains_and_pays_out(name):
    game = simulate(BUNDLED[name], seed=1, player=[HeuristicPlayer(seed) for seed in range(3)])
    dividends = [event["choice"] for event in game.events if event["kind"] == "dividend_declared" and event["kept"]]
    assert game.finished and not game.warnings and game.end_reason != "bankrupt"
    assert len(dividends) < 12 and min(game.result().values()) > 1500
    assert any(event["kind"] == "train_rusted" for event in game.events)


def test_it_passes_on_what_it_does_not_know_until_that_gets_nowhere():
    game, player = second_stock_round(), HeuristicPlayer()
    offer = game.offering([Juggle(game.decider), Pass(game.decider)])
    choices = [player(offer).type for _ in range(200)]
    assert set(choices[:100]) == {"pass"} and "juggle" in choices
    assert HeuristicPlayer()(game.offering([Juggle(game.decider), Juggle(game.decider)])).type == "juggle"


def test_it_sells_a_company_only_well_over_face_value():
    game = second_stock_round()
    company = game.state.companies[0]
    value = game.state.terms[company].value
    offers = [BuyCompany(game.decider, price, company) for price in (1, value, 2 * value)]
    assert [HeuristicPlayer().consents(game, offer) for offer in offers] == [False, False, True]


def test_the_command_names_it(capsys):
    assert main(["simulate", "18Mesa", "--player=builtin", "--player=heuristic", "--player=builtin", "-j1"]) == 0
    assert "Wins by seat, 3 players: 0 1 0" in capsys.readouterr().out


def test_a_tournament_is_the_same_in_another_process():
    title, players = BUNDLED["18Mesa"], AGAINST_THREE[:3]
    here = tournament(title, players, games=3)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert tournament(title, players, games=3, executor=pool) == here
    assert [each.name for each in here.standings] == ["HeuristicPlayer", "BuiltInPlayer", "BuiltInPlayer"]
    assert sum(each.wins for each in here.standings) == 3


def test_everyone_has_every_seat_and_a_game_ended_by_hand_is_named():
    first_to_act = []
    players = {name: lambda game, name=name: first_to_act.append(name) for name in "abc"}
    outcome = tournament(BUNDLED["18Lakes"], players, games=3)
    assert sorted(first_to_act) == ["a", "b", "c"]
    assert [each.wins for each in outcome.standings] == [1, 1, 1]
    assert outcome.warnings[0].startswith("seed 1: the game was ended by hand")


def test_the_interval_is_wilsons():
    standing = _standing("a", [[2, 1]] * 8 + [[1, 2]] * 2, 0)
    assert standing.interval == pytest.approx((0.4902, 0.9433), abs=1e-4)


@pytest.mark.parametrize(
    ("players", "games", "cause"), [(AGAINST_THREE, 6, "every seat equally"), ([HeuristicPlayer] * 3, 3, "its class")]
)
def test_a_tournament_that_cannot_be_fair_or_played_is_refused(players, games, cause):
    with pytest.raises(Convert18Error, match=cause):
        tournament(BUNDLED["18Lakes"], players, games)
