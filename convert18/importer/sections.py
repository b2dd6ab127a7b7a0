"""Shapes the plain values of each section into the entries of a title file."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from convert18.errors import TitleError, did_you_mean
from convert18.importer.base_game.tables import Catalogue, Parts
from convert18.importer.faults import Invalid
from convert18.importer.placing import locations_in
from convert18.importer.spelling import as_json
from convert18.ruby.values import location_of
from convert18.title.entries import Entry, cell_entry, entry, train_entry
from convert18.title.geometry import split_coordinate
from convert18.title.tile_language import shared_parts


def _parts(code: Any, owner: str, what: str) -> Parts:
    if not isinstance(code, str):
        raise Invalid(f"{what} {owner} must be described by a string", location_of(owner))
    try:
        return shared_parts(code)
    except TitleError as error:
        raise Invalid(f"{what} {owner}: {error}", location_of(code) or location_of(owner)) from None


class Shaper:
    """Entries that come out the same are shared, which makes the search for differences quick."""

    def __init__(self, catalogue: Catalogue, cell_types: Mapping[str, str]) -> None:
        self._catalogue = catalogue
        self._cell_types = cell_types
        self._hexes: dict[tuple[Any, ...], Entry] = {}
        self._tiles: dict[object, Entry] = {}
        self._entries: dict[tuple[str, str], Entry] = {}
        self._cells: dict[str, Entry | None] = {}
        self._shapes: Mapping[str, Callable[[Any], Any]] = {
            "trains": partial(self._each, "train"),
            "phases": partial(self._each, "phase"),
            "companies": partial(self._each, "company"),
            "corporations": partial(self._each, "corporation"),
            "minors": partial(self._each, "minor"),
            "market": lambda market: market | {"rows": [list(map(self._cell, row)) for row in market["rows"]]},
            "tiles": lambda tiles: list(map(self._tile, tiles)),
            "hexes": self._board,
        }

    def shape(self, section: str, value: Any) -> Any:
        return self._shapes.get(section, as_json)(value)

    def _each(self, kind: str, items: list[dict[str, Any]]) -> list[Entry]:
        entries = []
        for item in items:
            key = (kind, repr(item))
            if key not in self._entries:
                name = "name" if kind in ("train", "phase") else "sym"
                if not isinstance(item.get(name), str):
                    raise Invalid(f"the {name} of a {kind} must be a string", next(locations_in(item), None))
                self._entries[key] = train_entry(as_json(item)) if kind == "train" else entry(kind, as_json(item))
            entries.append(self._entries[key])
        return entries

    def _cell(self, cell: Any) -> Entry | None:
        if isinstance(cell, str):
            return self._cells.get(cell) or self._cells.setdefault(cell, cell_entry(cell, self._cell_types))
        if cell is not None and not isinstance(cell, dict):
            raise Invalid(f"a cell of the market must be a string, such as '100p', not {cell!r}")
        return cell_entry(cell)

    def _tile(self, tile: Mapping[str, Any]) -> Entry:
        key = repr(tile) if "code" in tile else tuple(tile.values())
        if key not in self._tiles:
            self._tiles[key] = self._new_tile(tile)
        return self._tiles[key]

    def _new_tile(self, tile: Mapping[str, Any]) -> Entry:
        name = tile["name"]
        if "code" in tile:
            color, parts = tile["color"], _parts(tile["code"], name, "tile")
        elif name in self._catalogue:
            color, parts = self._catalogue[name]
        else:
            hint = did_you_mean(name, self._catalogue)
            raise Invalid(f"there is no tile {str(name)!r} in the catalogue.{hint}", location_of(name))
        if "label" in tile:
            # The new label takes the old one's place, since game files count a tile's parts.
            label = {"kind": "label", "text": tile["label"]}
            parts = [label if part["kind"] == "label" else part for part in parts]
            parts = [part for part in (*parts, *([label] * (label not in parts))) if part is not label or tile["label"]]
        optional = {"hidden": tile["hidden"], "parts": parts, "extra": as_json(tile.get("extra"))}
        return {"name": name, "color": color, "count": tile["count"]} | {k: v for k, v in optional.items() if v}

    def _board(self, board: Mapping[str, Any]) -> list[Entry]:
        entries = []
        for color, groups in board["groups"].items():
            for coordinates, code in groups.items():
                for index, coordinate in enumerate(coordinates):
                    hidden = coordinate in board["hidden_names"]
                    key = (coordinate, color, code if isinstance(code, str) else None, index, hidden)
                    entries.append(self._hexes.get(key) or self._hexes.setdefault(key, self._new_hex(*key)))
        return entries

    def _new_hex(self, coordinate: str, color: str, code: str | None, index: int, hidden: bool) -> Entry:
        try:
            split_coordinate(coordinate)
        except TitleError as error:
            raise Invalid(str(error), location_of(coordinate)) from None
        if color == "empty":
            return {"id": coordinate, "color": color}
        named = code if code is not None and code in self._catalogue else None
        color, parts = self._catalogue[named] if named else (color, _parts(code, coordinate, "hex"))
        optional = {"tile": named, "index": index, "hide_location_name": hidden, "parts": parts}
        return {"id": coordinate, "color": color} | {key: value for key, value in optional.items() if value}
