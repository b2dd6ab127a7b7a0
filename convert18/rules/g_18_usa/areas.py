"""The red areas, whose values are dealt at random, and the metropolises."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from convert18.errors import UnplayableTitle
from convert18.kit import GameVar, Hex, Rulebook, State, board, chance
from convert18.mechanics.places import hex_named
from convert18.title import tile as printed
from convert18.title.board import hexes_from_json
from convert18.title.tile_language import parse_tile

_COLORS = ("yellow", "green", "brown", "gray")
_DRAWN_METROPOLISES = 3
_RED_HEXES = "G18USA::Game#optional_hexes"  # Their tile text, with blanks for the values that are dealt.
_BLANK = re.compile(r"\{\w+\[(\d+)\]\[\d+\]\}")  # It gives its area's place in the deal.

METROPOLISES = GameVar[frozenset[str]](frozenset())


def _areas(constants: Mapping[str, Any]) -> list[dict[str, str]]:
    """In the order of dealing, the tile text of each area's hexes."""
    areas: dict[int, dict[str, str]] = {}
    for names, text in constants[_RED_HEXES][0]["red"].items():
        areas.setdefault(int(_BLANK.findall(text)[0]), {}).update(dict.fromkeys(names.split(), text))
    return [areas[place] for place in sorted(areas)]


def add_red_areas(book: Rulebook) -> None:
    """The title's map lacks them, since chance gives them their values."""
    setup = book.setup
    if _RED_HEXES not in setup.constants:
        raise UnplayableTitle("its file was written by an older release and lacks the red areas, so import it again")
    entries: list[dict[str, object]] = [{"id": hex.id, "color": "empty"} for hex in setup.hexes]
    for area in _areas(setup.constants):
        entries += [{"id": name, "color": "red", "parts": parse_tile(_BLANK.sub("0", area[name]))} for name in area]
    laid_out = hexes_from_json(entries, setup.layout, setup.axes, setup.location_names)
    inland = [replace(hex, adjacent=twin.adjacent) for hex, twin in zip(setup.hexes, laid_out, strict=False)]
    book.setup = replace(setup, hexes=(*inland, *laid_out[len(inland) :]))


def area_of(game: State, hex: Hex) -> list[Hex]:
    """The hexes that make up one red area."""
    return next([game.rules.hexes[name] for name in area] for area in _areas(game.rules.constants) if hex.id in area)


def set_value(game: State, hex: Hex, values: list[int]) -> None:
    revenue = dict(zip(_COLORS, values, strict=True))
    for each in area_of(game, hex):
        parts = game.laid[each].tile.design.parts
        board.redraw(
            game, each, tuple(replace(p, revenue=revenue) if isinstance(p, printed.Stop) else p for p in parts)
        )


def deal_values(game: State) -> None:
    constants = game.rules.constants
    for area, values in zip(_areas(constants), chance.shuffled(game, constants["OFFBOARD_VALUES"]), strict=False):
        set_value(game, game.rules.hexes[next(iter(area))], values)


def draw_metropolises(game: State) -> None:
    METROPOLISES[game] = frozenset({hex_named(game, "New York City").id})
    for name in chance.shuffled(game, game.rules.constants["METROPOLIS_HEXES"])[:_DRAWN_METROPOLISES]:
        found_metropolis(game, game.rules.hexes[name])


def found_metropolis(game: State, hex: Hex) -> None:
    name, rotation = game.rules.constants["METROPOLIS_TILE_FOR_HEX"][hex.id]
    tile = game.rules.tiles[name].rotations[rotation]
    board.exchange_with_supply(game, tile, 0, game.laid[hex])
    board.lay(game, hex, tile, 0)
    METROPOLISES[game] |= {hex.id}
    game.note("{} becomes a metropolis", hex)
