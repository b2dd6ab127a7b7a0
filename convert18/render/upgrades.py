"""Which tiles may replace which, by the standard rules of colour, label, stops and track."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from convert18.engine.board.tiles import COLORS, tile_at
from convert18.engine.board.tiles import Tile as TurnedTile
from convert18.title import Hex, Setup, Tile, TitleData
from convert18.title.tile import FutureLabel

_NEXT_COLOR = dict(pairwise(COLORS))


class Upgrades(NamedTuple):
    """Tiles of the supply and printed hexes that all have the same upgrades."""

    tiles: list[Tile]
    hexes: list[Hex]
    successors: tuple[Tile, ...]


def upgrade_chart(setup: Setup, supply: Sequence[Tile]) -> list[Upgrades]:
    """In the order of their colours. What has no upgrade is left out."""
    candidates = defaultdict(list)
    for tile in supply:
        candidates[tile.color, _label(tile)].append(tile_at(tile, 0))
    rows: dict[tuple[Tile, ...], Upgrades] = {}

    def row(old: Tile) -> Upgrades:
        color = _NEXT_COLOR.get(old.color, "")
        label = next((each.label for each in old.parts_of(FutureLabel) if each.color == color), _label(old))
        successors = _successors(old, candidates[color, label])
        return rows.setdefault(successors, Upgrades([], [], successors))

    places = {place.id: place for place in setup.hexes if not place.empty}.values()
    for place in sorted(places, key=lambda each: len(each.tile.parts)):  # The plainest stands for its row.
        row(place.tile).hexes.append(place)
    for tile in supply:
        row(tile).tiles.append(tile)
    chart = (each for each in rows.values() if each.successors)
    return sorted(chart, key=lambda each: COLORS.index(each.successors[0].color))


def has_own_upgrades(title: TitleData) -> bool:
    """Whether the title's rule code has a say in upgrades, so that the chart may be wrong for it."""
    return any("upgrade" in item.name.lower() for item in title.rule_code)


def _label(tile: Tile) -> str | None:
    return tile.labels[-1] if tile.labels else None


def _successors(old: Tile, candidates: Sequence[TurnedTile]) -> tuple[Tile, ...]:
    if not candidates:
        return ()
    before = tile_at(old, 0)
    wide_enough = (each for each in candidates if len(each.exits) >= len(before.exits) and before.stops_match(each))
    return tuple(each.design for each in wide_enough if not before.paths or before.could_become(each))
