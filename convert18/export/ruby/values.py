"""The sections of a title file as the values that upstream's engine reads: its keys, its symbols and its codes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from convert18.export.ruby.syntax import Symbol, symbol_keys, symbols
from convert18.importer.base_game.tables import standard_catalogue
from convert18.title import Tile, format_tile
from convert18.title.frozen import UNLIMITED
from convert18.title.market import CELL_TYPES

Entry = Mapping[str, Any]

_LETTERS = {kind: letter for letter, kind in CELL_TYPES.items()}
# The engine takes a list for these only where there are several.
_ALONE_IF_ONE = ("rusts_on", "obsolete_on", "on", "when", "coordinates", "destination_coordinates")
_RULES_IN_TEXT = ("CURRENCY_FORMAT_STR", "OPERATING_ROUND_NAME", "OPERATION_ROUND_SHORT_NAME")
_RULES_THAT_LIST_NAMES = ("PRESIDENT_SALES_TO_MARKET", "TRAIN_AUTOROUTE_GROUPS")
_KEYED_BY_SYMBOLS = (
    *("MARKET_TEXT", "GAME_END_REASONS_TEXT", "GAME_END_REASONS_TIMING_TEXT"),
    "GAME_END_DESCRIPTION_REASON_MAP_TEXT",
)


def rule(name: str, value: Any) -> Any:
    is_text = name in _RULES_IN_TEXT or (name in _RULES_THAT_LIST_NAMES and isinstance(value, list))
    return value if is_text else symbols(value)


def other_constant(name: str, value: Any) -> Any:
    """JSON does not say what was a symbol, and in the browser a symbol is its text."""
    return symbol_keys(value) if name in _KEYED_BY_SYMBOLS and isinstance(value, Mapping) else value


def bank(amount: int | str) -> int | Symbol:
    return amount if isinstance(amount, int) else Symbol(UNLIMITED)


def trains(entries: Sequence[Entry]) -> list[Any]:
    def train(entry: Entry) -> dict[Any, Any]:
        renamed = {"num" if key == "count" else key: value for key, value in entry.items()}
        return _card(renamed, track_type=symbols, distance=_string_keyed, events=_string_keyed, variants=trains)

    return list(map(train, entries))


def phases(entries: Sequence[Entry]) -> list[Any]:
    return [_card(entry, train_limit=symbols, tiles=symbols, events=_string_keyed) for entry in entries]


def companies(entries: Sequence[Entry]) -> list[Any]:
    return [_card(entry, type=symbols, meta=symbol_keys, abilities=_abilities) for entry in entries]


def operators(entries: Sequence[Entry]) -> list[Any]:
    with_tokens = ({**entry, "tokens": entry.get("tokens", [])} for entry in entries)
    return [_card(entry, type=symbols, capitalization=symbols, abilities=_abilities) for entry in with_tokens]


def _abilities(entries: Sequence[Entry]) -> list[Any]:
    return list(map(_card, entries))


def _card(entry: Entry, **conversions: Callable[[Any], Any]) -> dict[Any, Any]:
    card: dict[Any, Any] = {}
    for key, value in _with_extra(entry).items():
        if key in conversions and key in entry and value is not None:
            value = conversions[key](value)
        elif key in _ALONE_IF_ONE and key in entry and isinstance(value, list) and len(value) == 1:
            value = value[0]
        # The importer keeps the quotes of a key that was not a symbol.
        card[key[1:-1] if len(key) > 1 and key[0] == key[-1] == "'" else Symbol(key)] = value
    return card


def _with_extra(entry: Entry) -> dict[str, Any]:
    stated = {key: value for key, value in entry.items() if key != "extra"}
    return stated | {key: value for key, value in entry.get("extra", {}).items() if key not in stated}


def _string_keyed(rows: Any) -> Any:
    return list(map(_with_extra, rows)) if isinstance(rows, list) else rows


def market(section: Entry) -> list[Any]:
    return [list(map(_cell, row)) for row in section["rows"]]


def _cell(cell: Entry | None) -> Any:
    if cell is None:
        return ""
    types = cell.get("types", [])
    if cell.get("info") or cell["price"] < 0 or not all(kind in _LETTERS for kind in types):
        return symbol_keys({**cell, "types": symbols(types)})
    return f"{cell['price']}{''.join(_LETTERS[kind] for kind in types)}"


def tiles(entries: Sequence[Entry]) -> dict[str, Any]:
    def amount(tile: Entry) -> Any:
        if _is_standard(tile["name"], tile) and not tile.get("hidden") and not tile.get("extra"):
            return tile["count"]
        own = {key: tile[key] for key in ("count", "color", "hidden", "extra") if key in tile}
        return _with_extra(own | {"code": format_tile(tile.get("parts", ()))})

    return {tile["name"]: amount(tile) for tile in entries}


def hexes(entries: Sequence[Entry]) -> dict[Any, Any]:
    """Hexes are grouped as they were, since game files name a printed tile by its place in its group."""
    groups: dict[str, list[tuple[list[str], str]]] = {}
    for place in entries:
        is_named = _is_standard(place.get("tile", ""), place)
        code = place["tile"] if is_named else format_tile(place.get("parts", ()))
        of_color = groups.setdefault(place["color"], [])
        if of_color and of_color[-1][1] == code and (place.get("index") or place["color"] == "empty"):
            of_color[-1][0].append(place["id"])
        else:
            of_color.append(([place["id"]], code))
    return {Symbol(color): {tuple(ids): code for ids, code in found} for color, found in groups.items()}


def _is_standard(name: str, entry: Entry) -> bool:
    standard = standard_catalogue().get(name)
    own = Tile.from_json(name, entry["color"], entry.get("parts", ()))
    return standard is not None and Tile.from_json(name, *standard) == own
