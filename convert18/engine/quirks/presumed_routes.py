"""Routes that 18xx.games still counts on, though they are gone."""

from __future__ import annotations

from convert18.engine.entities import Operator
from convert18.engine.quirks.faults import SITE_FAULT
from convert18.engine.state import State
from convert18.engine.variables import GameVar

__all__ = ["PRESUMED_ROUTE", "glimpse", "see", "was_glimpsed"]

# The site never forgets that an operator had a route, even one that lasted only until its token chose another city.
# The operators that the site takes to have a route, whether or not they do.
PRESUMED_ROUTE = GameVar[frozenset[Operator]](frozenset())
_SEEN_ONLY_IN_PLAY = GameVar[frozenset[Operator]](frozenset())


def see(game: State, operator: Operator) -> None:
    """A route that the site sees both in play and when it loads the game."""
    PRESUMED_ROUTE[game] |= {operator}
    _SEEN_ONLY_IN_PLAY[game] -= {operator}


def glimpse(game: State, operator: Operator) -> None:
    """A route that the site sees only as it checks a move. It skips that check when it loads the game."""
    if not game.trusting and operator not in PRESUMED_ROUTE[game]:
        PRESUMED_ROUTE[game] |= {operator}
        _SEEN_ONLY_IN_PLAY[game] |= {operator}


def was_glimpsed(game: State, operator: Operator) -> bool:
    """Whether the site counts on an operator's route in play, but not when it loads the game."""
    return operator in _SEEN_ONLY_IN_PLAY[game] and operator in PRESUMED_ROUTE[game]


def rely_on_glimpse(game: State) -> None:
    """A move has been made that only such a route allows."""
    SITE_FAULT[game] = "it counts on a route that is gone, and no longer does when it loads the game"
