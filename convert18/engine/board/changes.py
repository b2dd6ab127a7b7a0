"""Changing the map: the tile supply, and laying a tile with all that lies on the old one."""

from __future__ import annotations

from dataclasses import replace

from convert18.engine.board import stations
from convert18.engine.board.graph import Hex, LaidTile
from convert18.engine.board.tiles import Tile, tile_at
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.variables import GameTable
from convert18.errors import IllegalAction
from convert18.title import tile as printed

_COPIES_ADDED = GameTable[str, int](0)  # To an unlimited tile: game files expect one more for each that is laid.


def tile_on(game: State, hex_id: str) -> LaidTile:
    """What lies on a hex."""
    return game.laid[game.rules.hexes[hex_id]]


@rule
def exchange_with_supply(game: State, tile: Tile, copy: int, old: LaidTile) -> None:
    """Take a tile from the supply, and return the one that it replaces."""
    name = tile.name
    if copy not in game.supply.get(name, ()):
        raise IllegalAction(f"tile {name}-{copy} is not in the supply")
    game.supply[name] = tuple([other for other in game.supply[name] if other != copy])
    if name in game.rules.unlimited_tiles:
        _COPIES_ADDED[game, name] += 1
        game.supply[name] += (_COPIES_ADDED[game, name],)
    if not old.preprinted:
        game.supply[old.tile.name] = (*game.supply.get(old.tile.name, ()), old.copy)


@rule
def lay(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    """Put a tile on a hex, with no checks. Tokens, reservations, sticky icons and borders carry over."""
    old = game.laid[hex]
    replace_tile(game, hex.with_tile(_with_groups_of(old.tile, tile), copy))
    design = tile.design
    if design.icons or hex in game.icons:
        sticky = [icon for icon in game.icons.get(hex, ()) if icon.sticky]
        for icon in design.icons:
            if twin := next((each for each in sticky if each.name == icon.name), None):
                sticky.remove(twin)
        game.icons[hex] = (*design.icons, *sticky)
    if design.borders:
        game.borders[hex] = (*design.borders, *game.borders.get(hex, ()))
    if hex in game.future_labels and game.future_labels[hex].color == tile.color:
        del game.future_labels[hex]
    if hex not in game.future_labels and (labels := design.parts_of(printed.FutureLabel)):
        game.future_labels[hex] = labels[-1]
    if old.tile.color in game.settings.impassable_hex_colors:
        for edge in tile.exits:
            if not is_impassable(game, hex, edge):
                set_passable(game, hex, edge, True)


def _with_groups_of(old: Tile, new: Tile) -> Tile:
    """A city stays in its groups, whatever the new tile says."""
    if not old.cities or not any([city.groups for city in (*old.cities, *new.cities)]):
        return new
    parts = list(new.design.parts)
    for city, successor in zip(old.cities, old.city_successors(new), strict=True):
        if successor is not None:
            parts[new.cities[successor].index] = replace(new.cities[successor], groups=city.groups)
    return tile_at(replace(new.design, parts=tuple(parts)), new.rotation)


def replace_tile(game: State, new: LaidTile) -> None:
    """Put a laid tile in the place of the old one, and carry stations and reservations over."""
    old = game.laid[new.hex]
    game.laid[new.hex] = new
    game.reaches = None
    if old is new:
        return
    moves = [(city, game.slots[city], stations.tokens_in(game, city)) for city in old.cities]
    for city in new.cities:
        game.slots[city] = (None,) * city.printed.slots
    successors = [None if at is None else new.cities[at] for at in old.tile.city_successors(new.tile)] if moves else []
    for (city, _, tokens), successor in zip(moves, successors, strict=True):
        del game.slots[city]
        holders = game.reserved.pop(city, ())
        if successor is None and tokens:
            raise IllegalAction(f"tile {new.tile.name} has no city for the tokens on {new.hex.id}")
        if successor and holders:
            game.reserved[successor] = (*game.reserved.get(successor, ()), *holders)
    for (_, slots, tokens), successor in zip(moves, successors, strict=True):
        for token in tokens if successor else ():
            assert successor
            no_room = stations.slot_for(game, successor, token.owner) is None
            stations.put(game, token, successor, squeeze=no_room, beside=token not in slots)


def redraw(game: State, hex: Hex, parts: tuple[printed.Part, ...]) -> None:
    """Change what the tile on a hex shows (a revenue, a label, its terrain) while it stays the same piece."""
    laid = game.laid[hex]
    tile = tile_at(replace(laid.tile.design, parts=parts), laid.tile.rotation)
    replace_tile(game, hex.with_tile(tile, laid.copy, preprinted=laid.preprinted))


def is_impassable(game: State, hex: Hex, edge: int) -> bool:
    """Whether a border closes an edge to track."""
    return any(border.edge == edge and border.type == "impassable" for border in game.borders.get(hex, ()))


def set_passable(game: State, hex: Hex, edge: int, passable: bool) -> None:
    """Open or close an edge to track, from both sides."""
    if beyond := hex.adjacent[edge]:
        for near, far, side in ((hex, beyond, edge), (beyond, hex, (edge + 3) % 6)):
            before = game.neighbors[near]
            game.neighbors[near] = (*before[:side], far if passable else None, *before[side + 1 :])
        game.reaches = None


def remove_border(game: State, hex: Hex, edge: int) -> None:
    """Take away the border on an edge, from both sides."""
    for near, side in ((hex, edge), (hex.adjacent[edge], (edge + 3) % 6)):
        if near and near in game.borders:
            game.borders[near] = tuple(border for border in game.borders[near] if border.edge != side)


def remove_icons(game: State, hex: Hex, name: str) -> None:
    """Take the icons of one name off a hex."""
    if hex in game.icons:
        game.icons[hex] = tuple(icon for icon in game.icons[hex] if icon.name != name)
