"""A player that tries to win. It knows no title, and reads a game only through the kit."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from convert18.game import Game
from convert18.kit import Action, Bankrupt, BuyCompany, BuyTrain, Entity, Operator, Pass, Player, State, trains
from convert18.simulation.heuristic import prospects
from convert18.simulation.heuristic.investing import Investor
from convert18.simulation.heuristic.managing import Manager
from convert18.simulation.heuristic.wishes import NEEDLESS, PASS, RUINOUS, UNKNOWN, Wish
from convert18.simulation.player import BuiltInPlayer

__all__ = ["HeuristicPlayer"]

_PATIENCE = 150  # Decisions in one round, or one operator's turn, after which it must be going round in circles.
_LONGEST_GAME = 20  # In stock rounds.
_WHIM = 0.01  # The most that chance adds to a wish, so that near ties go either way.
_PREMIUM = 1.5  # Over face value, at which it sells to a rival.


class HeuristicPlayer:
    """Call it with a game for the decider's choice, or None if there is none.

    It passes on what it does not understand. Where that gets nowhere, it plays as `BuiltInPlayer` until the game moves.
    """

    def __init__(self, seed: int = 1) -> None:
        self.random = Random(f"heuristic {seed}")
        self._moment: tuple[object, ...] = ()
        self._decisions = 0

    def __call__(self, game: Game) -> Action | None:
        choices = game.legal_actions(game.decider)
        if len(choices) < 2:
            return choices[0] if choices else None
        if self._is_stalled(game.state):
            return BuiltInPlayer(self.random.getrandbits(32)).choose(game.state, choices)
        wishes = _wishes(game.state.scratch(), game.acting, choices)
        return max(wishes, key=lambda wish: wish.strength + _WHIM * self.random.random()).action

    def consents(self, game: Game, action: Action) -> bool:
        """It sells a rival a private company, or a train that it can do without, for well over face value."""
        state = game.state
        if isinstance(action, BuyCompany):
            return action.price >= _PREMIUM * max(state.terms[action.company].value, 1)
        if isinstance(action, BuyTrain) and isinstance(seller := state.train_owner.get(action.train), Operator):
            is_spare = len(state.trains[seller]) > 1 and not prospects.is_permanent(state, action.train)
            return is_spare and action.price >= _PREMIUM * trains.model(state, action.train).price
        return False

    def _is_stalled(self, game: State) -> bool:
        moment = (game.turn, game.round_number, game.round.name, game.operator and game.operator.id)
        self._decisions = self._decisions + 1 if moment == self._moment else 0
        self._moment = moment
        return self._decisions > _PATIENCE or game.turn > _LONGEST_GAME


def _wishes(game: State, acting: Entity | None, choices: Sequence[Action]) -> Iterator[Wish]:
    advisers: dict[Entity, Investor | Manager | None] = {}
    for action in choices:
        entity = action.entity
        if entity not in advisers:
            advisers[entity] = _adviser(game, entity)
        if isinstance(action, Pass | Bankrupt):
            yield Wish(RUINOUS if isinstance(action, Bankrupt) else PASS if entity is acting else UNKNOWN, action)
        else:
            adviser = advisers[entity]
            yield (adviser and adviser.weigh(action)) or Wish(UNKNOWN if entity is acting else NEEDLESS, action)


def _adviser(game: State, entity: Entity) -> Investor | Manager | None:
    if isinstance(entity, Player):
        return Investor(game, entity)
    return Manager(game, entity) if isinstance(entity, Operator) else None
