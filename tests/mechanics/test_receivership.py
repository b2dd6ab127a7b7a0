"""Corporations of 18Lakes that lose their president or their trains, and routes that must meet."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from convert18 import Corpus
from convert18.engine.entities import Player
from convert18.engine.play import opening
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    BuyShares,
    SellShares,
    board,
    buying,
    certificates,
    companies,
    depot,
    ending,
    market,
    money,
    payouts,
    snapshot,
    stations,
    trading,
    trains,
    turns,
)
from convert18.mechanics import (
    company_resale,
    distances,
    insolvency,
    meeting_routes,
    notional_bank,
    receivership,
    treasury_trains,
)
from convert18.mechanics.moves.companies import SellCompany

STEP = receivership.ReceivershipStockStep()


@pytest.fixture
def game():
    book = Rulebook(Corpus.bundled()["18Lakes"].setup(players=3))
    book.setup = replace(book.setup, constants={"COMPANY_SALE_FEE": 10})
    notional_bank.only_players_break_the_bank(book, 3 * book.setup.money.starting_cash)
    book.set(president_sales_to_market=True, sell_after="any_time", market_share_limit=100, sell_movement="none")
    receivership.presidencies_go_to_market(book)
    receivership.trainless_shares_at_half(book)
    insolvency.insolvent_corporations_lease(book)
    treasury_trains.presidents_never_pay(book)
    treasury_trains.last_trains_are_kept(book)
    game = opening.new_game(Ruleset(book), [Player(name) for name in "ABC"], 1)
    corporation = game.corporations[0]
    market.set_par(game, corporation, game.rules.market.par_cells[0])
    for player, cert in zip(game.players[:2], certificates.in_ipo(game, corporation), strict=False):
        trading.buy(game, player, Bundle.of(corporation, cert), 0)
    return game


def dump(game):
    president, corporation = game.players[0], game.corporations[0]
    STEP.on_sell_shares(
        game, SellShares(president, Bundle.of(president, *certificates.held(game, president, corporation)))
    )
    turns.begin_turn(game)
    return corporation


def test_a_trainless_presidency_scores_and_sells_at_half(game):
    president, cash, price = game.players[0], game.cash[game.players[0]], game.price[game.corporations[0]].price
    assert ending.worth(game, president) == cash + price
    corporation = dump(game)
    assert game.cash[president] == cash + price // 2 * 2
    assert payouts.dividend_kinds(game, corporation) == ("withhold",)
    assert snapshot.figures(game)[corporation] == {"Status": "in receivership"}


def test_half_a_presidency_is_not_sold_if_nobody_has_change(game):
    half = certificates.bundles(game, game.players[0], game.corporations[0])[0]
    with pytest.raises(IllegalAction, match="take over"):
        STEP.on_sell_shares(game, SellShares(game.players[0], half))


def test_a_shareholder_trades_up_to_a_vacant_presidency(game):
    corporation, buyer = dump(game), game.players[1]
    cash = game.cash[buyer]
    STEP.on_buy_shares(game, BuyShares(buyer, Bundle.of(POOL, *certificates.held(game, POOL, corporation))))
    assert (game.owner[corporation], game.cash[buyer]) == (buyer, cash - game.price[corporation].price)
    assert (game.percent[corporation][buyer], game.percent[corporation][POOL]) == (20, 10)


def test_an_insolvent_corporation_leases_the_cheapest_train(game):
    corporation = game.corporations[0]
    insolvency.set_insolvent(game, corporation, True)
    assert trains.runnable(game, corporation) == [game.upcoming[0]]
    assert insolvency.is_leased(game, game.upcoming[0]) and not insolvency.can_afford_a_train(game, corporation)
    money.pay(game, BANK, depot.min_price(game), corporation)
    assert insolvency.can_afford_a_train(game, corporation)


def test_a_last_train_goes_only_to_a_corporation_with_none(game):
    seller, buyer, *_ = game.corporations
    train = game.upcoming[0]
    depot.give(game, train, seller)
    assert buying.may_buy(game, buyer, train)
    depot.give(game, game.upcoming[0], buyer)
    assert not buying.may_buy(game, buyer, train)


def test_routes_meet_through_a_third():
    north, south, apart, middle = (SimpleNamespace(stops=stops) for stops in ("ab", "cd", "xy", "bc"))
    assert meeting_routes.networks([north, south, apart, middle]) == [[north, middle, south], [apart]]


def test_the_bank_buys_a_company_for_a_fee_and_sells_it_to_the_others(game):
    step, (seller, other, _), company = company_resale.ResaleStockStep(), game.players, game.companies[0]
    companies.give(game, company, seller)
    value, cash = game.terms[company].value, game.cash[seller]
    with pytest.raises(IllegalAction, match="under its value"):
        step.on_sell_company(game, SellCompany(seller, value, company))
    step.on_sell_company(game, SellCompany(seller, value - 10, company))
    assert game.cash[seller] == cash + value - 10
    assert (step.open_to(game, seller), step.open_to(game, other)) == ([], [company])


def test_only_the_players_money_breaks_a_notional_bank(game):
    corporation = game.corporations[0]
    money.pay(game, BANK, game.cash[BANK] + 1, corporation)
    payouts.settle(game, corporation, "withhold")
    assert not game.bank_broken
    money.pay(game, BANK, 1, game.players[0])
    payouts.settle(game, corporation, "withhold")
    assert game.bank_broken


def test_distances_count_the_stops_on_the_way(game):
    corporation = game.rules.corporations["BEL"]
    for hex, name, rotation in [("D4", "57", 1), ("D6", "9", 1)]:
        board.lay(game, game.rules.hexes[hex], game.rules.tiles[name].rotations[rotation], 0)
    stations.place_home_token(game, corporation)
    found = distances.stops_before(game, corporation, lambda stop: True)
    assert [found[board.tile_on(game, hex).stops[0]] for hex in ("D8", "D4")] == [0, 1]
