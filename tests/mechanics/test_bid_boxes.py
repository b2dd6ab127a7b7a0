"""Bidding in the stock round and repaying debts there, added to 18Lakes."""

import pytest

from convert18 import Corpus, IllegalAction
from convert18.engine import money, turns
from convert18.engine.actions import Bid, Par, Pass
from convert18.engine.entities import Player
from convert18.engine.play import flow, opening, schedule
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.engine.stock.stock_turn import StockTurnStep
from convert18.mechanics import bid_boxes, player_debts
from convert18.mechanics.moves.debts import PayoffPlayerDebt, PayoffPlayerDebtPartial


@pytest.fixture(scope="module")
def rules():
    book = Rulebook(Corpus.bundled()["18Lakes"].setup(players=3))
    book.round("stock").replace(StockTurnStep, bid_boxes.BidBoxStep)
    book.replace(bid_boxes.lots, lambda game: game.companies[:3])
    book.replace(schedule.first_round, lambda game: schedule.begin_round(game, "stock", 1))
    bid_boxes.bid_with_cubes(book, cubes=2, bids_a_turn=2)
    player_debts.repaid_in_stock_turns(book)
    return Ruleset(book)


@pytest.fixture
def game(rules):
    return opening.new_game(rules, [Player(name) for name in "ABC"], 1)


def bid(game, place, over=0):
    lot = game.companies[place]
    flow.perform(game, Bid(turns.acting(game), game.terms[lot].min_bid + over, lot))


def kinds(game):
    return {type(action) for action in game.round.moves(game)}


def test_a_turn_is_for_bids_or_for_shares_and_ends_with_its_last_bid(game):
    assert kinds(game) == {Bid, Par, Pass}
    bid(game, 0)
    assert kinds(game) == {Bid, Pass}
    bid(game, 1)
    assert turns.acting(game) is game.players[1]


def test_only_a_leading_bid_ties_up_cash_but_a_beaten_one_keeps_its_cube(game):
    first, second, third = game.players
    bid(game, 0)
    bid(game, 1)
    bid(game, 0, over=5)
    for player in (second, third):
        flow.perform(game, Pass(player))
    assert money.funds(game, first, "shares") == game.cash[first] - game.terms[game.companies[1]].min_bid
    assert [each.lot for each in game.round.moves(game) if isinstance(each, Bid)] == [game.companies[0]]
    with pytest.raises(IllegalAction, match="no bidding cube left"):
        bid(game, 2)


@pytest.mark.parametrize(("place", "over", "cause"), [(0, 3, "steps of 5"), (0, 9000, "has only"), (3, 0, "bid box")])
def test_a_bad_bid_is_refused(game, place, over, cause):
    with pytest.raises(IllegalAction, match=cause):
        bid(game, place, over)


def test_a_debt_grows_and_bars_buying_until_it_is_repaid(game):
    debtor = game.players[0]
    money.lend_to_player(game, debtor, 50)
    player_debts.add_interest(game)
    turns.reconsider(game)
    assert (money.DEBT[game, debtor], kinds(game)) == (113, {PayoffPlayerDebt, PayoffPlayerDebtPartial, Pass})
    cash = game.cash[debtor]
    flow.perform(game, PayoffPlayerDebtPartial(debtor, 13))
    assert Bid not in kinds(game)
    flow.perform(game, PayoffPlayerDebt(debtor))
    assert (game.cash[debtor], kinds(game)) == (cash - 113, {Bid, Par, Pass})
