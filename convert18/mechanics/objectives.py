"""Objectives: a corporation is rewarded, once, for a station on the hex that its `assign_hexes` ability names."""

from collections.abc import Callable
from functools import partial
from typing import Any

from convert18.kit import Operator, Rulebook, State, TokenStep, abilities, override, stations

__all__ = ["reward_objectives"]

Reward = Callable[[State, Operator], None]


def reward_objectives(book: Rulebook, reward: Reward) -> None:
    """Reward each corporation that reaches its objective."""
    book.use_steps(Token=partial(_ObjectiveTokenStep, reward))


class _ObjectiveTokenStep(TokenStep):
    def __init__(self, reward: Reward, **options: Any) -> None:
        super().__init__(**options)
        self.reward = reward

    @override
    def after_placing(self, game: State, operator: Operator) -> None:
        held = {city.hex.id for city in stations.cities_of(game, operator)}
        for ability in game.abilities[operator]:
            if ability.kind == "assign_hexes" and held.issuperset(ability.hexes):
                game.note("{} reaches its objective, {}", operator, ability.hexes)
                abilities.remove(game, ability)
                self.reward(game, operator)
        super().after_placing(game, operator)
