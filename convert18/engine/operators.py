"""The life of a corporation or minor: starting, floating, its place in the order, and closing."""

from __future__ import annotations

from typing import Any

from convert18.engine import abilities, certificates, companies, depot, market, money, stations, turns
from convert18.engine.entities import BANK, POOL, Corporation, Entity, Operator, Player
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.variables import GameVar

UNSTARTABLE_TYPES = GameVar[frozenset[str]](frozenset())
_CLOSING = GameVar(False)


def amend(game: State, operator: Operator, **changes: Any) -> None:
    """Change figures on a charter."""
    game.charter[operator] = game.charter[operator]._replace(**changes)
    game.over_train_limit = None
    if isinstance(operator, Corporation) and operator in game.started:
        check_float(game, operator)


def player_behind(game: State, entity: Entity | None) -> Player | None:
    """The player at the top of a chain of owners."""
    for _ in game.owner:  # Corporations can own each other in a ring.
        if entity is None or isinstance(entity, Player):
            return entity
        entity = game.owner.get(entity)
    return None


def corporation_behind(game: State, entity: Entity | None) -> Corporation | None:
    """The entity if it is a corporation, or the corporation that owns it."""
    if entity is not None and not isinstance(entity, Corporation):
        entity = game.owner.get(entity)
    return entity if isinstance(entity, Corporation) else None


def in_receivership(game: State, entity: Entity) -> bool:
    return game.owner.get(entity) is POOL


@rule
def can_start(game: State, corporation: Corporation, founder: Entity) -> bool:
    if corporation in game.started or corporation not in game.corporations:
        return False
    charter = game.charter[corporation]
    if charter.type in UNSTARTABLE_TYPES[game] or (charter.needs_token_to_par and not game.tokens[corporation]):
        return False
    return not any(ability.kind == "unparrable" for ability in game.abilities[corporation])


@rule
def par_cells(game: State, corporation: Corporation) -> list[market.Cell]:
    """The prices at which a corporation may start."""
    return list(game.rules.market.par_cells)


@rule
def after_par(game: State, corporation: Corporation) -> None:
    if game.charter[corporation].capitalization == "incremental":
        companies.pay_for_gift_shares(game, corporation)
    companies.close_on(game, corporation, "par")
    if game.settings.home_token_timing == "par":
        stations.place_home_token(game, corporation)


def check_float(game: State, corporation: Corporation) -> None:
    """Mark a corporation as floated once enough of it is sold. It then stays so."""
    if corporation not in game.floated and has_sold_enough(game, corporation):
        game.floated |= {corporation}


@rule
def has_sold_enough(game: State, corporation: Corporation) -> bool:
    charter = game.charter[corporation]
    sold = 100 - certificates.percent_held(game, corporation, corporation)
    if charter.float_excludes_market:
        sold -= certificates.percent_held(game, POOL, corporation)
    if charter.float_includes_reserved:
        sold += sum(cert.percent for cert in certificates.held(game, corporation, corporation) if not cert.buyable)
    return charter.floatable and sold >= charter.float_percent


@rule
def float_corporation(game: State, corporation: Corporation) -> None:
    game.note("{} floats", corporation)
    charter, par = game.charter[corporation], market.par_cell(game, corporation)
    if par and charter.capitalization not in ("incremental", "none"):
        money.pay(game, BANK, par.price * charter.total_shares, corporation)
        game.note("{} receives {:$}", corporation, par.price * charter.total_shares)


@rule
def operating_order(game: State) -> list[Operator]:
    minors = [minor for minor in game.minors if minor in game.floated]
    return [*minors, *market.by_share_price(game, filter(game.floated.__contains__, game.corporations))]


@rule
def close(game: State, operator: Operator) -> None:
    """Take an operator out of the game with all that it has. Its shareholders get nothing."""
    game.note("{} closes", operator)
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
    printed, in_play = game.rules.printed, game.corporations
    for company in game.privates[corporation]:
        companies.close(game, company)
    withdraw(game, corporation)
    game.corporations = in_play
    game.charter[corporation] = printed.charter[corporation]
    game.certs[corporation] = printed.certs[corporation]
    game.percent[corporation] = printed.percent[corporation]
    game.abilities[corporation] = printed.abilities[corporation]
    game.tokens[corporation] = tuple(stations.Token(corporation, token.price) for token in printed.tokens[corporation])
    game.trains[corporation] = ()
    game.last_run.pop(corporation, None)
    game.markers.pop(corporation, None)


def close_worthless(game: State) -> bool:
    """Close each corporation whose price has reached a closing cell, and say whether there was one."""
    if not game.rules.market.has_close_cell or _CLOSING[game]:
        return False
    open_before = game.corporations
    while doomed := [each for each in game.corporations if (cell := game.price.get(each)) and cell.type == "close"]:
        _CLOSING[game] = True
        close(game, doomed[0])
        _CLOSING[game] = False
    return game.corporations is not open_before


def remove_abilities_on(game: State, occasion: str) -> None:
    for holder in (*game.companies, *game.corporations):
        abilities.remove_on(game, holder, occasion)
