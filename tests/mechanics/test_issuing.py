"""Issuing and redeeming shares, added to 18Mesa."""

from functools import cache

import pytest

from convert18 import Corpus
from convert18.engine import money
from convert18.engine.entities import POOL, Player
from convert18.engine.play import opening
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.engine.stock import certificates, market, trading
from convert18.engine.stock.certificates import Bundle
from convert18.engine.stock.emergency import emergency_issuable
from convert18.engine.trains import depot
from convert18.mechanics import issuing


@cache
def rules():
    book = Rulebook(Corpus.bundled()["18Mesa"].setup(players=3))
    issuing.off_market_price(book)
    issuing.emergency_issues(book)
    return Ruleset(book)


@pytest.fixture
def game():
    """Its first corporation has no cash. A player holds 40% of it, and the market 10%."""
    game = opening.new_game(rules(), [Player(name) for name in "ABC"], 1)
    corporation = game.corporations[0]
    certs = certificates.held(game, corporation, corporation)
    market.set_par(game, corporation, game.rules.market.par_cells[0])
    trading.buy(game, game.players[0], Bundle.of(corporation, *certs[:3]), 0)
    certificates.hand_over(game, certs[3:4], corporation, POOL)
    return game


def price_after(game, direction, steps=1):
    return market.cell_after(game, game.corporations[0], direction, steps).price


def terms(bundles):
    return [(bundle.percent, bundle.share_price) for bundle in bundles]


def test_issues_stop_where_the_market_would_hold_more_than_the_players(game):
    price = price_after(game, "left")
    assert terms(trading.issuable(game, game.corporations[0])) == [(10, price), (20, price), (30, price)]


def test_a_share_is_redeemed_a_step_above_the_price_if_there_is_cash_for_it(game):
    corporation, price = game.corporations[0], price_after(game, "right")
    game.cash[corporation] = price - 1
    assert not trading.redeemable(game, corporation)
    game.cash[corporation] = price
    assert terms(trading.redeemable(game, corporation)) == [(10, price)]


def test_an_issue_counts_as_buying_power_until_it_is_too_late(game):
    corporation = game.corporations[0]
    assert money.buying_power(game, corporation) == 3 * price_after(game, "left")
    issuing.WINDOW_SHUT[game] = True
    assert money.buying_power(game, corporation) == 0


def test_an_emergency_issue_raises_just_enough_and_comes_once(game):
    corporation, dropped = game.corporations[0], price_after(game, "left")
    game.cash[corporation] = depot.max_price(game) - 1
    (bundle,) = emergency_issuable(game, corporation)
    assert terms([bundle]) == [(10, price_after(game, "left", 2))]
    issuing.issue_in_emergency(game, bundle)
    assert game.price[corporation].price == dropped
    game.cash[corporation] = 0
    assert not emergency_issuable(game, corporation)
