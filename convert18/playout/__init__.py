"""Quick random moves: a kind of action is drawn first, and only that kind is listed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from random import Random
from typing import TypeVar

from convert18.engine import seats, turns
from convert18.engine.actions import (
    Action,
    Bankrupt,
    Bid,
    BuyShares,
    BuyTrain,
    LayTile,
    PlaceToken,
    RunRoutes,
    SellShares,
)
from convert18.engine.entities import Entity, Operator
from convert18.engine.rounds import allowed
from convert18.engine.state import State
from convert18.engine.step import Step, as_operator
from convert18.engine.track import construction
from convert18.engine.track.laying import TrackStep
from convert18.playout.prices import at_some_price, overreaches
from convert18.solver.greedy import good_run

Item = TypeVar("Item")

MAX_ACTIONS = 50_000  # Far beyond any real game: it stops a player who goes round in circles.

_THOROUGHNESS = 0.1  # How often all kinds and choices are drawn from, with those out of turn.
_COSTLY_TO_LIST = (BuyShares, BuyTrain, PlaceToken, SellShares)  # At other times, the first of these will do.


def random_move(game: State, random: Random) -> Action | None:
    """A legal action that needs nobody's consent, or None if there is no action. Nobody else may be reading `game`."""
    return chosen_without_trace(game, _move, random)


def chosen_without_trace(
    game: State, choose: Callable[[State, Random], Action | None], random: Random
) -> Action | None:
    """Choose a move with no copy of the state. A rule may take notes as it answers, and those are thrown away."""
    variables = game.game_vars, game.round_vars, game.turn_vars
    game.game_vars, game.round_vars, game.turn_vars = map(dict.copy, variables)
    move = choose(game, random)
    game.game_vars, game.round_vars, game.turn_vars = variables
    return move


def _move(game: State, random: Random) -> Action | None:
    return (random.random() > _THOROUGHNESS and _awaited_move(game, random)) or _any_move(game, random)


def _awaited_move(game: State, random: Random) -> Action | None:
    """One of the first kinds that the waiting step offers, which the engine has already found."""
    waiting, offered = turns.waiting_step(game), game.offered
    if offered is None or offered[0] is not waiting:
        return None
    _, actor, kinds = offered
    for kind in _drawn(list(kinds), random):
        if kind is not Bankrupt and (step := game.round.step_offering(game, actor, kind)):
            choices = _choices(game, step, actor, kind, random)
            if move := _one_of(game, kind, islice(choices, 1) if kind in _COSTLY_TO_LIST else choices, random):
                return move
    return None


def _any_move(game: State, random: Random) -> Action | None:
    for step, entity, kind in _drawn(list(game.round.openings(game)), random):
        if kind is not Bankrupt and (move := _one_of(game, kind, _choices(game, step, entity, kind, random), random)):
            return move
    forced = list(game.round.moves(game))  # Only bankruptcy, deals, and bids that could not all be paid are left.
    return next(_drawn([each for each in forced if not seats.consenter(game, each)] or forced, random), None)


def _drawn(items: list[Item], random: Random) -> Iterator[Item]:
    """Empty a list in a random order, and no further than is asked."""
    while items:
        yield items.pop(int(random.random() * len(items)))


def _one_of(game: State, kind: type[Action], choices: Iterable[Action], random: Random) -> Action | None:
    may_be_deal = seats.may_be_deal(game, kind.type)
    for action in _drawn(list(choices), random):
        if not (may_be_deal and seats.consenter(game, action)) and not (kind is Bid and overreaches(game, action)):
            return at_some_price(game, action, random)
    return None


def _choices(game: State, step: Step, entity: Entity, kind: type[Action], random: Random) -> Iterable[Action]:
    """All the choices of a kind; but of tiles, one, and of runs, a good one."""
    if kind is LayTile and isinstance(step, TrackStep) and step.lists_hex_by_hex:
        return islice(allowed(game, kind, _lays(game, step, as_operator(entity), random)), 1)
    choices = allowed(game, kind, step.choices(game, entity, kind))
    if kind is RunRoutes:
        return [good_run(game, as_operator(entity)) if type(each) is RunRoutes else each for each in choices]
    return choices


def _lays(game: State, step: TrackStep, operator: Operator, random: Random) -> Iterator[LayTile]:
    if construction.next_lay(game, operator):
        for hex, edges in _drawn(list(step.nearly_all_open_edges(game, operator).items()), random):
            laid = game.laid[hex]
            for ways in _drawn(step.placements(game, operator, laid, edges), random):
                yield from step.lays_among(game, operator, laid, [list(_drawn(ways, random))])
