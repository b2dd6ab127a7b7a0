"""Tile lays beyond the usual ones."""

from collections.abc import Sequence

from convert18.kit import Entity, Rulebook, State, TileLay, construction

__all__ = ["EXTRA_YELLOW", "extra_yellow_in_first_turn"]

EXTRA_YELLOW = TileLay(lay="not_if_upgraded")  # A further yellow tile, in a turn with no upgrade.


def extra_yellow_in_first_turn(book: Rulebook) -> None:
    """An operator that has yet to operate may lay one more yellow tile, unless it upgrades."""

    def add(game: State, entity: Entity, lays: Sequence[TileLay]) -> Sequence[TileLay]:
        return lays if entity in game.last_run else (*lays, EXTRA_YELLOW)

    book.adjust(construction.tile_lays, add)
