"""Hexes whose next tile the rules name, whatever its label and stops."""

from collections.abc import Mapping

from convert18.kit import LaidTile, Rulebook, State, Tile, upgrades

__all__ = ["company_tiles_stay", "exits_objection", "upgrade_only_to"]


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


def exits_objection(game: State, laid: LaidTile, tile: Tile) -> str | None:
    """In place of `upgrades.rotation_objection`, for a tile that need keep only the exits and not the stops."""
    if laid.tile.exit_mask & ~tile.exit_mask:
        return "it must keep the exits of the old tile"
    if not all(game.neighbors[laid.hex][edge] for edge in tile.exits):
        return "its track would run off the map or into an impassable edge"
    return None
