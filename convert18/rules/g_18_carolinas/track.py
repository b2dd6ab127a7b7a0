"""The North builds standard gauge and the South its own, until standard gauge wins. Towns may grow into cities."""

from collections.abc import Sequence
from functools import lru_cache

from convert18.kit import (
    Entity,
    Hex,
    LaidTile,
    Operator,
    Phase,
    Rulebook,
    State,
    Tile,
    board,
    lookahead,
    phases,
    reach,
    tiles,
    upgrades,
)
from convert18.mechanics import gauges, two_sided_tiles
from convert18.title.tile import Frame

_PIECES = "G18Carolinas::Map#init_tile_groups"
_BARRED = {"NORTH_COLOR": "narrow", "SOUTH_COLOR": "broad"}  # The gauge that each region does not build.


def add_to(book: Rulebook) -> None:
    two_sided_tiles.tiles_have_backs(book, book.setup.constants[_PIECES][0])
    gauges.tiles_join_any_gauge(book)
    book.replace(upgrades.named_upgrades, _upgrades)
    book.replace(upgrades.rotation_objection, _rotation_objection)
    book.replace(upgrades.restriction_objection, _of_no_use)
    book.after(phases.begin, _rebuild_great_cities)


def is_standardised(game: State) -> bool:
    return phases.has_reached(game, game.rules.constants["CONVERT_PHASE"])


def back_of(game: State, tile: Tile) -> Tile | None:
    sides = two_sided_tiles.other_sides(game.rules.constants[_PIECES][0], tile.name)
    return game.rules.tiles[sides[0]].rotations[tile.rotation] if sides else None


def gauges_of(tile: Tile) -> set[str]:
    return {path.track for path in tile.paths}


def _barred_gauge(game: State, laid: LaidTile) -> str | None:
    if is_standardised(game):
        return "narrow" if gauges_of(laid.tile) == {"broad"} else None
    frames = game.rules.printed.laid[laid.hex].tile.design.parts_of(Frame)
    colors = {color for frame in frames for color in (frame.color, frame.color2)}
    barred = [gauge for region, gauge in _BARRED.items() if game.rules.constants[region] in colors]
    return barred[0] if len(barred) == 1 else None


def _grown_from(game: State, old: Tile) -> Sequence[str]:
    """The tiles that a tile with towns may become, whatever their stops."""
    names: Sequence[str] = game.rules.constants["DIT_UPGRADES"].get(old.name, ())
    return names


def _upgrades(game: State, laid: LaidTile) -> tuple[str, ...]:
    supply, grown = tuple(game.rules.tiles.values()), tuple(_grown_from(game, laid.tile))
    return _successors(laid.tile, supply, grown, _barred_gauge(game, laid), is_standardised(game))


@lru_cache(maxsize=4096)
def _successors(
    old: Tile, supply: tuple[Tile, ...], grown: tuple[str, ...], barred: str | None, any_gauge: bool
) -> tuple[str, ...]:
    def follows(new: Tile) -> bool:
        if old.color not in tiles.COLORS[:-1] or new.color != tiles.COLORS[tiles.COLORS.index(old.color) + 1]:
            return False
        if (
            new.label != old.label
            or not old.stops_match(new)
            or (new.color == "yellow" and len(new.cities) != len(old.cities))
        ):
            return False
        return gauges.as_broad(old).could_become(gauges.as_broad(new)) if any_gauge else old.could_become(new)

    return tuple(new.name for new in supply if barred not in gauges_of(new) and (new.name in grown or follows(new)))


def _as_compared(game: State, old: Tile, new: Tile) -> tuple[Tile, Tile]:
    return (gauges.as_broad(old), gauges.as_broad(new)) if is_standardised(game) else (old, new)


def _rotation_objection(game: State, laid: LaidTile, tile: Tile, layer: Entity) -> str | None:
    old, new = _as_compared(game, laid.tile, tile)
    if tile.name in _grown_from(game, old):
        keeps_track = not old.exit_mask & ~new.exit_mask and gauges_of(old) == gauges_of(new)
    else:
        keeps_track = old.fits_under(new)
    if not keeps_track:
        return "it must keep the track and stops of the old tile"
    if any(game.neighbors[laid.hex][edge] is None for edge in tile.exits):
        return "its track would run off the map or into an impassable edge"
    return None


def _of_no_use(game: State, laid: LaidTile, tile: Tile, operator: Operator) -> str | None:
    old, new = _as_compared(game, laid.tile, tile)
    if not old.stops_keep_exits_on(new):
        return "each city and town must keep its exits"
    if old.paths and not lookahead.would_reach(game, operator, laid, tile, new.novelties(old, True)):
        return f"{operator} must be able to use the new track or a stop whose value changes"
    if tile.color == "yellow" and not _extends_its_gauge(game, laid, tile, operator):
        return "a yellow tile must extend track of its own gauge"
    return None


def _joints(game: State, laid: LaidTile, operator: Operator) -> list[bool]:
    """Wherever a tile's reached track meets other track: whether that is reached too, and of its gauge."""
    reached = reach.of(game, operator)
    return [
        reached.includes(other) and other.path.track in (leg.path.track, "dual")
        for leg in laid.legs
        if leg.node is None and reached.includes(leg) and (beyond := game.neighbors[laid.hex][leg.edge])
        for other in game.laid[beyond].legs
        if other.edge == leg.port.edge
    ]


def _extends_its_gauge(game: State, laid: LaidTile, tile: Tile, operator: Operator) -> bool:
    """A first tile at a station meets no other track, and is free."""
    hex, reached = laid.hex, reach.of(game, operator).legs
    for path in tile.paths:
        for edge in path.edges:
            beyond = game.neighbors[hex][edge]
            for leg in game.laid[beyond].legs if beyond else ():
                if leg.edge == (edge + 3) % 6 and leg.path.track == path.track and leg in reached:
                    return True
    trial, new = game.copy(), hex.with_tile(tile, 0)
    board.replace_tile(trial, new)
    joints = _joints(trial, new, operator)
    return any(joints) if joints else hex in reach.of(trial, operator).hexes


def _rebuild_great_cities(game: State, phase: Phase) -> None:
    """When standard gauge wins, they turn brown for nothing."""
    constants = game.rules.constants
    if phase.name != constants["CONVERT_PHASE"]:
        return
    game.note("Standard gauge has won")
    for name, rotation in (("C7", 0), ("C8", constants["C8_ROTATION"])):
        tile = game.rules.tiles[name].rotations[rotation]
        for hex in map(game.rules.hexes.__getitem__, constants[f"{name}_HEXES"]):
            old, copy = game.laid[hex], game.supply[name][0]
            _give_each_city_track(game, hex)
            board.exchange_with_supply(game, tile, copy, old)
            board.lay(game, hex, tile, copy)
            game.note("{} gets tile {}", hex, name)


def _give_each_city_track(game: State, hex: Hex) -> None:
    """Cities merge by their exits, so a printed pair first gets a yellow tile."""
    old = game.laid[hex].tile
    if old.color == "white" and len(old.cities) > 1:
        pairs = (tile for tile in game.rules.tiles.values() if len(tile.cities) == len(old.cities))
        board.replace_tile(game, hex.with_tile(old.ways_to_become(next(pairs))[0], 0))
