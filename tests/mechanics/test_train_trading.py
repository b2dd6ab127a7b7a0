"""Limits on the trade in trains, put on 18Lakes."""

import pytest

from convert18 import Corpus
from convert18.engine import turns
from convert18.engine.actions import BuyTrain
from convert18.engine.entities import Player
from convert18.engine.play import opening
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.engine.trains import buying, depot, phases
from convert18.mechanics import train_trading


@pytest.fixture
def game():
    """The second corporation has a train."""
    book = Rulebook(Corpus.bundled()["18Lakes"].setup(players=3))
    train_trading.one_trade_in_a_turn(book, even_on_trust=True)
    train_trading.second_hand_from(book, "3")
    train_trading.face_value_between_players(book)
    game = opening.new_game(Ruleset(book), [Player(name) for name in "ABC"], 1)
    depot.give(game, game.upcoming[0], game.corporations[1])
    return game


def test_no_train_is_sold_second_hand_before_the_phase(game):
    buyer, seller, *_ = game.corporations
    assert depot.held_by_others(game, buyer) == []
    phases.begin(game, game.rules.phases[1])
    assert depot.held_by_others(game, buyer) == list(game.trains[seller])


@pytest.mark.parametrize("seat", [0, 1])
def test_only_a_rivals_train_has_a_fixed_price(game, seat):
    buyer, seller, *_ = game.corporations
    game.owner |= {buyer: game.players[0], seller: game.players[seat]}
    (train,) = game.trains[seller]
    assert buying.spend_range(game, buyer, train, 500) == ((train.front.price,) * 2 if seat else (1, 500))


def test_a_trade_in_is_the_last_of_its_turn(game):
    owner = game.corporations[1]
    newest = next(train for train in game.upcoming if train.front.trade_ins)
    for old in [train for train in game.upcoming if train.symbol in newest.front.trade_ins][:2]:
        depot.give(game, old, owner)
    depot.discard(game, newest)
    first, *_ = buying.trade_ins(game, owner)
    for listener in game.rules.action_listeners[BuyTrain]:
        listener(game, first)
    assert buying.trade_ins(game, owner) == []
    (objection,) = game.rules.objections[BuyTrain]
    assert "already traded" in objection(game, first)
    turns.begin_turn(game)
    assert first in buying.trade_ins(game, owner)
