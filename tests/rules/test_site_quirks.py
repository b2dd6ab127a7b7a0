"""Where one title's rules meet an oddity of the site."""

import json

import pytest
from tables import refused

from convert18 import Corpus, simulation
from convert18.kit import construction, presumed_routes


def listing_player(seed):
    """It chooses among all the legal actions. The seeds below lead it to rare positions."""
    player = simulation.BuiltInPlayer(seed)
    return lambda game: player.choose(game.state, game.legal_actions())


@pytest.fixture
def corpus_with(imported):
    return lambda folder: Corpus(imported(folder))


def test_18mex_takes_a_half_share_towards_a_new_share_but_never_lists_that(corpus_with, upstream):
    record = json.loads((upstream / "public/fixtures/18MEX/13315.json").read_bytes())
    game = corpus_with("g_18_mex").load_game(record, trust=True, at=169)
    assert not any("swap" in action.to_dict() for action in game.legal_actions() if action.type == "buy_shares")
    game.apply({"type": "buy_shares", "entity": 3542, "entity_type": "player", "shares": ["NdM_2"], "swap": "NdM_8"})
    buyer = game.snapshot()["players"]["3542"]
    assert (buyer["cash"], buyer["shares"]["NdM"]) == (307 - 45, 10)


def test_steam_over_holland_counts_on_the_discount_of_a_company_that_the_president_holds(corpus_with):
    def nbd_is_to_buy(game):
        holder = game.state.owner[game.state.rules.companies["W"]]
        is_buying = any(action.type == "buy_train" for action in game.legal_actions())
        return is_buying and game.acting.id == "NBD" and holder is game.state.owner[game.acting]

    title = corpus_with("g_steam_over_holland")["g_steam_over_holland"]
    game, player = title.new_game(5, seed=58006), listing_player(58006)
    while not nbd_is_to_buy(game):
        game.apply(player(game))
    position = game.snapshot()
    assert position["corporations"]["NBD"]["cash"] + position["players"]["5"]["cash"] == 195  # A train costs 200.
    refused(game, "can afford a train", "pass")


@pytest.mark.parametrize(
    ("folder", "seed", "players", "cause"),
    [
        ("g_18_los_angeles", 4, 2, "no home"),
        ("g_18_los_angeles", 31009, None, "Redondo Junction"),
        ("g_1836_jr30", 1, None, "a route that is gone"),
        ("g_18_nl", 4, None, "a route that is gone"),
        ("g_1888", 359, None, "for the mine"),
        ("g_18_mex", 47005, None, "takes only a move by MEX"),
    ],
)
def test_a_game_in_which_the_site_fails_warns_and_is_dealt_again(
    corpus_with, monkeypatch, folder, seed, players, cause
):
    title = corpus_with(folder)[folder]
    game = simulation.simulate(title, seed, players, player=listing_player(seed))
    assert (game.finished, game.warnings) == (True, [])
    monkeypatch.setattr(simulation, "_MOST_DEALS", 1)
    assert cause in simulation.simulate(title, seed, players, player=listing_player(seed)).warnings[0]


def test_1840_counts_maintenance_and_the_multiplier_in_the_best_run(corpus_with):
    game, cases = corpus_with("g_1840")["g_1840"].new_game(3, seed=1), set()
    player = listing_player(1)
    while not game.finished:
        if any(action.type == "run_routes" for action in game.legal_actions()):
            best, kind = game.best_routes(), game.state.charter[game.acting].type
            after = game.copy()
            after.apply(best.action)
            assert after.state.last_run[game.acting].takings.revenue == best.paid >= 0
            cases.add((kind, (best.paid > best.revenue) - (best.paid < best.revenue)))
        game.apply(player(game))
    assert cases >= {("minor", -1), ("minor", 0), ("city", 0), ("city", 1)}


def test_1822ca_glimpses_the_route_to_a_twin_town_that_the_first_tile_takes_away(corpus_with):
    title = corpus_with("g_1822_ca_ers")["g_1822_ca_ers"]
    state = title.new_game(4, seed=1).state.copy()
    old = next(laid for laid in state.laid.values() if laid.cities and laid.tile.towns and laid.tile.paths)
    minor = state.operator = state.rules.corporations["6"]
    construction.after_lay(state, construction.Work(minor, minor, old, state.rules.tiles["6"]))
    assert presumed_routes.was_glimpsed(state, minor)
