"""The built-in player: random, with enough sense to bring a game to its end and enough curiosity to try everything."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from convert18.engine import seats, turns
from convert18.engine.actions import Action, RunRoutes, SellShares
from convert18.engine.quirks import faults
from convert18.engine.state import State
from convert18.engine.stock import certificates
from convert18.engine.trains import depot
from convert18.engine.trains.buying import BuyTrainStep
from convert18.game import Game, offered_actions
from convert18.playout.prices import at_some_price, overreaches
from convert18.simulation import shortlist
from convert18.simulation.appeal.treasuries import wants_a_train
from convert18.simulation.appeal.usual import appeal_of
from convert18.solver import BestRunAction

_Rated: TypeAlias = tuple[Action, float]  # With its appeal.

_CURIOSITY = 0.02  # How often it chooses among the kinds of action with no preference.
_SIDE_GLANCES = 0.25  # How often it lists the sidelines. They then appeal so much more that they are taken as often.


class BuiltInPlayer:
    """Call it with a game for its choice, or None if there is none. It knows no title by name."""

    def __init__(self, seed: int = 1) -> None:
        self.random = Random(f"player {seed}")

    def __call__(self, game: Game) -> Action | None:
        if game.finished or offered_actions(game) is not None or type(self).choose is not BuiltInPlayer.choose:
            return self.choose(game.state, game.legal_actions())
        state = game.state.scratch()
        action = move(state, self.random)
        if action and seats.may_be_deal(state, action.type) and seats.consenter(state, action):
            seats.mark_deals(state, [*state.round.moves(state), action])  # A forced deal needs no consent.
        return action

    def choose(self, game: State, among: Sequence[Action]) -> Action | None:
        return at_some_price(game, _among_all(game, among, self.random), self.random) if among else None


def move(game: State, random: Random) -> Action | None:
    """The built-in player's choice among all moves, of which it lists no more than it needs."""
    action = _from_shortlist(game, random)
    if action is None and (everything := list(game.round.moves(game))):
        action = _among_all(game, everything, random)
    if type(action) is RunRoutes:
        return BestRunAction(game.copy(), action.entity)
    return action and at_some_price(game, action, random)


def _from_shortlist(game: State, random: Random) -> Action | None:
    whim, glances = random.random(), 1.0 if wants_a_train(game) else _SIDE_GLANCES
    if whim < glances:
        main, sidelines = shortlist.moves_and_sidelines(game, random)
    else:
        main, sidelines = list(shortlist.main_moves(game, random)), []
    if not (main := _prudent(game, main)):
        return None
    sidelines = _prudent(game, sidelines)
    if len(main) == 1 and not sidelines:
        return main[0]
    if whim < _CURIOSITY:
        return _any([*main, *sidelines], random)
    favourites = _favourites(game, main, random)
    favourites += [(each, appeal / glances) for each, appeal in _favourites(game, sidelines, random)]
    return _drawn(favourites, random)[0]


def _among_all(game: State, among: Sequence[Action], random: Random) -> Action:
    among = _prudent(game, among) or among
    return _any(among, random) if random.random() < _CURIOSITY else _drawn(_favourites(game, among, random), random)[0]


def _prudent(game: State, among: Sequence[Action]) -> list[Action]:
    return [
        action
        for action in among
        if not (overreaches(game, action) or faults.overtaxes_site(game, action) or _oversells(game, action))
    ]


def _oversells(game: State, action: Action) -> bool:
    """Whether a president's sale would rule out the cheapest train. The shares may then run out short of a dearer."""
    if not isinstance(action, SellShares) or not game.settings.ebuy_sell_more_than_needed_sets_purchase_min:
        return False
    buyer = game.operator
    if buyer is None or action.entity is buyer or not isinstance(turns.waiting_step(game), BuyTrainStep):
        return False
    all_but_one = certificates.price_of(game, action.shares) - certificates.unit_price(game, action.shares)
    return 0 < depot.min_price(game) - game.cash[buyer] <= game.cash[action.entity] + all_but_one


def _groups(among: Sequence[Action]) -> list[list[Action]]:
    groups: dict[tuple[str, object], list[Action]] = {}
    for action in among:
        groups.setdefault((action.type, action.entity), []).append(action)
    return list(groups.values())


def _any(among: Sequence[Action], random: Random) -> Action:
    return random.choice(random.choice(_groups(among)))


def _favourites(game: State, among: Sequence[Action], random: Random) -> list[_Rated]:
    """One of each kind, so that a kind with many choices does not crowd out the others."""
    return [_drawn([(each, appeal_of(game, each)) for each in group], random) for group in _groups(among)]


def _drawn(rated: Sequence[_Rated], random: Random) -> _Rated:
    return random.choices(rated, [appeal for _, appeal in rated])[0]
