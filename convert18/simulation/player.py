"""The built-in player: random, with enough sense to bring a game to its end and enough curiosity to try everything."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from convert18.engine.actions import (
    Action,
)
from convert18.engine.quirks import faults
from convert18.engine.state import State
from convert18.game import Game
from convert18.playout.prices import at_some_price, overreaches
from convert18.simulation.appeal.usual import appeal_of

_CURIOSITY = 0.02  # How often it chooses among the kinds of action with no preference.


class BuiltInPlayer:
    """Call it with a game for its choice, or None if there is none. It knows no title by name."""

    def __init__(self, seed: int = 1) -> None:
        self.random = Random(f"player {seed}")

    def __call__(self, game: Game) -> Action | None:
        return self.choose(game.state, game.legal_actions())

    def choose(self, game: State, among: Sequence[Action]) -> Action | None:
        groups: dict[tuple[str, object], list[Action]] = {}
        for action in [each for each in among if not _is_reckless(game, each)] or among:
            groups.setdefault((action.type, action.entity), []).append(action)
        if not groups:
            return None
        if self.random.random() < _CURIOSITY:
            return at_some_price(game, self.random.choice(self.random.choice(list(groups.values()))), self.random)
        # One favourite of each kind, so that a kind with many choices does not crowd out the others.
        favourites = [self._favourite(game, choices) for choices in groups.values()]
        (action,) = self.random.choices([action for action, _ in favourites], [appeal for _, appeal in favourites])
        return at_some_price(game, action, self.random)

    def _favourite(self, game: State, choices: Sequence[Action]) -> tuple[Action, float]:
        appeals = [appeal_of(game, action) for action in choices]
        (index,) = self.random.choices(range(len(choices)), appeals)
        return choices[index], appeals[index]


def _is_reckless(game: State, action: Action) -> bool:
    return overreaches(game, action) or faults.overtaxes_site(game, action)
