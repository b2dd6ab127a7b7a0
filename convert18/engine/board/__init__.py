"""The map: tiles, the graph that they make, stations and markers. The names here change what lies on a hex."""

from convert18.engine.board.changes import (
    exchange_with_supply,
    is_impassable,
    lay,
    redraw,
    remove_border,
    remove_icons,
    replace_tile,
    set_passable,
    tile_on,
)
from convert18.engine.board.links import links_of

__all__ = [
    "exchange_with_supply",
    "is_impassable",
    "lay",
    "links_of",
    "redraw",
    "remove_border",
    "remove_icons",
    "replace_tile",
    "set_passable",
    "tile_on",
]
