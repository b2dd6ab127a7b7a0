"""The printed map and the supply of tiles."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from convert18.title.frozen import count_of
from convert18.title.geometry import STEPS, Axes, position
from convert18.title.tile import Tile

_BLANK = Tile("blank", "white")


@dataclass(frozen=True, slots=True)
class TileSupply:
    tile: Tile
    count: int | None
    """None where the supply is unlimited."""
    hidden: bool = False
    extra: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def from_json(cls, entry: Mapping[str, Any]) -> "TileSupply":
        tile = Tile.from_json(entry["name"], entry["color"], entry.get("parts", ()))
        return cls(tile, count_of(entry["count"]), entry.get("hidden", False), entry.get("extra", {}))


@dataclass(frozen=True, slots=True)
class Hex:
    id: str
    x: int
    y: int
    tile: Tile
    """The printed tile, named after the hex unless it is from the catalogue. An empty hex has a blank white one."""
    tile_index: int
    """Game files call the printed tile `<tile.name>-<tile_index>`."""
    adjacent: tuple[str | None, ...]
    """The hex beyond each edge, whatever the border. Empty hexes count."""
    location_name: str | None = None
    hide_location_name: bool = False
    empty: bool = False
    """It only holds a place in the grid."""


def hexes_from_json(
    entries: Sequence[Mapping[str, Any]], layout: str | None, axes: Axes, names: Mapping[str, str]
) -> tuple[Hex, ...]:
    places = [position(entry["id"], axes) for entry in entries]
    ids = {place: entry["id"] for place, entry in zip(places, entries, strict=True)}
    steps = STEPS.get(layout or "")
    hexes = []
    for (x, y), entry in zip(places, entries, strict=True):
        name, empty = entry["id"], entry["color"] == "empty"
        tile = Tile.from_json(entry.get("tile", name), entry["color"], entry.get("parts", ()))
        hexes.append(
            Hex(
                id=name,
                x=x,
                y=y,
                tile=_BLANK if empty else tile,
                tile_index=entry.get("index", 0),
                adjacent=tuple([ids.get((x + dx, y + dy)) for dx, dy in steps]) if steps else (None,) * 6,
                location_name=None if empty else names.get(name),
                hide_location_name=entry.get("hide_location_name", False),
                empty=empty,
            )
        )
    return tuple(hexes)
