"""Who stands behind an entity."""

from __future__ import annotations

from convert18.engine.entities import POOL, Corporation, Entity, Player
from convert18.engine.state import State

__all__ = ["corporation_behind", "in_receivership", "player_behind"]


def player_behind(game: State, entity: Entity | None) -> Player | None:
    """The player at the top of a chain of owners."""
    for _ in game.owner:  # Corporations can own each other in a ring.
        if entity is None or isinstance(entity, Player):
            return entity
        entity = game.owner.get(entity)
    return None


def corporation_behind(game: State, entity: Entity | None) -> Corporation | None:
    """The entity if it is a corporation, or the corporation that owns it."""
    if entity is not None and not isinstance(entity, Corporation):
        entity = game.owner.get(entity)
    return entity if isinstance(entity, Corporation) else None


def in_receivership(game: State, entity: Entity) -> bool:
    """Whether the market holds an operator's presidency."""
    return game.owner.get(entity) is POOL
