"""Attached cars, destination tokens and companies that cost nothing, on small boards."""

from dataclasses import replace

import pytest
from boards import Board, plus, row

from convert18 import IllegalAction
from convert18.engine import trains
from convert18.engine.actions import Choose, HexToken, Pass, RunRoutes
from convert18.engine.entities import Player
from convert18.engine.privates import companies
from convert18.mechanics import attached_trains, destination_tokens
from convert18.mechanics.free_companies import AcquireCompanyStep
from convert18.mechanics.moves.companies import AcquireCompany

LINE = row(("city", 20), ("town", 10), ("city", 30), ("city", 40))


def with_a_pullman(book):
    car = attached_trains.Attachment("car", trains.runnable, lambda model: replace(model, distance=plus(2, 9)), "No")
    attached_trains.offer(book, car)


def operating(rules=None):
    board = Board(LINE, rules)
    board.game.order, board.game.tokens[board.operator] = (board.operator,), ()
    return board.station("D2"), board.game, board.operator


def test_a_car_lengthens_the_train_that_it_joins():
    board, game, operator = operating(with_a_pullman)
    board.train(2)
    step = attached_trains.AttachingRouteStep()
    assert [each.choice for each in step.list_choose(game, operator)] == ["0", "No"]
    with pytest.raises(IllegalAction, match="too long"):
        board.run("D2 D4, D4 D6")
    with pytest.raises(IllegalAction, match="is one of 0, No"):
        step.on_choose(game, Choose(operator, "1"))
    step.on_choose(game, Choose(operator, 0))
    assert (board.run("D2 D4, D4 D6").revenue, step.offers(game, operator)) == (60, (RunRoutes,))


def test_a_destination_token_must_be_placed_once_it_is_reached_even_in_a_full_city():
    board, game, operator = operating()
    city, step = board.station("D8", owner=board.rival).laid("D8").cities[0], destination_tokens.DestinationStep()
    destination_tokens.DESTINATION[game, operator] = city.hex
    with pytest.raises(IllegalAction, match="must place its token"):
        step.on_pass(game, Pass(operator))
    step.on_hex_token(game, *step.list_hex_token(game, operator))
    assert destination_tokens.station(game, operator) is city
    assert ([token.owner for token in game.slots[city]], step.offers(game, operator)) == ([board.rival, operator], ())


def test_a_destination_beyond_a_full_city_is_not_reached():
    board, game, operator = operating()
    hex, step = board.station("D6", owner=board.rival).laid("D8").hex, destination_tokens.DestinationStep()
    destination_tokens.DESTINATION[game, operator] = hex
    assert step.list_pass(game, operator) == [Pass(operator)]
    with pytest.raises(IllegalAction, match="no route from its home"):
        step.on_hex_token(game, HexToken(operator, hex))


def test_an_operator_acquires_only_a_players_company_and_pays_nothing():
    _, game, operator = operating()
    player, step, (owned, unsold, *_) = Player("A"), AcquireCompanyStep(), game.companies
    game.privates[player] = ()
    companies.give(game, owned, player)
    with pytest.raises(IllegalAction, match="cannot acquire"):
        step.on_acquire_company(game, AcquireCompany(operator, unsold))
    step.on_acquire_company(game, *step.list_acquire_company(game, operator))
    assert (game.privates[operator], game.cash[operator], step.offers(game, operator)) == ((owned,), 0, ())
