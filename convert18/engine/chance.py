"""The site's random generator, which set-ups must follow draw for draw."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from convert18.engine.state import State

__all__ = ["draw", "pick", "shuffled"]

Item = TypeVar("Item")

_MULTIPLIER, _INCREMENT, _MODULUS = 1_103_515_245, 12_345, 2**31


def start(game: State, seed: int | float) -> None:
    game.random = int(seed) % _MODULUS  # A browser works a float seed out exactly.


def draw(game: State) -> int:
    """The next number from the site's generator."""
    game.random = (_MULTIPLIER * game.random + _INCREMENT) % _MODULUS
    return game.random


def pick(game: State, items: Sequence[Item]) -> Item:
    """One item, by one draw of the site's generator."""
    return items[draw(game) % len(items)]


def shuffled(game: State, items: Iterable[Item]) -> list[Item]:
    """The items as the site shuffles them, by one draw each."""
    return sorted(items, key=lambda _: draw(game))
