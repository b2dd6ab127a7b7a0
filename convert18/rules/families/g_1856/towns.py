"""Late in the game a town may give way to plain track or a yellow city, and a pair of towns to a green city."""

from functools import cache

from convert18.kit import Entity, LaidTile, Rulebook, State, Tile, tiles, upgrades


def towns_can_be_replaced(book: Rulebook) -> None:
    plain = [tile for supply in book.setup.tiles.values() if not (tile := tiles.tile_at(supply.tile, 0)).label]

    @cache
    def replacements(old: Tile) -> tuple[str, ...]:
        if len(old.towns) == 1:
            fitting = [tile for tile in plain if tile.color == "yellow" and not tile.towns]
        else:
            fitting = [tile for tile in plain if tile.color == "green" and tile.cities]
        return tuple(tile.name for tile in fitting if any(way.exit_mask == old.exit_mask for way in tile.rotations))

    def named(game: State, laid: LaidTile, usual: tuple[str, ...] | None) -> tuple[str, ...] | None:
        return replacements(laid.tile) if _can_give_way(game, laid.tile) else usual

    book.adjust(upgrades.named_upgrades, named)
    book.adjust(upgrades.rotation_objection, _keeps_exits)


def _can_give_way(game: State, tile: Tile) -> bool:
    return tile.color == "yellow" and bool(tile.towns) and "upgradeable_towns" in game.phase.status


def _keeps_exits(game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None) -> str | None:
    if not _can_give_way(game, laid.tile):
        return usual
    return None if tile.exit_mask == laid.tile.exit_mask else "it must have the exits of the old tile"
