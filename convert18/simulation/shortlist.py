"""Some of the legal moves, for a player that would seldom take the others. Listing them all is most of a decision.

The main moves are those of the step that waits, with the tile lays of a few hexes to stand for all. The rest are
sidelines: what other steps offer meanwhile, players' sales, and other operators' trains.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from random import Random

from convert18.engine import turns
from convert18.engine.actions import Action, BuyTrain, LayTile, SellShares, Short
from convert18.engine.entities import DEPOT, Entity, Operator, Player
from convert18.engine.rounds import allowed
from convert18.engine.state import State
from convert18.engine.step import Step, as_operator
from convert18.engine.track import construction
from convert18.engine.track.laying import TrackStep
from convert18.engine.trains.buying import BuyTrainStep

_HEXES = 2  # On how many it weighs the tiles.
_PULL_OF_A_CITY = 4


def main_moves(game: State, random: Random) -> Iterator[Action]:
    for step, entity, kind in game.round.awaited_openings(game):
        if kind is BuyTrain and isinstance(step, BuyTrainStep) and isinstance(entity, Operator):
            yield from allowed(game, kind, step.list_from_depot(game, entity))
        elif not _is_sale(entity, kind):
            yield from _choices(game, step, entity, kind, random)


def moves_and_sidelines(game: State, random: Random) -> tuple[list[Action], list[Action]]:
    waiting, main, sidelines = turns.waiting_step(game), list[Action](), list[Action]()
    for step, entity, kind in game.round.openings(game):
        is_aside = step is not waiting or _is_sale(entity, kind)
        for move in _choices(game, step, entity, kind, random):
            is_deal = isinstance(move, BuyTrain) and isinstance(step, BuyTrainStep) and _is_used(game, move)
            (sidelines if is_aside or is_deal else main).append(move)
    return main, sidelines


def _is_sale(entity: Entity, kind: type[Action]) -> bool:
    return kind in (SellShares, Short) and isinstance(entity, Player)


def _is_used(game: State, purchase: BuyTrain) -> bool:
    return game.train_owner.get(purchase.train) is not DEPOT


def _choices(game: State, step: Step, entity: Entity, kind: type[Action], random: Random) -> Iterable[Action]:
    if kind is LayTile and isinstance(step, TrackStep) and step.lists_hex_by_hex:
        return chain.from_iterable(islice(_lays_by_hex(game, step, as_operator(entity), random), _HEXES))
    return allowed(game, kind, step.choices(game, entity, kind))


def _lays_by_hex(game: State, step: TrackStep, operator: Operator, random: Random) -> Iterator[list[Action]]:
    """The lays on each hex that has any, in a random order that favours cities."""
    if construction.next_lay(game, operator) is None:
        return
    open_edges, laid = step.nearly_all_open_edges(game, operator), game.laid
    for hex in sorted(open_edges, key=lambda hex: random.random() / (_PULL_OF_A_CITY if laid[hex].cities else 1)):
        if placements := step.placements(game, operator, laid[hex], open_edges[hex]):
            if lays := list(allowed(game, LayTile, step.lays_among(game, operator, laid[hex], placements))):
                yield lays
