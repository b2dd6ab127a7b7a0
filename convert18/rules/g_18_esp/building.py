"""Each half of the map has its gauge. One mine a turn is an extra lay, and an upgrade may close a mine at a price."""

from collections.abc import Sequence

from convert18.kit import (
    Entity,
    Hex,
    LaidTile,
    Rulebook,
    State,
    Tile,
    TileLay,
    TurnVar,
    Work,
    construction,
    laying,
    tiles,
    upgrades,
)
from convert18.mechanics import minors, two_sided_tiles
from convert18.mechanics.dividends import is_minor
from convert18.rules.g_18_esp import regions

_MINE_OPENED = TurnVar(False)
_MINE_ONLY = TileLay(lay=True, upgrade=False)


def add_to(book: Rulebook) -> None:
    known: dict[object, tuple[str, ...]] = {}

    def remembered(game: State, laid: LaidTile) -> tuple[str, ...]:
        key = laid.tile, game.future_labels.get(laid.hex)
        return known[key] if key in known else known.setdefault(key, _successors(game, laid))

    book.keep_standard("SpecialTrack")
    limited = [group for group in book.setup.constants["TILE_GROUPS"] if book.setup.tiles[group[0]].count]
    two_sided_tiles.tiles_have_backs(book, limited)
    book.replace(upgrades.named_upgrades, remembered)
    book.adjust(upgrades.phase_allows, _gauge_of_the_region)
    book.adjust(upgrades.rotation_objection, _mine_or_aranjuez_objection)

    book.replace(construction.tile_lays, _tile_lays)
    book.adjust(construction.next_lay, lambda game, entity, lay: lay or (None if _MINE_OPENED[game] else _MINE_ONLY))
    book.adjust(laying.allowance_objection, _one_mine_a_turn)
    book.adjust(laying.lay_fee, lambda game, payer, laid, tile, fee: 0 if _is_mining_hex(game, laid.hex) else fee)
    book.after(laying.count_lay, _mine_is_extra)
    book.adjust(construction.terrain_cost, _add_closure_cost)


def _mines(tile: Tile) -> int:
    return sum([town.kind == "halt" for town in tile.towns])


def _is_mining_hex(game: State, hex: Hex) -> bool:
    return hex.id in game.rules.constants["MINE_HEXES"]


def _successors(game: State, laid: LaidTile) -> tuple[str, ...]:
    old = laid.tile
    if old.color not in tiles.COLORS[:-1]:
        return ()

    def fits(new: Tile) -> bool:
        if not _mines(old) and not _mines(new):
            return old.stops_match(new) and old.could_become(new)
        if len(old.towns) - _mines(old) != len(new.towns) - _mines(new) or len(old.cities) != len(new.cities):
            return False
        return _mines(old) == _mines(new) if old.color == "white" else bool(_mines(old)) or old.could_become(new)

    color = tiles.COLORS[tiles.COLORS.index(old.color) + 1]
    candidates = (tile for tile in game.rules.tiles.values() if tile.color == color)
    return tuple(tile.name for tile in candidates if upgrades.label_matches(game, laid, tile) and fits(tile))


def _gauge_of_the_region(game: State, tile: Tile, hex: Hex, layer: Entity, allowed: bool) -> bool:
    foreign = "broad" if regions.lies_north(game, hex) else "narrow"
    return allowed and all([path.track != foreign for path in tile.paths])


def _mine_or_aranjuez_objection(
    game: State, laid: LaidTile, tile: Tile, layer: Entity, usual: str | None
) -> str | None:
    old, constants, neighbors = laid.tile, game.rules.constants, game.neighbors[laid.hex]
    if old.paths and _mines(old):
        exits = set(old.exits)
        is_kept = exits.issubset(tile.exits) and any(exits.issuperset(path.edges) for path in tile.paths)
        if not is_kept or not old.stops_are_kept_by(tile) or not all(neighbors[edge] for edge in tile.exits):
            return "it must keep the exits of the mine, and stay on the map"
        return None
    if laid.hex.id == constants["ARANJUEZ_HEX"]:
        if all(neighbors[edge] is not game.rules.hexes[constants["MADRID_HEX"]] for edge in tile.exits):
            return "its track must lead to Madrid"
    return usual


def _tile_lays(game: State, entity: Entity) -> Sequence[TileLay]:
    is_held_back = regions.is_northern(game, entity) and "lay_second_tile" not in game.phase.status
    is_small = is_held_back or (game.operator is not None and is_minor(game, game.operator))
    return minors.read_lays(game.rules.constants["MINOR_TILE_LAYS" if is_small else "MAJOR_TILE_LAYS"])


def _opens_mine(game: State, laid: LaidTile) -> bool:
    return laid.tile.color == "white" and _is_mining_hex(game, laid.hex)


def _one_mine_a_turn(game: State, payer: Entity, laid: LaidTile, tile: Tile, usual: str | None) -> str | None:
    if game.trusting:
        return usual
    if _opens_mine(game, laid):
        return "only one mine may be opened in a turn" if _MINE_OPENED[game] else usual
    return "only a mine may still be opened" if construction.next_lay(game, payer) is _MINE_ONLY else usual


def _mine_is_extra(game: State, payer: Entity, old: LaidTile, tile: Tile, is_upgrade: bool) -> None:
    if _opens_mine(game, old):
        construction.LAYS_USED[game] -= 1
        _MINE_OPENED[game] = True


def _add_closure_cost(game: State, work: Work, cost: int) -> int:
    closes_mine = work.old.tile.color == "yellow" and _mines(work.old.tile)
    return cost + (game.rules.constants["MINE_CLOSE_COST"] if closes_mine else 0)
