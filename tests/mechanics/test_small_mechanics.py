"""The mechanics that are a rule or two each, added one at a time to 18Lakes."""

from dataclasses import replace
from functools import cache, partial

import pytest
from boards import Board, row, stop

from convert18 import Corpus, IllegalAction
from convert18.engine import board, routes, trains, turns
from convert18.engine.actions import BuyCompany, Pass, PlaceToken
from convert18.engine.entities import Player
from convert18.engine.play import flow, opening, schedule
from convert18.engine.privates import abilities, companies
from convert18.engine.routes import Bonus, Takings
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.engine.stock import certificates, stock_turn
from convert18.engine.track import company_track, construction, upgrades
from convert18.engine.track.tokens import TokenStep
from convert18.engine.trains import depot, phases, progress
from convert18.mechanics import extra_lays, player_sales, presidencies, rusting
from convert18.mechanics.named_upgrades import company_tiles_stay, upgrade_only_to
from convert18.mechanics.objectives import reward_objectives
from convert18.mechanics.ports import port_bonus
from convert18.mechanics.sale_track import TrackOnSaleStep, seller_pays
from convert18.mechanics.train_export import discards_wait_after_exports, export_after_each_set
from convert18.title.tile import Tile


@cache
def lakes():
    return Corpus.bundled()["18Lakes"].setup()


def game_with(mechanic=None):
    book = Rulebook(lakes())
    if mechanic:
        mechanic(book)
    return opening.new_game(Ruleset(book), [Player(name) for name in "ABCD"], 1)


def test_an_enlarged_presidency_takes_in_the_last_share():
    game = game_with()
    corporation = game.corporations[0]
    presidencies.enlarge(game, corporation)
    assert [cert.percent for cert in certificates.held(game, corporation, corporation)] == [30] + [10] * 7
    assert game.charter[corporation].president_percent == 30


def test_players_trade_companies_only_after_the_first_stock_round():
    game = game_with(player_sales.none_in_first_stock_round)
    seller, buyer = game.players[:2]
    companies.give(game, game.companies[0], seller)
    phases.begin(game, game.rules.phases[1])
    assert not stock_turn.companies_for_players(game, buyer)
    game.turn = 2
    assert stock_turn.companies_for_players(game, buyer) == [game.companies[0]]


def test_the_extra_yellow_tile_is_lost_by_upgrading_or_by_having_operated():
    game = game_with(extra_lays.extra_yellow_in_first_turn)
    corporation, usual = game.corporations[0], len(game.rules.tile_lays)
    construction.LAYS_USED[game] = usual
    assert construction.next_lay(game, corporation)[:2] == ("not_if_upgraded", False)
    construction.UPGRADES_MADE[game] = 1
    assert construction.next_lay(game, corporation)[:2] == (False, False)
    game.last_run[corporation] = routes.Run(1, 1, 1, Takings(), "withhold")
    assert construction.next_lay(game, corporation) is None


def test_a_named_upgrade_holds_for_its_hex_alone():
    blank = [hex.id for hex in lakes().hexes if hex.tile.color == "white" and not hex.tile.parts]
    game = game_with(partial(upgrade_only_to, tiles={(blank[0], "white"): "57"}))
    named, usual = (upgrades.successors(game, board.tile_on(game, name), game.corporations[0]) for name in blank[:2])
    assert [tile.name for tile in named] == ["57"]
    assert [tile.name for tile in usual] == ["7", "8", "9"]


def test_a_train_that_would_rust_gets_a_last_run():
    game = game_with(partial(rusting.swap_rusting_and_obsolescence, name="2"))
    owner, old = game.corporations[0], game.rules.trains["2-0"]
    depot.give(game, old, owner)
    progress.age_trains(game, game.rules.trains["4-0"], None)
    assert game.trains[owner] == (old,)
    assert old in game.obsolete


def test_only_the_named_trains_are_exported_and_an_export_begins_a_phase():
    game = game_with(partial(export_after_each_set, symbols=("2", "3")))
    for _ in game.rules.trains:
        schedule.after_operating_set(game)
    assert (game.upcoming[0].id, game.phase.name) == ("4-0", "3")


def test_a_limit_that_falls_between_sets_forces_no_discard_until_a_train_is_sold():
    game = game_with(discards_wait_after_exports)
    owner, buyer = game.corporations[:2]
    schedule.after_operating_set(game)
    for train in game.upcoming[: trains.limit(game, owner) + 1]:
        depot.give(game, train, owner)
    assert trains.crowded(game) == ()
    depot.sell(game, game.upcoming[0], buyer, 0)
    assert trains.crowded(game) == (owner,)


@pytest.mark.parametrize(("city", "rewards"), [("D4", 0), ("D6", 1)])
def test_an_objective_is_rewarded_once(city, rewards):
    rewarded = []
    made = Board(row(*[("city", 20)] * 4), partial(reward_objectives, reward=lambda _, who: rewarded.append(who)))
    game, operator = made.station("D2").game, made.operator
    game.cash[operator] = 500
    abilities.grant(game, abilities.new(operator, "assign_hexes", hexes=("D6",)))
    for name in (city, "D8"):
        turns.begin_turn(game)
        game.rules.rounds["operating"].step(TokenStep).perform(game, PlaceToken(operator, made.laid(name).cities[0]))
    assert rewarded == [operator] * rewards


def test_a_port_pays_its_bonus_but_needs_two_other_stops():
    tiles = {**row(("city", 20), ("city", 30)), "D6": stop("offboard", 0, 1, traits=",groups:port")}

    def rules(book):
        hexes = [
            replace(hex, tile=Tile.from_code("port", "blue", tiles["D6"])) if hex.id == "D6" else hex
            for hex in book.setup.hexes
        ]
        book.setup = replace(book.setup, hexes=tuple(hexes))
        port_bonus(book, lambda game, operator, train, ports: Bonus(40, [port.hex for port in ports]))

    made = Board(tiles, rules).station("D4").train(3)
    assert made.run("D2 D4").revenue == 50
    assert made.run("D2 D4, D4 D6").revenue == 90
    with pytest.raises(IllegalAction, match="two other stops"):
        made.run("D4 D6")


def test_play_waits_for_the_tile_of_a_company_that_was_just_sold():
    def rules(book):
        book.use_steps(SpecialTrack=TrackOnSaleStep)
        seller_pays(book)

    game = game_with(rules)
    seller, buyer, company = game.players[0], game.corporations[0], game.companies[0]
    companies.give(game, company, seller)
    abilities.grant(game, abilities.new(company, "tile_lay", when=("sold",), hexes=(), tiles=("9",), count=1))
    game.owner[buyer], game.cash[buyer], game.floated = seller, 100, frozenset({buyer})
    phases.begin(game, game.rules.phases[1])
    schedule.begin_round(game, "operating", 1)

    flow.perform(game, BuyCompany(buyer, 20, company))
    assert turns.acting(game) is company
    assert company_track.payer_for(game, company) is seller
    flow.perform(game, Pass(company))
    assert turns.acting(game) is buyer


def test_the_tile_that_a_company_lays_is_never_upgraded():
    cards = game_with().abilities.values()
    company, tile = next((each.holder.id, each.tiles[0]) for card in cards for each in card if each.tiles)
    game = game_with(lambda book: company_tiles_stay(book, company))
    hex = game.rules.hexes["D6"]
    assert upgrades.named_upgrades(game, game.laid[hex]) is None
    board.lay(game, hex, game.rules.tiles[tile], 0)
    assert upgrades.named_upgrades(game, game.laid[hex]) == ()
