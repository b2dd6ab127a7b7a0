"""Hexes whose next tile the rules name, whatever its label and stops."""

from collections.abc import Mapping

from convert18.kit import LaidTile, Rulebook, State, upgrades

__all__ = ["company_tiles_stay", "upgrade_only_to"]


def upgrade_only_to(book: Rulebook, tiles: Mapping[tuple[str, str], str]) -> None:
    """`tiles` gives the one upgrade for a hex while it has a colour."""

    def look_up(game: State, laid: LaidTile, named: tuple[str, ...] | None) -> tuple[str, ...] | None:
        tile = tiles.get((laid.hex.id, laid.tile.color))
        return (tile,) if tile else named

    book.adjust(upgrades.named_upgrades, look_up)


def company_tiles_stay(book: Rulebook, company: str) -> None:
    """The tiles that a company's card names are never upgraded."""

    def look_up(game: State, laid: LaidTile, named: tuple[str, ...] | None) -> tuple[str, ...] | None:
        card = game.rules.printed.abilities[game.rules.companies[company]]
        return () if any(laid.tile.name in ability.tiles for ability in card) else named

    book.adjust(upgrades.named_upgrades, look_up)
