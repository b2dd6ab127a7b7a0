"""Finding hexes by the icons that are printed on them."""

from convert18.kit import Hex, State


def hexes_with(game: State, icon: str) -> list[Hex]:
    """A hex is listed once for each such icon that it has."""
    return [hex for hex, icons in game.rules.printed.icons.items() for each in icons if each.name == icon]
