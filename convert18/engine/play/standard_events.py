"""The events that upstream's reference pages call built in. Its engine lacks them; a title's own come first."""

from __future__ import annotations

from collections.abc import Callable

from convert18.engine.board import stations
from convert18.engine.privates import abilities
from convert18.engine.state import State
from convert18.engine.stock import operators

__all__ = ["remove_bonuses"]


def remove_reservations(game: State) -> None:
    """Free the home slots of the corporations that nobody has started."""
    for corporation in game.corporations:
        if corporation not in game.started:
            stations.delete_reservations(game, corporation)


def remove_bonuses(game: State) -> None:
    """Take away all markers and hex bonuses."""
    game.markers = {}
    for held in list(game.abilities.values()):
        for ability in held:
            if ability.kind == "hex_bonus":
                abilities.remove(game, ability)


def minors_cannot_start(game: State) -> None:
    operators.UNSTARTABLE_TYPES[game] |= {"minor"}


def majors_can_ipo(game: State) -> None:
    operators.UNSTARTABLE_TYPES[game] -= {"major"}


def hold_back_majors(game: State) -> None:
    """In a title with the built-in `majors_can_ipo`, majors wait for it."""
    if game.rules.events["majors_can_ipo"] is majors_can_ipo and "majors_can_ipo" in game.rules.event_names:
        operators.UNSTARTABLE_TYPES[game] |= {"major"}


EVENTS: dict[str, Callable[[State], object]] = {
    event.__name__: event for event in (remove_reservations, remove_bonuses, minors_cannot_start, majors_can_ipo)
}
