"""Dividends, share prices, the prices of companies and a title's own figures, in 18Lakes."""

from functools import partial

import pytest
from ruled import lakes_with
from tables import first_operating_round

from convert18.kit import BANK, POOL, market, operators, payouts, presidency, snapshot
from convert18.mechanics import company_prices, dividends, receivership, top_row
from convert18.mechanics.figures import show_figures


def operating(rules):
    """BEL stands at 100, in the top row."""
    game = first_operating_round(lakes_with(rules))
    return game.state, game.acting


def test_half_pay_keeps_a_whole_amount_for_each_share():
    game, bel = operating(dividends.half_pay)
    assert payouts.dividend_kinds(game, bel) == ("payout", "half", "withhold")
    assert [payouts.withheld(game, bel, "half", revenue) for revenue in (100, 110, 120)] == [50, 50, 60]


def test_a_minor_splits_its_revenue_with_its_owner():
    game, bel = operating(dividends.minors_split_revenue)
    operators.amend(game, bel, type="minor")
    cash = game.cash[game.owner[bel]]
    assert (payouts.dividend_kinds(game, bel), payouts.withheld(game, bel, "payout", 70)) == (("payout",), 35)
    payouts.pay_shareholders(game, bel, 35)
    assert game.cash[game.owner[bel]] == cash + 35


@pytest.mark.parametrize(("paid", "price"), [(0, 90), (99, 100), (100, 112), (200, 125), (300, 125)])
def test_the_price_moves_a_step_for_each_multiple_that_is_paid_up_to_a_limit(paid, price):
    game, bel = operating(partial(dividends.price_follows_dividend, steps=dividends.multiples_of_price(2)))
    for move in payouts.price_moves(game, bel, paid):
        market.move(game, bel, *move)
    assert game.price[bel].price == price


def test_a_receiver_withholds():
    game, bel = operating(receivership.receivers_withhold)
    assert "payout" in payouts.dividend_kinds(game, bel)
    presidency.appoint(game, bel, POOL)
    assert payouts.dividend_kinds(game, bel) == ("withhold",)


@pytest.mark.parametrize(("and_down", "row"), [(False, 0), (True, 1)])
def test_a_rise_in_the_top_row_goes_right(and_down, row):
    game, bel = operating(partial(top_row.top_row_moves_right, and_down=and_down))
    market.move(game, bel, "up")
    assert (game.price[bel].row, game.price[bel].column) == (row, 5)


@pytest.mark.parametrize(
    ("rules", "limits"),
    [(company_prices.up_to_face_value, (1, 70)), (company_prices.within_half_of_face_value, (35, 105))],
)
def test_a_title_sets_the_range_of_a_companys_price(rules, limits):
    game, _ = operating(rules)
    terms = game.terms[game.rules.companies["EF"]]
    assert (terms.min_price, terms.max_price) == limits


def test_figures_of_several_rules_stand_together():
    def rules(book):
        show_figures(book, lambda game: iter([(BANK, "Loans left", "3"), (game.operator, "Loans", "1")]))
        show_figures(book, lambda game: iter([(BANK, "Interest", "5")]))

    game, bel = operating(rules)
    assert snapshot.figures(game) == {BANK: {"Loans left": "3", "Interest": "5"}, bel: {"Loans": "1"}}
