"""Track: plain tiles have a pool on their backs, and only powers upgrade pools and mountains."""

from collections.abc import Mapping, Sequence

from convert18.kit import (
    Ability,
    Company,
    Entity,
    Hex,
    LaidTile,
    LayTile,
    Rulebook,
    State,
    Tile,
    as_operator,
    board,
    company_track,
    construction,
    laying,
    reach,
    upgrades,
)
from convert18.mechanics.two_sided_tiles import is_on_map, move_other_sides, other_sides

_RABBITS, _MOLES, _ANCIENT_MAPS = "RABBITS", "MOLES", "ANCIENT_MAPS"
_MOUNTAINS, _POOL = ("M", "MM"), "O"
_SIDES = "G18ZOO::Game#setup"


def track_rules(book: Rulebook) -> None:
    book.before(board.exchange_with_supply, _allow_back_of_laid_tile)
    book.after(board.exchange_with_supply, _move_other_sides)
    book.adjust(laying.layable_tiles, _ordinary_tiles)
    book.adjust(upgrades.phase_allows, lambda game, tile, hex, layer, usual: usual or layer.id in (_RABBITS, _MOLES))
    book.adjust(company_track.may_replace, _power_may_replace)
    book.adjust(company_track.open_edges, _maps_extend_track)
    book.adjust(company_track.rotation_objection, _of_use_to_the_owner)
    book.after_taking(LayTile, _free_hex_again)


def _allow_back_of_laid_tile(game: State, tile: Tile, copy: int, old: LaidTile) -> None:
    """Older games, from before the sides were paired, lay both. That is taken, but never listed."""
    if copy not in game.supply.get(tile.name, (copy,)) and not is_on_map(game, tile.name, copy):
        if any(is_on_map(game, side, copy) for side in other_sides(game.rules.constants[_SIDES][0], tile.name)):
            game.supply[tile.name] += (copy,)


def _move_other_sides(game: State, tile: Tile, copy: int, old: LaidTile) -> None:
    """The site forgets a tile's back when it is laid in a stock round, so both sides may come to be on the map."""
    if game.round.kind != "stock":
        move_other_sides(game, game.rules.constants[_SIDES][0], tile, copy, old)


def _is_for_moles(game: State, tile: Tile) -> bool:
    return any(tile.name in names for names in game.rules.constants["MOLES_UPGRADES"].values())


def _is_open_to(game: State, tile: Tile, hex: Hex) -> bool:
    """The moles keep their tiles to themselves, and each gray tile is named after the one home that takes it."""
    if tile.color == "gray":
        return bool(game.rules.constants["CORPORATION_COORDINATES"].get(tile.name.partition("_")[0]) == hex.id)
    return tile.color != "green" or not _is_for_moles(game, tile)


def _ordinary_tiles(game: State, layer: Entity, laid: LaidTile, usual: Sequence[Tile]) -> Sequence[Tile]:
    if laid.tile.color == "white":
        return usual
    if laid.hex.location_name in _MOUNTAINS or laid.tile.label == _POOL:
        return ()
    return [tile for tile in usual if _is_open_to(game, tile, laid.hex)]


def _power_may_replace(game: State, power: Entity, laid: LaidTile, tile: Tile, special: bool, usual: bool) -> bool:
    old = laid.tile
    if not usual or (old.color == "white") != (power.id == _ANCIENT_MAPS):
        return False
    if power.id == _MOLES:
        return old.name in game.rules.constants["MOLES_UPGRADES"]
    if power.id != _RABBITS:
        return True
    if old.label == _POOL:
        return tile.name in game.rules.constants["RABBITS_UPGRADES"].get(old.name, ())
    if laid.hex.location_name in _MOUNTAINS and old.color != "yellow":
        return False
    return old.label == tile.label and _is_open_to(game, tile, laid.hex)


def _maps_extend_track(
    game: State, ability: Ability, payer: Entity | None, usual: Mapping[Hex, int]
) -> Mapping[Hex, int]:
    return reach.of(game, as_operator(payer)).edges if ability.holder.id == _ANCIENT_MAPS else usual


def _of_use_to_the_owner(
    game: State, power: Entity, laid: LaidTile, tile: Tile, ordinary: str | None, usual: str | None
) -> str | None:
    return usual or upgrades.restriction_objection(game, laid, tile, as_operator(game.owner[power]))


def _free_hex_again(game: State, action: LayTile) -> None:
    """Ordinary lays of one turn go on different hexes, unless a power has built there since."""
    if isinstance(action.entity, Company):
        construction.LAID_HEXES[game] = tuple(hex for hex in construction.LAID_HEXES[game] if hex is not action.hex)
