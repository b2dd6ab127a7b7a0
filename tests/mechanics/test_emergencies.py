"""Issues of shares in the operating round of 18Lakes, for a train or at will, and bankruptcy after a last one.

BEL stands at its par price of 100, and holds 40% of itself.
"""

import pytest
from ruled import lakes_with
from tables import act, first_operating_round, listed, refused

from convert18.kit import (
    POOL,
    BankruptStep,
    BuyTrainStep,
    IssueStep,
    SellShares,
    TrackStep,
    bankruptcy,
    buying,
    certificates,
    emergency,
    trading,
    turns,
)
from convert18.mechanics import issuing, sliding_prices, treasury_shares


def in_need(rules):
    """BEL has spent its last on track, and fallen to 90. It must buy a train, and the cheapest costs 80."""

    def with_duty(book):
        book.set(must_buy_train="always")
        rules(book)

    game = first_operating_round(lakes_with(with_duty))
    game.state.cash[game.acting] = 40
    act(game, "lay_tile", hex="C9", tile="9-0", rotation=0)
    return game, game.acting


def sliding(book):
    book.round("operating").replace(BuyTrainStep, sliding_prices.IssuingBuyTrainStep)
    book.replace(emergency.emergency_issuable, treasury_shares.fitting_in_market)


def test_an_issue_for_a_train_pays_the_treasury_and_lowers_the_price():
    game, bel = in_need(sliding)
    assert [each["percent"] for each in listed(game, "sell_shares", entity="BEL")] == [10, 20, 30, 40]
    refused(game, "cannot change hands now", "sell_shares", shares=["BEL_1"])
    act(game, "sell_shares", shares=["BEL_5"])
    assert (game.state.cash[bel], game.state.price[bel].price, buying.HAS_ISSUED[game.state]) == (100, 80, True)


@pytest.mark.parametrize(("lacking", "most"), [(0, 0), (1, 1), (100, 1), (101, 2), (999, 4)])
def test_no_more_is_issued_than_is_needed(lacking, most):
    game = first_operating_round()
    blocks = treasury_shares.fitting_in_market(game.state, game.acting)
    assert treasury_shares.no_more_than_needed(game.state, blocks, lacking) == blocks[:most]


def test_a_corporation_issues_all_that_it_may_before_its_president_goes_bankrupt():
    def one_cheap_share(game, corporation):
        blocks = [] if buying.HAS_ISSUED[game] else treasury_shares.fitting_in_market(game, corporation)
        return [block._replace(share_price=10) for block in blocks[:2]]

    def rules(book):
        book.round("operating").replace(BankruptStep, issuing.LastIssueBankruptStep)
        book.replace(emergency.emergency_issuable, one_cheap_share)
        book.replace(bankruptcy.largest_sale, lambda game, seller, corporation: None)

    game, bel = in_need(rules)
    president = game.state.owner[bel]
    game.state.cash[president] = 60
    refused(game, "80 can be raised", "bankrupt")
    game.state.cash[president] = 59
    act(game, "bankrupt")
    state = game.state
    assert (state.cash[bel], state.price[bel].price, state.percent[bel][POOL]) == (20, 72, 20)
    assert state.bankrupt == {president}


def test_a_bankrupt_sells_the_largest_block_that_the_waiting_step_allows():
    game, bel = in_need(lambda book: book.set(sell_after="any_time", ebuy_sell_more_than_needed=True))
    state, holder = game.state, game.players[0]
    cash = state.cash[holder]
    bankruptcy.sell_largest_blocks(state, holder, [bel])
    assert (state.cash[holder], state.price[bel].price, certificates.held(state, holder, bel)) == (cash + 180, 72, ())


class OnlyIssues(IssueStep):
    kinds = (SellShares,)


@pytest.mark.parametrize(("step", "redeems"), [(IssueStep, True), (OnlyIssues, False)])
def test_a_step_offers_only_its_own_kinds_of_dealing(step, redeems):
    def rules(book):
        book.round("operating").insert_before(TrackStep, step())
        book.replace(trading.issuable, treasury_shares.fitting_in_market)
        book.replace(trading.redeemable, treasury_shares.affordable_in_market)
        treasury_shares.issues_lower_the_price(book)

    game = first_operating_round(lakes_with(rules))
    state, bel = game.state, game.acting
    certificates.hand_over(state, certificates.in_ipo(state, bel)[-1:], bel, POOL)
    turns.reconsider(state)
    assert bool(listed(game, "buy_shares", entity="BEL")) == redeems
    act(game, "sell_shares", shares=["BEL_5", "BEL_6"])
    assert (game.state.cash[bel], game.state.price[bel].price) == (1200, 80)
