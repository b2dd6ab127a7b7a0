"""Finding a hex by the name of its place, so that rules need hold no coordinates."""

from convert18.errors import UnplayableTitle
from convert18.kit import Hex, State

__all__ = ["hex_named"]


def hex_named(game: State, name: str) -> Hex:
    """The hex of a place on the map."""
    for hex_id, place in game.rules.setup.location_names.items():
        if place == name:
            return game.rules.hexes[hex_id]
    raise UnplayableTitle(f"the rules of {game.rules.setup.title} need a place called {name}, and its map has none")
