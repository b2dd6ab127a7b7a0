"""Corporations of 18Lakes that hold each other's shares, issue at sliding prices and take one another over."""

from dataclasses import replace

import pytest

from convert18 import Corpus, IllegalAction
from convert18.engine.play import opening
from convert18.engine.ruleset import Ruleset
from convert18.kit import (
    Allowance,
    Bundle,
    CorporateBuyShares,
    Player,
    Route,
    Rulebook,
    TrainModel,
    certificates,
    companies,
    depot,
    ending,
    market,
    payouts,
    routes,
    snapshot,
    stations,
    stock_turn,
    trading,
    trains,
    turns,
)
from convert18.mechanics import (
    bonuses,
    company_powers,
    company_prices,
    corporate_holdings,
    dividends,
    sliding_prices,
    takeovers,
    top_row,
)


@pytest.fixture(scope="module")
def rules():
    book = Rulebook(Corpus.bundled()["18Lakes"].setup(players=3))
    book.set(corporate_buy_share_allow_buy_from_president=True)
    corporate_holdings.corporations_may_preside(book)
    corporate_holdings.players_buy_holdings(book)
    company_powers.exchanges_ignore_limits(book)
    top_row.top_row_moves_right(book)
    dividends.up_for_double_price(book)
    bonuses.end_towns_count(book)
    company_prices.worth_nothing(book, book.setup.companies[0].sym)
    return Ruleset(book)


@pytest.fixture
def game(rules):
    """A presides over the first two corporations with 30%, and the first has the turn."""
    game = opening.new_game(rules, [Player(name) for name in "ABC"], 1)
    for corporation in game.corporations[:2]:
        market.set_par(game, corporation, rules.market.par_cells[0])
        give(game, game.players[0], corporation, 2)
        stations.place_home_token(game, corporation)
    turns.reorder(game, game.corporations[:1], None)
    return game


def give(game, holder, corporation, count):
    trading.buy(game, holder, Bundle.of(corporation, *certificates.in_ipo(game, corporation)[:count]), 0)


def test_a_corporation_that_buys_past_its_president_presides(game):
    (buyer, target, *_), player, step = game.corporations, game.players[0], corporate_holdings.CorporateBuyStep()
    give(game, buyer, target, 2)
    assert not step.offers(game, buyer)
    game.cash[buyer], before = game.price[target].price, game.cash[player]
    (purchase,) = step.list_corporate_buy_shares(game, buyer)
    step.perform(game, purchase)
    assert (game.owner[target], game.cash[player]) == (buyer, before + game.price[target].price)
    assert corporate_holdings.CorporateSellStep().sellable(game, buyer) == []
    assert snapshot.figures(game) == {buyer: {"Holds": f"{target} 30%"}}
    assert buyer in stock_turn.sellers(game, player, target)


def test_a_corporation_cannot_buy_a_presidents_certificate(game):
    (buyer, target, *_), player = game.corporations, game.players[0]
    game.cash[buyer] = 1000
    office = Bundle.of(player, certificates.held(game, player, target)[0])
    with pytest.raises(IllegalAction, match="cannot change hands"):
        corporate_holdings.CorporateBuyStep().perform(game, CorporateBuyShares(buyer, office))


def test_a_player_wins_a_tie_for_the_presidency(game):
    (holder, target, *_), (first, _, last) = game.corporations, game.players
    give(game, holder, target, 3)
    give(game, last, target, 3)
    trading.sell(game, certificates.bundles(game, first, target)[0])
    assert game.owner[target] is last


def test_a_takeover_pays_the_shareholders_and_hands_over_trains_and_stations(game):
    (buyer, target, *_), player, step = game.corporations, game.players[0], takeovers.ReplaceStationsStep()
    give(game, buyer, target, 4)
    depot.give(game, train := game.upcoming[0], target)
    game.cash[target], cash, limit = 105, dict(game.cash), trains.limit(game, buyer)
    (home,) = stations.cities_of(game, target)
    takeovers.by_presidents(game)
    assert (game.cash[player] - cash[player], game.cash[buyer] - cash[buyer]) == (30, 75)
    assert (game.trains[buyer], trains.limit(game, buyer)) == ((train,), limit + 1)
    step.perform(game, *step.list_place_token(game, buyer))
    assert home in stations.cities_of(game, buyer)
    assert target in game.closed
    assert not step.is_active(game)


def test_a_block_fetches_the_average_of_the_rows_that_it_falls_through(game):
    corporation = game.corporations[0]
    cell = game.price[corporation]
    average = (cell.price + game.rules.market.at(cell.row + 1, cell.column).price) / 2
    block = certificates.bundles(game, corporation, corporation)[1]
    allowed = [sliding_prices.priced(game, block)]
    assert sliding_prices.one_of(game, block, allowed).share_price == int(average)
    assert sliding_prices.one_of(game, block._replace(share_price=average), allowed).share_price == average
    with pytest.raises(IllegalAction, match="the price of a share is"):
        sliding_prices.one_of(game, block._replace(share_price=cell.price), allowed)


def test_a_double_dividend_in_the_top_row_moves_right_twice(game):
    corporation, row = game.corporations[0], [cell for cell in game.rules.market.rows[0] if cell]
    market.move_to(game, corporation, row[0])
    assert payouts.price_moves(game, corporation, 2 * row[0].price - 1) == [("right", 1)]
    for direction, times in payouts.price_moves(game, corporation, 2 * row[0].price):
        market.move(game, corporation, direction, times)
    assert game.price[corporation] is row[2]


def test_a_town_counts_only_at_the_end_of_a_route(game):
    first, second, *_ = game.slots
    town = next(stop for laid in game.laid.values() for stop in laid.stops if stop.kind == "town")
    model = TrainModel(distance=(Allowance(("city",), 2, 2), Allowance(("town",), 99, 99)))
    route = Route(game.corporations[0], game.upcoming[0], model, (first, town, second), ())
    assert routes.route_objection(game, route) is None
    assert "counts as a city" in routes.route_objection(game, replace(route, stops=(town, first, second)))


def test_a_worthless_company_adds_nothing_to_a_score(game):
    player = game.players[1]
    companies.give(game, game.companies[0], player)
    assert ending.worth(game, player) == game.cash[player]


def test_an_exchange_may_pass_the_limit_on_holdings(game):
    player, corporation = game.players[0], game.corporations[0]
    give(game, player, corporation, 3)
    share = certificates.bundles(game, corporation, corporation)[0]
    assert "limit on holdings" in trading.gain_objection(game, player, share, False)
    assert trading.gain_objection(game, player, share, True) is None
