"""Conversion, full capitalisation, reopening and second homes, each added to 18Mesa."""

from dataclasses import replace
from functools import cache

import pytest

from convert18 import Corpus
from convert18.engine.actions import Convert, Pass
from convert18.engine.board import stations
from convert18.engine.entities import POOL, Player
from convert18.engine.play import closing, opening, schedule
from convert18.engine.routes import Run, Takings, payouts
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.engine.stock import certificates, market, operators, trading
from convert18.engine.stock.certificates import Bundle
from convert18.engine.track import tokens
from convert18.mechanics import conversion, reopening, several_homes, shut_out, treasury_shares


@cache
def mesa():
    return Corpus.bundled()["18Mesa"].setup(players=3)


def started(mechanic):
    """The first player holds the president's 40% of YB, which has five shares, and the second holds 20%."""
    book = Rulebook(mesa())
    mechanic(book)
    game = opening.new_game(Ruleset(book), [Player(name) for name in "ABC"], 1)
    corporation = game.rules.corporations["YB"]
    operators.amend(game, corporation, type=conversion.SMALL)
    market.set_par(game, corporation, game.rules.market.par_cells[-1])
    for player, cert in zip(game.players[:2], certificates.held(game, corporation, corporation), strict=False):
        trading.buy(game, player, Bundle.of(corporation, cert), 0)
    return game, corporation


def test_conversion_halves_each_stake_and_adds_five_shares_to_the_treasury():
    game, corporation = started(conversion.five_shares_to_ten)
    game.rules.events["forced_conversions"](game)
    first, second, _ = game.players
    assert game.percent[corporation] == {corporation: 70, first: 20, second: 10}
    assert [cert.number for cert in certificates.held(game, corporation, corporation)] == list(range(2, 9))
    assert (game.charter[corporation].type, game.owner[corporation]) == (conversion.LARGE, first)


@pytest.mark.parametrize(
    ("has_operated", "status", "offered"),
    [(True, ("may_convert",), (Convert, Pass)), (False, ("may_convert",), ()), (True, (), ())],
)
def test_a_corporation_chooses_to_convert_once_it_has_operated_and_the_phase_allows(has_operated, status, offered):
    game, corporation = started(conversion.five_shares_to_ten)
    game.order, game.phase = (corporation,), replace(game.phase, status=status)
    if has_operated:
        game.last_run[corporation] = Run(1, 1, 1, Takings(), "withhold")
    assert conversion.ConvertStep().offers(game, corporation) == offered


def test_after_full_capitalisation_the_shares_in_the_market_pay_the_corporation():
    game, corporation = started(treasury_shares.market_shares_pay_the_corporation)
    payouts.pay_shareholders(game, corporation, 100)
    assert game.cash[corporation] == 0
    treasury_shares.capitalize_fully(game, corporation, 2)
    payouts.pay_shareholders(game, corporation, 100)
    assert (game.percent[corporation][POOL], game.percent[corporation][corporation]) == (40, 0)
    assert game.cash[corporation] == 2 * game.price[corporation].price + 40


def test_a_closed_corporation_keeps_its_home_and_can_start_again_in_the_next_round():
    game, corporation = started(reopening.closed_corporations_reopen)
    stations.place_home_token(game, corporation)
    (home,) = stations.cities_of(game, corporation)
    closing.close(game, corporation)
    assert stations.reserved_slot(game, home, corporation) is not None
    assert not operators.can_start(game, corporation, game.players[2])
    schedule.begin_round(game, "stock", 1)
    assert operators.can_start(game, corporation, game.players[2])
    assert game.percent[corporation] == {corporation: 100}


def test_each_home_gets_one_station():
    game, corporation = started(several_homes.station_on_every_home)
    stations.delete_reservations(game, game.rules.corporations["OW"])
    operators.amend(game, corporation, homes=("D11", "B3"))
    for _ in range(2):
        stations.place_home_token(game, corporation)
    assert [city.hex.id for city in stations.cities_of(game, corporation)] == ["D11", "B3"]


def test_a_city_freed_by_a_closure_is_overlooked_until_someone_builds():
    def one_city_in_reach(book):
        shut_out.until_someone_builds(book)
        book.replace(tokens.token_reach, lambda game, operator: [city])

    game, corporation = started(one_city_in_reach)
    city = next(city for city in game.slots if stations.open_slots(game, city) == [0])
    rival = next(each for each in game.corporations if each is not corporation)
    stations.place(game, game.tokens[rival][0], city)
    assert not tokens.has_free_city(game, corporation)
    closing.close(game, rival)
    assert stations.open_slots(game, city) == [0]
    assert not tokens.has_free_city(game, corporation)
    tokens.after_placing(game, corporation, game.tokens[corporation][0], city)
    assert tokens.has_free_city(game, corporation)
