"""Finding a hex by the name of its place, so that rules need hold no coordinates."""

from collections.abc import Iterable

from convert18.errors import UnplayableTitle
from convert18.kit import Hex, Operator, State, Stop, stations
from convert18.title import Setup

__all__ = ["hex_named", "hexes_with_room", "id_named"]


def id_named(setup: Setup, name: str) -> str:
    """The coordinates of a place on the map, for a rulebook that needs them before there is a game."""
    for hex_id, place in setup.location_names.items():
        if place == name:
            return hex_id
    raise UnplayableTitle(f"the rules of {setup.title} need a place called {name}, and its map has none")


def hex_named(game: State, name: str) -> Hex:
    """The hex of a place on the map."""
    return game.rules.hexes[id_named(game.rules.setup, name)]


def hexes_with_room(game: State, operator: Operator, cities: Iterable[Stop] | None = None) -> list[Hex]:
    """For `stations.home_choices`: each hex on which one of these cities, or any, could take an operator's token."""
    among = game.slots if cities is None else cities
    return list({city.hex: None for city in among if not stations.token_objection(game, city, operator)})
