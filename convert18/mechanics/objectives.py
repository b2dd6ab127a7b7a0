"""Objectives: a corporation is rewarded, once, for a station on the hex that its `assign_hexes` ability names."""

from collections.abc import Callable

from convert18.kit import Operator, Rulebook, State, Stop, Token, abilities, stations, tokens

__all__ = ["reward_objectives"]


def reward_objectives(book: Rulebook, reward: Callable[[State, Operator], None]) -> None:
    """`reward(game, operator)` follows the placing of the station."""

    def check(game: State, operator: Operator, token: Token, city: Stop) -> None:
        held = {own.hex.id for own in stations.cities_of(game, operator)}
        for ability in game.abilities[operator]:
            if ability.kind == "assign_hexes" and held.issuperset(ability.hexes):
                game.note("{} reaches its objective, {}", operator, ability.hexes)
                abilities.remove(game, ability)
                reward(game, operator)

    book.after(tokens.after_placing, check)
