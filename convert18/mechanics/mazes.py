"""Track that 18xx.games takes minutes to check, since it tries every way through the switches."""

from collections.abc import Iterable

from convert18.kit import Action, LayTile, Rulebook, State, Tile, faults

__all__ = ["built_in_player_stops_at", "switches"]


def switches(tiles: Iterable[Tile]) -> int:
    """How often track divides on those of the tiles that have no stop."""
    return sum([2 * len(tile.paths) - len(tile.exits) for tile in tiles if not tile.nodes])


def built_in_player_stops_at(book: Rulebook, most_switches: int) -> None:
    """For a map on which few stations stand in the way. More switches stay legal."""

    def adds_too_many(game: State, action: Action) -> bool:
        if not isinstance(action, LayTile) or switches([action.tile]) <= switches([game.laid[action.hex].tile]):
            return False
        return switches([laid.tile for laid in game.laid.values()]) >= most_switches

    book.replace(faults.overtaxes_site, adds_too_many)
