"""Markers, such as a company's bonus token, that lie on a hex or a charter."""

from __future__ import annotations

from collections.abc import Iterable

from convert18.engine.board.graph import Hex
from convert18.engine.entities import Entity, Operator
from convert18.engine.state import State

__all__ = ["is_marked", "mark", "move_marker", "unmark"]


def is_marked(game: State, target: Entity | Hex, marker: str) -> bool:
    """Whether a marker, such as a company's bonus token, is on a hex or an operator."""
    return marker in game.markers.get(target, ())


def mark(game: State, target: Entity | Hex, marker: str) -> None:
    """Put a marker on an entity or hex."""
    game.markers[target] = game.markers.get(target, frozenset()) | {marker}


def unmark(game: State, target: Entity | Hex, marker: str) -> None:
    """Take a marker off, if it is there."""
    if target in game.markers:
        game.markers[target] -= {marker}


def move_marker(game: State, marker: str, target: Entity | Hex, off: Iterable[Operator | Hex]) -> None:
    """Put a marker on a target, and take it off some others."""
    for previous in off:
        unmark(game, previous, marker)
    mark(game, target, marker)
    game.note("The {} marker goes to {}", marker, target)
