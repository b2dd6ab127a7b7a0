"""Forming one corporation of 18Lakes from another."""

import pytest

from convert18 import Corpus
from convert18.engine.entities import BANK
from convert18.engine.stock import certificates
from convert18.engine.trains import depot
from convert18.mechanics import nationals, reserved_shares


@pytest.fixture
def game():
    return Corpus.bundled()["18Lakes"].new_game(players=3).state.copy()


def award(game, national, holder, numbers):
    certs = [cert for cert in certificates.in_ipo(game, national) if cert.number in numbers]
    return reserved_shares.award(game, certs, holder, game.corporations[1])


def test_reserved_certificates_are_not_for_sale_until_they_are_released(game):
    national = game.corporations[0]
    reserved_shares.reserve(game, national, (0, 1))
    assert reserved_shares.percent_for_sale(game, national) == 70
    reserved_shares.release(game, reserved_shares.reserved(game, national)[1])
    assert [cert.number for cert in reserved_shares.reserved(game, national)] == [0]


def test_an_award_brings_an_ordinary_certificate_and_no_presidency(game):
    national, player = game.corporations[0], game.players[0]
    reserved_shares.reserve(game, national, (0,))
    assert award(game, national, player, (0,)).percent == 20
    assert [cert.buyable for cert in certificates.held(game, player, national)] == [True]
    assert game.owner[national] is None


def test_a_national_floats_unsold_and_takes_over_cash_and_trains(game):
    national, minor, *_ = game.corporations
    bank, train, cell = game.cash[BANK], game.upcoming[0], game.rules.market.par_cells[0]
    nationals.float_with(game, minor, 90)
    depot.give(game, train, minor)
    nationals.open_at(game, national, cell)
    assert (national in game.started, national in game.floated, game.price[national]) == (True, False, cell)
    nationals.float_with(game, national, 400)
    nationals.take_over(game, national, minor)
    assert national in game.floated
    assert (game.cash[national], game.cash[minor], game.cash[BANK]) == (490, 0, bank - 490)
    assert (game.trains[national], game.trains[minor]) == ((train,), ())


@pytest.mark.parametrize(("precedence", "winner"), [((), 0), ((2, 1), 1)])
def test_a_tie_for_the_presidency_goes_by_precedence(game, precedence, winner):
    national, players = game.corporations[0], game.players
    for player, numbers in zip(players, ((0,), (1, 2), (3,)), strict=True):
        award(game, national, player, numbers)
    assert nationals.elect_president(game, national, [players[seat] for seat in precedence]) is players[winner]
    assert game.owner[national] is certificates.locate(game, national, 0)[0] is players[winner]
    assert [certificates.percent_held(game, player, national) for player in players] == [20, 20, 10]


def test_nobody_presides_with_less_than_the_presidents_certificate(game):
    national = game.corporations[0]
    award(game, national, game.players[0], (1,))
    assert nationals.elect_president(game, national, ()) is game.owner[national] is None
