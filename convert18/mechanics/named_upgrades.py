"""Hexes whose next tile the rules name, whatever its label and stops."""

from collections.abc import Mapping

from convert18.kit import LaidTile, Rulebook, State, upgrades

__all__ = ["upgrade_only_to"]


def upgrade_only_to(book: Rulebook, tiles: Mapping[tuple[str, str], str]) -> None:
    """`tiles` gives the one upgrade for a hex while it has a colour."""

    def look_up(game: State, laid: LaidTile, named: tuple[str, ...] | None) -> tuple[str, ...] | None:
        tile = tiles.get((laid.hex.id, laid.tile.color))
        return (tile,) if tile else named

    book.adjust(upgrades.named_upgrades, look_up)
