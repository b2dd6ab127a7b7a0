"""Which tiles go where. Those of the Stadtbahn have a frame, and so have the hexes that it is to run over."""

from collections.abc import Sequence

from convert18.kit import Entity, Hex, LaidTile, Rulebook, State, Tile, laying, reach, upgrades
from convert18.rules.g_1840 import lines
from convert18.title.tile import Frame


def rules(book: Rulebook) -> None:
    book.replace(upgrades.named_upgrades, odd_upgrades)
    book.adjust(laying.layable_tiles, keep_frames_apart)
    book.replace(
        reach.closed_track,
        lambda game, each: reach.track_of_gauge(game, "broad" if lines.is_stadtbahn(game, each) else "narrow"),
    )


def is_framed(tile: Tile) -> bool:
    return bool(tile.design.parts_of(Frame))


def is_unbuilt_stadtbahn(laid: LaidTile) -> bool:
    return laid.preprinted and is_framed(laid.tile)


def odd_upgrades(game: State, laid: LaidTile) -> tuple[str, ...] | None:
    """Every plain hex gets a halt, and a Stadtbahn halt a second for trams. Landmarks and termini keep their colour."""
    old, tiles = laid.tile, game.rules.tiles.values()
    if old.color == "white" and not old.cities and not old.towns:
        return tuple(tile.name for tile in tiles if tile.color == "yellow" and tile.towns and not tile.cities)
    if old.color == "yellow" and len(old.towns) == 1 and is_framed(old):
        return tuple(tile.name for tile in tiles if tile.color == "green" and len(tile.towns) == 2)
    if old.color == "purple" or laid.hex.id in game.rules.constants["RED_TILES"]:
        return tuple(tile.name for tile in tiles if tile.color == old.color)
    return None


def keep_frames_apart(game: State, layer: Entity, laid: LaidTile, tiles: Sequence[Tile]) -> list[Tile]:
    return [tile for tile in tiles if is_framed(tile) == is_framed(laid.tile)]


def railheads(game: State) -> list[Hex]:
    """Each Stadtbahn line is built from its two ends."""
    first, *others = game.rules.constants["G1840::Game#setup"]
    courses = [*first.values(), *others]  # Some are given twice: whole, and as far as a smaller map has them.
    found = []
    for course in courses:
        if not any(set(course) < set(other) for other in courses):
            on_map = filter(None, map(game.rules.hexes.get, course))
            unbuilt = [hex for hex in on_map if is_unbuilt_stadtbahn(game.laid[hex])]
            found += unbuilt[:1] + unbuilt[1:][-1:]
    return found


def stadtbahn_objection(game: State, laid: LaidTile, tile: Tile) -> str | None:
    is_on_course = set(game.rules.constants["CITY_TRACK_EXITS"][laid.hex.id]).issubset(tile.exits)
    return None if is_on_course else "the Stadtbahn must follow its printed course"


def termini_for(game: State, hex: Hex) -> list[Tile]:
    """The purple tiles that a hex may take. One that the Stadtbahn crosses has its own."""
    constants = game.rules.constants
    own = constants["PURPLE_SPECIAL_TILES"].get(hex.id)
    purple = (tile for tile in game.rules.tiles.values() if tile.color == "purple")
    return [
        tile for tile in purple if (tile.name in own if own else tile.name not in constants["TILES_FIXED_ROTATION"])
    ]
