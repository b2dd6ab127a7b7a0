"""The set-up form: a set-up flattened for comparison with the Ruby engine."""

from collections.abc import Iterable, Mapping
from typing import Any

from convert18.title.frozen import UNLIMITED
from convert18.title.setup import Setup
from convert18.title.tile import End, Path, Tile
from convert18.title.trains import Distance, Phase, Train


def setup_form(setup: Setup) -> dict[str, Any]:
    withheld = form_sections(setup.unknown | setup.partial)
    return {section: None if section in withheld else value for section, value in flattened(setup).items()}


def form_sections(sections: Iterable[str]) -> set[str]:
    """Where the form has these sections of a title file."""
    return {"corporations" if section == "minors" else section for section in sections}


def flattened(setup: Setup) -> dict[str, Any]:
    """Every section of the form, with whatever is known of it."""
    money = setup.money
    hexes = {place.id: place for place in setup.hexes if not place.empty}
    return {
        "trains": _trains(setup.trains),
        "phases": [_phase(phase) for phase in setup.phases],
        "market": [[[cell.price, *cell.types] if cell else None for cell in row] for row in setup.market.rows],
        "tiles": {
            name: {"count": UNLIMITED if supply.count is None else supply.count, **_tile(supply.tile)}
            for name, supply in setup.tiles.items()
            if supply.count != 0
        },
        "hexes": {
            name: {**_tile(place.tile), "adjacent": [other if other in hexes else None for other in place.adjacent]}
            for name, place in hexes.items()
        },
        "game_end": dict(setup.game_end),
        "money": {
            "bank": money.bank or 0,
            "players": [money.starting_cash] * setup.players,
            "cert_limit": money.cert_limit,
        },
        "companies": {
            company.sym: {"value": company.value, "revenue": company.extra.get("revenue_text", company.revenue)}
            for company in setup.companies
        },
        "corporations": {
            operator.sym: {"tokens": list(operator.tokens), "homes": list(operator.coordinates)}
            for operator in (*setup.corporations, *setup.minors)
        },
    }


def _trains(trains: Iterable[Train]) -> list[dict[str, Any]]:
    by_name: dict[str, dict[str, Any]] = {}
    for train in trains:
        if train.count == 0:
            continue
        entry = by_name.setdefault(train.name, _train(train))
        entry["count"] = (
            UNLIMITED if train.count is None or entry["count"] == UNLIMITED else entry["count"] + train.count
        )
        fired = (event for event in train.events if train.count is None or event.when <= train.count)
        entry["events"] += [event.type for event in sorted(fired, key=lambda event: event.when)]
    return list(by_name.values())


def _train(train: Train) -> dict[str, Any]:
    return {
        "name": train.name,
        "count": 0,
        "price": train.price,
        "distance": [_distance(row) for row in train.distance] if isinstance(train.distance, tuple) else train.distance,
        "rusts_on": list(train.rusts_on),
        "obsolete_on": list(train.obsolete_on),
        "available_on": train.available_on,
        "variants": list(dict.fromkeys(variant.name for variant in train.variants if variant.name != train.name)),
        "events": [],
    }


def _distance(row: Distance) -> dict[str, Any]:
    stated = {"nodes": list(row.nodes), "pay": row.pay, "visit": row.visit, "multiplier": row.multiplier, **row.extra}
    return {key: value for key, value in stated.items() if value is not None}


def _phase(phase: Phase) -> dict[str, Any]:
    return {
        "name": phase.name,
        "on": list(phase.on),
        "train_limit": _copy(phase.train_limit),
        "tiles": list(phase.tiles),
        "operating_rounds": phase.operating_rounds,
        "status": list(phase.status),
    }


def _tile(tile: Tile) -> dict[str, Any]:
    stop_names = {stop.node: f"_{place}" for place, stop in enumerate(tile.stops)}
    return {
        "color": tile.color,
        "stops": [{"kind": stop.kind, "revenue": _copy(stop.revenue), "slots": stop.slots} for stop in tile.stops],
        "paths": sorted(_path(path, stop_names) for path in tile.paths),
        "labels": list(tile.labels),
        "cost": sum(upgrade.cost for upgrade in tile.upgrades),
        "impassable": sorted(border.edge for border in tile.borders if border.type == "impassable"),
    }


def _path(path: Path, stop_names: Mapping[int, str]) -> str:
    ends = "-".join(sorted(_end(end, stop_names) for end in (path.a, path.b)))
    return ends if path.track == "broad" else f"{ends} {path.track}"


def _end(end: End, stop_names: Mapping[int, str]) -> str:
    if end.node is not None:
        return stop_names.get(end.node, "j")
    return f"{end.edge}:{end.lane}/{end.lanes}" if end.lanes > 1 else str(end.edge)


def _copy(value: int | Mapping[str, int] | None) -> int | dict[str, int] | None:
    return dict(value) if isinstance(value, Mapping) else value
