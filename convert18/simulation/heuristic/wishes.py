"""The scale on which the heuristic player weighs actions. It takes one below a pass only if it must."""

from typing import NamedTuple

from convert18.kit import Action

URGENT = 30.0
KEEN = 20.0
WILLING = 10.0
PASS = 0.0
RELUCTANT = -10.0
UNKNOWN = -20.0  # A kind of action that it has no opinion of.
COSTLY = -30.0
NEEDLESS = -40.0
RUINOUS = -50.0


class Wish(NamedTuple):
    strength: float
    action: Action


def wish(action: Action, level: float, merit: float = 0) -> Wish:
    """`merit` orders the actions of one level, and never lifts one to the next."""
    return Wish(level + 4 * merit / (1 + abs(merit)), action)
