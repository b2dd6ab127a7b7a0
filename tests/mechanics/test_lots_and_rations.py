"""The auction of all companies at once, the order that follows it, and rationed trains, each added to 18Lakes."""

from functools import cache

import pytest

from convert18 import Corpus, IllegalAction
from convert18.engine import turns
from convert18.engine.actions import Bid, BuyTrain, Pass
from convert18.engine.entities import Player
from convert18.engine.play import flow, opening, schedule
from convert18.engine.play.auction import LOTS
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.engine.trains import buying
from convert18.mechanics import priority
from convert18.mechanics.rationed_trains import one_of_each_kind
from convert18.mechanics.simultaneous_auction import SimultaneousAuctionStep


class SellOrMarkDown(SimultaneousAuctionStep):
    def all_passed(self, game):
        self.sell_to_highest_bidders(game)
        for lot in LOTS[game]:
            self.mark_down(game, lot)


@cache
def rules(unrationed=()):
    book = Rulebook(Corpus.bundled()["18Lakes"].setup(players=3))
    book.use_steps(WaterfallAuction=SellOrMarkDown)
    priority.order_after_auction(book, "most_cash")
    one_of_each_kind(book, but_for=lambda game, train: train.symbol in unrationed)
    return Ruleset(book)


@pytest.fixture
def game():
    return opening.new_game(rules(), [Player(name) for name in "ABC"], 1)


def bid(game, symbol, price):
    flow.perform(game, Bid(turns.acting(game), price, game.rules.companies[symbol]))


def decline(game, times):
    for _ in range(times):
        flow.perform(game, Pass(turns.acting(game)))


def test_nothing_is_sold_until_everyone_has_passed(game):
    bid(game, "PT", 20)
    with pytest.raises(IllegalAction, match="least bid"):
        bid(game.copy(), "PT", 20)
    bid(game, "PT", 25)
    decline(game, 2)
    assert not any(game.owner[company] for company in game.companies)
    decline(game, 1)
    assert game.privates[game.players[1]] == (game.rules.companies["PT"],)
    assert [game.terms[lot].min_bid for lot in LOTS[game]] == [30, 60, 80, 110, 170]


def test_only_the_bids_that_lead_tie_up_cash(game):
    bid(game, "PT", 500)
    bid(game, "PT", 505)
    decline(game, 1)
    step, (first, second, _) = turns.waiting_step(game), game.players
    assert {each.max_price for each in step.list_bid(game, first)} == {620}
    most = {each.company.id: each.max_price for each in step.list_bid(game, second)}
    assert most == {"PT": 620, "MD": 115, "EF": 115, "FC": 115}


def test_cash_decides_the_order_after_the_auction_and_not_later(game):
    first, second, third = game.players
    game.cash[third] += 1
    schedule.next_round(game)
    assert game.players == (third, first, second)
    game.cash[second] += 100
    schedule.reorder_players(game)
    assert game.players[0] is third


@pytest.mark.parametrize(("treasury", "president", "most"), [(30, 500, 30), (0, 500, 80), (0, 50, 50)])
def test_a_used_train_is_paid_for_by_the_treasury_or_the_president_but_not_both(game, treasury, president, most):
    buyer, player = game.corporations[0], game.players[0]
    game.owner[buyer], game.cash[buyer], game.cash[player] = player, treasury, president
    assert buying.spend_range(game, buyer, game.upcoming[0], treasury) == (1, most)


@pytest.mark.parametrize(("unrationed", "on_offer"), [((), []), (("2",), ["2"])])
def test_the_depot_sells_a_second_train_of_a_kind_only_if_it_is_unrationed(unrationed, on_offer):
    game = opening.new_game(rules(unrationed), [Player(name) for name in "ABC"], 1)
    buyer, step = game.corporations[0], buying.BuyTrainStep()
    game.cash[buyer] = 500
    step.buy(game, buyer, BuyTrain(buyer, 80, game.upcoming[0]))
    assert [train.symbol for train in step.depot_trains(game, buyer)] == on_offer
