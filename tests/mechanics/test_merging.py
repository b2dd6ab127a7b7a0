"""One corporation of 18Lakes absorbing another, and minors' own ways of operating."""

import pytest

from convert18 import Corpus
from convert18.engine.entities import Player
from convert18.engine.play import opening
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.kit import (
    BANK,
    StandingBid,
    StockTurnStep,
    TileLay,
    companies,
    construction,
    depot,
    markers,
    market,
    money,
    operators,
    stations,
)
from convert18.mechanics import merging, minors


@pytest.fixture
def game():
    book = Rulebook(Corpus.bundled()["18Lakes"].setup(players=3))
    minors.minors_operate_first(book)
    minors.minors_lay(book, minors.read_lays([{"lay": True, "cost": 5}]))
    game = opening.new_game(Ruleset(book), [Player(name) for name in "ABC"], 1)
    game.reserved.clear()
    return game


def test_the_survivor_takes_everything_and_the_other_leaves(game):
    survivor, other, *_ = game.corporations
    city, train, company = next(iter(game.slots)), game.upcoming[0], game.companies[0]
    stations.place(game, game.tokens[other][0], city)
    money.pay(game, BANK, 70, other)
    depot.give(game, train, other)
    companies.give(game, company, other)
    markers.mark(game, other, "port")
    merging.absorb(game, survivor, other)
    assert (game.cash[survivor], game.trains[survivor], game.privates[survivor]) == (70, (train,), (company,))
    assert stations.cities_of(game, survivor) == [city] and markers.is_marked(game, survivor, "port")
    assert other in game.closed and other not in game.corporations and not stations.cities_of(game, other)


def test_operators_in_one_city_are_connected(game):
    first, second, third, *_ = game.corporations
    city = next(iter(game.slots))
    for each in (first, second):
        stations.place(game, game.tokens[each][0], city, squeeze=True)
    assert merging.connected_operators(game, first) == [second]
    assert merging.connected_operators(game, third) == []


def test_a_minor_operates_before_a_dearer_major_and_has_its_own_lays(game):
    major, minor, *_ = game.corporations
    operators.amend(game, minor, type="minor")
    dearest, *_, cheapest = game.rules.market.par_cells
    market.set_par(game, major, dearest)
    market.set_par(game, minor, cheapest)
    game.floated |= {major, minor}
    assert operators.operating_order(game) == [minor, major]
    assert construction.tile_lays(game, minor) == (TileLay(lay=True, cost=5),)
    assert construction.tile_lays(game, major) == game.rules.tile_lays


def test_a_winning_bid_is_the_capital_and_half_of_it_the_price(game):
    player, minor = game.players[0], game.corporations[0]
    operators.amend(game, minor, capitalization="incremental")
    cheapest, cash = game.rules.market.par_cells[-1], game.cash[player]
    bid = 2 * cheapest.price + 1
    minors.start_with_bid(game, StockTurnStep(), StandingBid(player, minor, bid))
    assert (game.price[minor], game.owner[minor]) == (cheapest, player)
    assert (game.cash[minor], game.cash[player]) == (bid, cash - bid)
