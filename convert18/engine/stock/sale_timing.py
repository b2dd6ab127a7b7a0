"""When shares may first be sold."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TypeAlias

from convert18.engine.entities import Corporation, Entity
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.stock.certificates import Bundle, percent_held
from convert18.engine.variables import RoundTable

__all__ = ["is_time_to_sell"]

_Ground: TypeAlias = Callable[[State, Entity, Bundle], bool]

PERCENT_BOUGHT = RoundTable[tuple[Entity, Corporation], int](0)  # By each buyer, in this round.


@rule
def is_time_to_sell(game: State, seller: Entity, bundle: Bundle) -> bool:
    """Whether these shares have been held, or their corporation has operated, for long enough."""
    return _RIPE[game.settings.sell_after](game, seller, bundle)


def _has_operated(game: State, seller: Entity, bundle: Bundle) -> bool:
    return bundle.corporation in game.last_run


def _has_finished_a_turn(game: State, seller: Entity, bundle: Bundle) -> bool:
    run = game.last_run.get(bundle.corporation)
    return run is not None and run.ordinal > (bundle.corporation is game.operator)


def _is_president(game: State, seller: Entity, bundle: Bundle) -> bool:
    return game.owner[bundle.corporation] is seller


def _is_emergency(game: State, seller: Entity, bundle: Bundle) -> bool:
    return game.round.kind == "operating"


def _is_past_first_turn(game: State, seller: Entity, bundle: Bundle) -> bool:
    return game.turn > 1


def _was_held_before(game: State, seller: Entity, bundle: Bundle) -> bool:
    newly_bought = PERCENT_BOUGHT[game, (seller, bundle.corporation)]
    return bundle.percent + newly_bought <= percent_held(game, seller, bundle.corporation)


def _either(first: _Ground, second: _Ground) -> _Ground:
    return lambda game, seller, bundle: first(game, seller, bundle) or second(game, seller, bundle)


# The grounds on which each value of `sell_after` allows a sale.
_RIPE: Mapping[str, _Ground] = {
    "any_time": lambda game, seller, bundle: True,
    "first": _either(_is_past_first_turn, _is_emergency),
    "round": _either(_was_held_before, _is_emergency),
    "after_sr_floated": _either(_has_operated, _is_emergency),
    "p_any_operate": _either(_has_operated, _is_president),
    "operate": _has_operated,
    "full_or_turn": _has_finished_a_turn,
}
