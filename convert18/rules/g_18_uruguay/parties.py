"""The two corporations that are no ordinary railways, and the moment that parts the game in two."""

from convert18.kit import Corporation, Entity, GameVar, State

NATIONALISED = GameVar(False)
_TRUST, _STATE_RAILWAY = "RPTLA", "FCE"


def the_trust(game: State) -> Corporation:
    """It lends to the railways, and ships their goods."""
    return game.rules.corporations[_TRUST]


def state_railway(game: State) -> Corporation:
    return game.rules.corporations[_STATE_RAILWAY]


def is_railway(entity: Entity) -> bool:
    """Neither a farm nor the trust."""
    return isinstance(entity, Corporation) and entity.id != _TRUST
