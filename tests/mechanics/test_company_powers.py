"""The conditions on using a company, each added to 18Lakes."""

from functools import partial

import pytest
from boards import Board

from convert18 import Corpus
from convert18.engine.actions import BuyShares, PlaceToken
from convert18.engine.entities import Player
from convert18.engine.play import flow, opening, schedule
from convert18.engine.privates import abilities, companies
from convert18.engine.rulebook import Rulebook
from convert18.engine.ruleset import Ruleset
from convert18.engine.stock import exchanges, stock_turn
from convert18.engine.track import tokens
from convert18.mechanics import company_powers

TWO_JOINED_AND_ONE_APART = {
    "D2": "city=revenue:20;path=a:4,b:_0",
    "D4": "city=revenue:20;path=a:1,b:_0",
    "D8": "city=revenue:20",
}


def game_with(mechanic, **steps):
    book = Rulebook(Corpus.bundled()["18Lakes"].setup(players=3))
    for round, step in steps.items():
        book.round(round).prepend(step)
    if mechanic:
        mechanic(book)
    return opening.new_game(Ruleset(book), [Player(name) for name in "ABC"], 1)


@pytest.mark.parametrize(("mechanic", "trades"), [(None, 0), (company_powers.exchange_is_a_purchase, 1)])
def test_an_exchange_may_count_as_the_turns_purchase(mechanic, trades):
    def rules(book):
        if mechanic:
            mechanic(book)
        book.after_taking(BuyShares, lambda game, action: counted.append(len(stock_turn.TRADES[game])))

    counted, game = [], game_with(rules, stock=exchanges.ExchangeStep())
    company = game.companies[0]
    companies.give(game, company, game.players[0])
    abilities.grant(game, abilities.new(company, "exchange", corporations="any", sources=("ipo",)))
    schedule.begin_round(game, "stock", 1)
    flow.perform(game, BuyShares(company, next(iter(exchanges.exchangeable(game, company)))))
    assert counted == [trades]


@pytest.mark.parametrize(
    ("mechanic", "hexes"), [(None, {"D2", "D4", "D8"}), (company_powers.stations_need_a_route, {"D2", "D4"})]
)
def test_a_companys_station_may_need_a_route(mechanic, hexes):
    made = Board(TWO_JOINED_AND_ONE_APART, mechanic).station("D2")
    ability = abilities.new(made.game.companies[0], "token", hexes=())
    assert {city.hex.id for city in tokens.ability_cities(made.game, made.operator, ability)} == hexes


def test_an_ordinary_placement_may_leave_the_ability_alone():
    made = Board(TWO_JOINED_AND_ONE_APART, company_powers.stations_only_through_the_company)
    ability = abilities.new(made.operator, "token", hexes=())
    abilities.grant(made.game, ability)
    covering = partial(tokens.covering_ability, made.game, made.operator, made.laid("D4").cities[0])
    assert (covering(None), covering(ability)) == (None, ability)


def test_a_company_may_close_once_it_has_acted():
    game = game_with(lambda book: company_powers.closed_by(book, PlaceToken), operating=tokens.CompanyTokenStep())
    owner, company = game.corporations[0], game.companies[0]
    game.owner[owner], game.floated = game.players[0], frozenset({owner})
    companies.give(game, company, owner)
    abilities.grant(game, abilities.new(company, "token", hexes=(), price=0, special_only=True))
    schedule.begin_round(game, "operating", 1)
    flow.perform(game, next(move for move in game.round.moves(game) if move.entity is company))
    assert company in game.closed
