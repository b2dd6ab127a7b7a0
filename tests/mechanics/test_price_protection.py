"""Price protection, and redeeming and reissuing shares, added to 18Lakes."""

from dataclasses import replace

import pytest
from ruled import lakes_with
from tables import act, listed, refused, second_stock_round

from convert18 import IllegalAction
from convert18.kit import POOL, certificates, market
from convert18.mechanics import price_protection, reissuing


def rules(book):
    price_protection.protect_prices(book)
    price_protection.market_ledge(book)
    reissuing.redeem_and_reissue(book)
    book.round("stock").append(price_protection.PriceProtectionStep())


def after_a_sale(title=None):
    """Player 2 has sold their one share of BEL at 90. Its president is player 3."""
    game = second_stock_round(title or lakes_with(rules))
    game.apply(listed(game, "sell_shares")[0])
    act(game, "pass")
    return game


def price(game):
    return game.state.price[game.state.rules.corporations["BEL"]]


def test_the_president_keeps_the_price_by_buying_what_was_sold_and_loses_a_turn():
    game = after_a_sale()
    before, president = price(game), game.acting
    assert (before.price, president) == (90, game.players[2])
    refused(game, "buying all that was sold: BEL_2", "buy_shares", shares=["BEL_5"])
    act(game, "buy_shares", shares=["BEL_2"])
    assert price(game) is before
    assert game.snapshot()["players"][president.id]["shares"]["BEL"] == 40
    assert game.acting is game.players[0]


def test_the_price_falls_when_the_president_declines():
    game = after_a_sale()
    act(game, "pass")
    assert price(game).row == 1
    assert game.acting is game.players[2]


def test_a_president_who_cannot_pay_is_not_asked():
    game = second_stock_round(lakes_with(rules))
    game.state.cash[game.players[2]] = 89
    game.apply(listed(game, "sell_shares")[0])
    act(game, "pass")
    assert price(game).row == 1


def test_the_ledge_stops_the_last_share_of_a_sale_and_turns_a_rise_upwards():
    game = after_a_sale()
    state, start = game.state, price(game)
    corporation, cells = state.rules.corporations["BEL"], state.rules.market
    cells.rows[1][start.column] = replace(cells.at(1, start.column), type="ignore_one_sale")
    assert market.next_cell(state, corporation, cells.at(1, start.column - 1), "right") is cells.at(0, start.column - 1)
    act(game, "pass")
    assert price(game) is start


def test_a_corporation_redeems_a_share_and_reissues_it_once_nothing_else_is_unsold():
    game = after_a_sale()
    act(game, "pass")
    state = game.state
    corporation = state.rules.corporations["BEL"]
    assert not listed(game, "buy_shares", entity="BEL")
    certificates.hand_over(state, certificates.held(state, corporation, corporation), corporation, POOL)
    (redemption,) = listed(game, "buy_shares", entity="BEL")
    with pytest.raises(IllegalAction, match="can redeem BEL_2"):
        game.apply(redemption | {"shares": ["BEL_5"]})
    game.apply(redemption)
    assert game.state.cash[corporation] == state.cash[corporation] - price(game).price
    assert not listed(game, "buy_shares", shares=["BEL_2"])
    act(game, "pass")
    act(game, "pass")
    assert not listed(game, "buy_shares", entity="BEL")
    game.apply(listed(game, "sell_shares", entity="BEL")[0])
    cash = game.state.cash[corporation]
    act(game, "buy_shares", shares=["BEL_2"])
    assert game.state.cash[corporation] == cash + 100


@pytest.mark.parametrize(("column", "par"), [(4, 100), (8, 125)])
def test_shares_are_reissued_near_three_quarters_of_the_price_but_never_below_the_old_par(column, par):
    game = second_stock_round(lakes_with(reissuing.redeem_and_reissue))
    act(game, "pass")
    state, corporation = game.state, game.state.rules.corporations["BEL"]
    market.put_marker(state, corporation, state.rules.market.at(0, column))
    unsold = certificates.in_ipo(state, corporation)
    certificates.reprint(state, corporation, lambda cert: cert._replace(buyable=cert not in unsold))
    act(game, "sell_shares", entity="BEL", entity_type="corporation", shares=[cert.id for cert in unsold])
    assert game.state.par[corporation].price == par
    assert all(cert.buyable for cert in certificates.held(game.state, corporation, corporation))
