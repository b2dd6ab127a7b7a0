"""Price protection, and redeeming and reissuing shares, in the second stock round of 18Lakes.

BEL stands at 90. Players 1, 2 and 3 hold 20%, 10% and 30% of it, and Player 2 is to act.
"""

import pytest
from ruled import lakes_with
from tables import act, listed, refused, second_stock_round

from convert18 import IllegalAction
from convert18.kit import POOL, certificates, market
from convert18.mechanics import price_protection, reissuing


def protection(book):
    price_protection.protect_prices(book)
    book.round("stock").append(price_protection.PriceProtectionStep())


def bel(game):
    return game.state.rules.corporations["BEL"]


def price(game):
    return game.state.price[bel(game)].price


def after_a_sale(rules):
    game = second_stock_round(lakes_with(rules))
    act(game, "sell_shares", shares=["BEL_2"])
    act(game, "pass")
    return game


def test_a_president_who_buys_what_was_sold_keeps_the_price_and_play_goes_on_from_there():
    game = after_a_sale(protection)
    president = game.acting
    cash = game.state.cash[president]
    assert (president.name, price(game)) == ("Player 3", 90)
    refused(game, "buying all that was sold: BEL_2", "buy_shares", shares=["BEL_5"])
    act(game, "buy_shares", shares=["BEL_2"])
    assert (price(game), game.state.cash[president], game.acting.name) == (90, cash - 90, "Player 1")


def test_the_price_falls_once_the_president_declines():
    game = after_a_sale(protection)
    act(game, "pass")
    assert price(game) == 80


def test_a_president_without_the_cash_is_not_asked():
    game = second_stock_round(lakes_with(protection))
    game.state.cash[game.state.owner[bel(game)]] = 89
    act(game, "sell_shares", shares=["BEL_2"])
    act(game, "pass")
    assert price(game) == 80


def by_bel(game, kind, **fields):
    game.apply({"type": kind, "entity": "BEL", "entity_type": "corporation", **fields})


def test_a_corporation_redeems_one_share_of_the_market_in_place_of_its_presidents_turn():
    game = after_a_sale(reissuing.redeem_and_reissue)
    cash = game.state.cash[bel(game)]
    assert [each["shares"] for each in listed(game, "buy_shares", entity="BEL")] == []  # It holds four of its own.
    unsold = certificates.in_ipo(game.state, bel(game))
    certificates.hand_over(game.state, unsold, bel(game), game.players[0])
    with pytest.raises(IllegalAction, match="can redeem BEL_2"):
        by_bel(game, "buy_shares", shares=["BEL_1"])
    by_bel(game, "buy_shares", shares=["BEL_2"])
    assert (game.state.cash[bel(game)], game.acting.name) == (cash - 80, "Player 1")
    assert [cert.buyable for cert in certificates.held(game.state, bel(game), bel(game))] == [False]
    assert not certificates.held(game.state, POOL, bel(game))


@pytest.mark.parametrize(("column", "par"), [(4, 100), (8, 125)])
def test_shares_are_reissued_near_three_quarters_of_the_price_but_never_below_the_old_par(column, par):
    game = second_stock_round(lakes_with(reissuing.redeem_and_reissue))
    act(game, "pass")
    state, corporation = game.state, bel(game)
    market.put_marker(state, corporation, state.rules.market.at(0, column))
    unsold = certificates.in_ipo(state, corporation)
    certificates.reprint(state, corporation, lambda cert: cert._replace(buyable=cert not in unsold))
    by_bel(game, "sell_shares", shares=[cert.id for cert in unsold])
    assert game.state.par[corporation].price == par
    assert all(cert.buyable for cert in certificates.held(game.state, corporation, corporation))
