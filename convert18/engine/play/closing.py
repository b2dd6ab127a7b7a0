"""Operators that leave the game, or go back into the box."""

from __future__ import annotations

from operator import attrgetter
from typing import NamedTuple

from convert18.engine import events, money, turns
from convert18.engine.board import stations
from convert18.engine.entities import Charter, Corporation, Operator
from convert18.engine.hooks import rule
from convert18.engine.privates import companies
from convert18.engine.privates.ability import Ability
from convert18.engine.state import State
from convert18.engine.stock import certificates
from convert18.engine.stock.certificates import Certificate
from convert18.engine.trains import depot, fleet
from convert18.engine.variables import GameTable, GameVar
from convert18.title.entities import Corporation as CorporationCard

__all__ = ["announce_merger", "close", "close_worthless", "is_held_up", "reset", "withdraw"]


class Origin(NamedTuple):
    """What a corporation has before it starts."""

    charter: Charter
    certs: tuple[Certificate, ...]
    abilities: tuple[Ability, ...]
    token_prices: tuple[int, ...]
    card: CorporationCard | None = None

    @classmethod
    def of(cls, game: State, corporation: Corporation, card: CorporationCard | None = None) -> Origin:
        certs = certificates.held(game, corporation, corporation)
        prices = tuple(token.price for token in game.tokens[corporation])
        return cls(game.charter[corporation], certs, game.abilities[corporation], prices, card)


MADE_IN_PLAY = GameTable[Operator, Origin | None](None)
_CLOSING = GameVar(False)
_cell_type = attrgetter("type")


@rule
def close(game: State, operator: Operator) -> None:
    """Take an operator out of the game with all that it has. Its shareholders get nothing."""
    game.tell(events.OperatorClosed(operator, max(game.cash[operator], 0)))
    if game.settings.closed_corp_tokens_removed:
        for token in [token for token in game.placed if token.owner is operator]:
            stations.lift(game, token)
    if game.settings.closed_corp_reservations_removed:
        stations.delete_reservations(game, operator)
    money.surrender_cash(game, operator)
    if game.settings.closed_corp_trains_removed:
        game.unbuyable |= set(game.trains[operator])
    else:
        for train in game.trains[operator]:
            depot.discard(game, train)
    for company in game.privates[operator]:
        companies.close(game, company)
    if turns.acting(game) is operator:  # As it stood before the closure, if that is known.
        game.round.abandon_turn(game)

    withdraw(game, operator)
    game.closed |= {operator}
    game.waiting = None
    certificates.update_certificate_limit(game)
    close_worthless(game)


def announce_merger(game: State, survivor: Operator, absorbed: Operator) -> None:
    """Tell of a merger, with all that the absorbed operator has. Call it before anything is handed over."""
    trains = tuple(fleet.model(game, train).name for train in game.trains[absorbed])
    hexes = tuple(city.hex.id for token, city in game.placed.items() if token.owner is absorbed)
    game.tell(events.Merged(survivor, absorbed, trains, hexes, game.privates[absorbed], game.cash[absorbed]))


def withdraw(game: State, operator: Operator) -> None:
    """Strike an operator from the lists and the market, and void its certificates."""
    game.corporations = tuple(other for other in game.corporations if other is not operator)
    game.minors = tuple(other for other in game.minors if other is not operator)
    game.started -= {operator}
    game.floated -= {operator}
    game.owner[operator] = None
    game.price.pop(operator, None)
    game.par.pop(operator, None)
    game.over_train_limit = None
    if isinstance(operator, Corporation):
        game.certs[operator] = {}
        game.percent[operator] = {}


@rule
def reset(game: State, corporation: Corporation) -> None:
    """Return a corporation to its printed state, so that it can start again. Its cash and trains must have gone."""
    origin = MADE_IN_PLAY[game, corporation] or Origin.of(game.rules.printed, corporation)
    in_play = game.corporations
    for company in game.privates[corporation]:
        companies.close(game, company)
    withdraw(game, corporation)
    game.corporations = in_play
    game.charter[corporation], game.abilities[corporation] = origin.charter, origin.abilities
    certificates.set_held(game, corporation, corporation, origin.certs)
    game.tokens[corporation] = tuple(stations.Token(corporation, price) for price in origin.token_prices)
    game.trains[corporation] = ()
    game.last_run.pop(corporation, None)
    game.markers.pop(corporation, None)


@rule
def is_held_up(game: State) -> bool:
    """Whether a closure that has begun waits for a decision. `close` is called again once it does not."""
    return False


@rule
def close_worthless(game: State) -> bool:
    """Close each corporation whose price has reached a closing cell, and say whether there was one."""
    if "close" not in map(_cell_type, game.price.values()) or _CLOSING[game]:
        return False
    open_before = game.corporations
    while doomed := [each for each in game.corporations if (cell := game.price.get(each)) and cell.type == "close"]:
        if is_held_up(game):
            break
        _CLOSING[game] = True
        close(game, doomed[0])
        _CLOSING[game] = False
    return game.corporations is not open_before
