"""The whole set-up: the set-up form, with every field and every default added. `setup.schema.json` describes it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import fields, is_dataclass
from typing import Any

from convert18.export.output import STAMP, Export, stamped
from convert18.importer.base_game.tables import defaults
from convert18.ruby import to_plain
from convert18.title import Ability, Corporation, Hex, Operator, Setup, Tile, TitleData, Train, dumps
from convert18.title.entries import rules_entry
from convert18.title.frozen import UNLIMITED
from convert18.title.setup_form import flattened, form_sections
from convert18.title.tile import End, FutureLabel, Part, Path, Stop
from convert18.title.tile_language import KEYS

SETUP_VERSION = 1
_SUMMED = ("count", "variants", "events")  # The form has these for all the trains of one name.

Json = dict[str, Any]


def export_setup(title: TitleData, setup: Setup) -> Export:
    text = dumps({"written_by": STAMP} | whole_setup(title, setup))
    return Export({"": stamped(text)}, tuple(f"a gap in {gap}" for gap in setup.gaps))


def whole_setup(title: TitleData, setup: Setup) -> Json:
    """One set-up as plain JSON. It has all that `setup.to_dict()` has, in the same places."""
    sections = _sections(setup)
    unknown = form_sections(setup.unknown) | ({"market_layout"} if "market" in setup.unknown else set())
    partial = form_sections(setup.partial) - unknown
    return {
        "setup_version": SETUP_VERSION,
        "title": title.name,
        "folder": title.folder,
        "players": setup.players,
        "optional_rules": list(setup.optional_rules),
        "meta": _plain(title.meta),
        "gaps": [_plain(gap, "when", "partial") | {"when": gap.when.to_json()} for gap in setup.gaps],
        **{name: None if name in unknown | partial else section for name, section in sections.items()},
        "partial": {name: sections[name] for name in sorted(partial)},
        "duplicates": {
            "trains": [_train(train) for train in _sharing([t for t in setup.trains if t.count != 0], "name")],
            "companies": _plain(_sharing(setup.companies, "sym")),
            "corporations": list(map(_operator, _sharing((*setup.corporations, *setup.minors), "sym"))),
        },
        "rule_code": [{"kind": item.kind, "name": item.name} for item in title.rule_code],
    }


def standard_rules() -> Json:
    """The rule constants of a title that states none."""
    return rules_entry(to_plain(defaults().constants))


def _sections(setup: Setup) -> Json:
    form, money, market = flattened(setup), setup.money, setup.market
    trains = {train.name: train for train in reversed(setup.trains) if train.count != 0}
    hexes = {place.id: place for place in setup.hexes if not place.empty}
    return {
        "money": form["money"]
        | {"unlimited_bank": money.bank is None, "starting_cash": money.starting_cash}
        | {"cert_limits": _plain(money.cert_limits)},
        "game_end": form["game_end"],
        "rules": standard_rules() | _plain(setup.rules),
        "rounds": _plain(setup.rounds),
        "trains": [_train(trains[entry["name"]]) | {key: entry[key] for key in _SUMMED} for entry in form["trains"]],
        "phases": _plain(setup.phases),
        "market": form["market"],
        "market_layout": {
            "shape": market.shape,
            **_plain(market, "rows", "hex_market"),
            "texts": [_plain(cell, "price", "types") for cell in market.cells() if cell.info],
        },
        "companies": {each.sym: _plain(each) | form["companies"][each.sym] for each in setup.companies},
        "corporations": {each.sym: _operator(each) for each in (*setup.corporations, *setup.minors)},
        "grid": {
            "layout": setup.layout,
            "axes": _plain(setup.axes),
            "empty_hexes": {place.id: {"x": place.x, "y": place.y} for place in setup.hexes if place.empty},
        },
        "location_names": dict(setup.location_names),
        "hexes": {name: _place(hexes[name], entry) for name, entry in form["hexes"].items()},
        "tiles": {
            name: entry | _plain(setup.tiles[name], "tile", "count") | _parts(setup.tiles[name].tile)
            for name, entry in form["tiles"].items()
        },
        "constants": _plain(setup.constants),
    }


def _plain(value: Any, *without: str) -> Any:
    """A copy as JSON holds it. An object of the model gives each of its fields but those named."""
    if value is None or isinstance(value, str | int | float):
        return value
    if is_dataclass(value):
        found = {field.name: _plain(getattr(value, field.name)) for field in fields(value) if field.name not in without}
        own = found.pop("fields") if isinstance(value, Ability) else {}
        return found | own
    if isinstance(value, Mapping):
        return {str(key): _plain(inner) for key, inner in value.items()}
    return list(map(_plain, value))


def _sharing(entries: Sequence[Any], key: str) -> list[Any]:
    """The entries that the form, which goes by name, cannot tell apart."""
    uses = Counter(getattr(entry, key) for entry in entries)
    return [entry for entry in entries if uses[getattr(entry, key)] > 1]


def _train(train: Train) -> Json:
    return {
        **_train_form(train),
        "count": UNLIMITED if train.count is None else train.count,
        "variants": [variant.name for variant in train.variants],
        "events": [event.type for event in train.events],
        "variant_details": list(map(_train_form, train.variants)),
        "event_details": _plain(train.events),
    }


def _train_form(train: Train) -> Json:
    form: Json = _plain(train, "count", "events", "variants", "stated")
    return form


def _operator(operator: Operator) -> Json:
    kind = "corporation" if isinstance(operator, Corporation) else "minor"
    homes = {"homes": list(operator.coordinates), "home_cities": [city for _, city in operator.homes]}
    return {"kind": kind, **_plain(operator, "coordinates", "city"), **homes}


def _place(place: Hex, entry: Json) -> Json:
    return {**_plain(place, "id", "tile", "empty"), "tile": place.tile.name, **entry, **_parts(place.tile)}


def _parts(tile: Tile) -> Json:
    return {"parts": list(map(_part, tile.parts))}


def _part(part: Part) -> Json:
    if isinstance(part, Stop):
        return {key: _plain(getattr(part, key)) for key in ("kind", "index", "node", *KEYS[part.kind])}
    if isinstance(part, Path):
        lanes = {"a_lane": [part.a.lanes, part.a.lane], "b_lane": [part.b.lanes, part.b.lane]}
        return {"kind": "path", "a": _end(part.a), "b": _end(part.b), **lanes, **_plain(part, "a", "b")}
    return {"kind": "future_label" if isinstance(part, FutureLabel) else type(part).__name__.lower(), **_plain(part)}


def _end(end: End) -> int | str:
    return f"_{end.node}" if end.edge is None else end.edge
