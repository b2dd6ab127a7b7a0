"""Tile lays beyond the usual ones."""

from collections.abc import Callable, Sequence

from convert18.kit import Entity, Rulebook, State, TileLay, construction

__all__ = ["EXTRA_YELLOW", "extra_yellow", "extra_yellow_in_first_turn"]

EXTRA_YELLOW = TileLay(lay="not_if_upgraded")  # A further yellow tile, in a turn with no upgrade.


def extra_yellow(book: Rulebook, when: Callable[[State, Entity], bool] | None = None) -> None:
    """An operator may lay one more yellow tile unless it upgrades: always, or only `when` it passes a test."""

    def add(game: State, entity: Entity, lays: Sequence[TileLay]) -> Sequence[TileLay]:
        return (*lays, EXTRA_YELLOW) if when is None or when(game, entity) else lays

    book.adjust(construction.tile_lays, add)


def extra_yellow_in_first_turn(book: Rulebook) -> None:
    """The same for an operator that has yet to operate."""
    extra_yellow(book, lambda game, entity: entity not in game.last_run)
