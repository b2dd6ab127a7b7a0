"""Whatever the state holds, as plain data that is the same in every process."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Mapping, Sequence, Set
from enum import Enum
from functools import cache, singledispatch
from numbers import Number
from typing import Any

from convert18.engine.actions import Action
from convert18.engine.board.graph import Hex, LaidTile, Stop
from convert18.engine.board.links import Link
from convert18.engine.board.stations import Token
from convert18.engine.board.tiles import Tile
from convert18.engine.entities import Entity
from convert18.engine.narration import party
from convert18.engine.rounds import Round
from convert18.engine.routes.legality import Route
from convert18.engine.state import State
from convert18.engine.step import Step
from convert18.engine.stock.certificates import Certificate
from convert18.engine.stock.market import Cell
from convert18.engine.trains.fleet import Train
from convert18.engine.trains.phases import Phase
from convert18.engine.variables import Table, Variable
from convert18.errors import RulebookError

_AS_THEY_ARE = frozenset({type(None), bool, int, float, str})


def plain(value: Any, game: State) -> Any:
    """An entity becomes a party, a piece its id, a record a dict, and a set a sorted list."""
    return value if type(value) in _AS_THEY_ARE else _converted(value, game)


def variables(store: Mapping[Any, Any], game: State) -> dict[str, Any]:
    """The variables, and the entries of tables, that do not have their default."""
    named = {}
    for variable, value in store.items():
        if isinstance(variable, Table):
            if entries := {key: each for key, each in value.items() if each != variable.default}:
                named[variable.name] = plain(entries, game)
        elif value != variable.default:
            named[variable.name] = plain(value, game)
    return dict(sorted(named.items()))


@singledispatch
def _converted(value: Any, game: State) -> Any:
    if not dataclasses.is_dataclass(value):
        raise RulebookError(f"a variable holds a {type(value).__name__}; keep to pieces, tuples, sets and records")
    fields = ((name, getattr(value, name), default) for name, default in _defaults(value.__class__))
    return {name: plain(each, game) for name, each, default in fields if each != default and type(each) is not object}


@cache
def _defaults(kind: Any) -> list[tuple[str, object]]:
    return [
        (each.name, each.default if each.default_factory is dataclasses.MISSING else each.default_factory())
        for each in dataclasses.fields(kind)
    ]


def _sequence(value: Sequence[Any], game: State) -> Any:
    items = [plain(each, game) for each in value]
    return dict(zip(value._fields, items, strict=True)) if hasattr(value, "_fields") else items


def _mapping(value: Mapping[Any, Any], game: State) -> Any:
    if isinstance(next(iter(value), None), Variable):
        return variables(value, game)
    return {_as_key(plain(key, game)): plain(each, game) for key, each in value.items()}


def _as_key(key: Any) -> str:
    if isinstance(key, list | dict):
        return " ".join(map(_as_key, key.values() if isinstance(key, dict) else key))
    return str(key)


def _step(step: Step, game: State) -> str:
    """Its class's name, with a number if its round has an earlier step of that name."""
    name = type(step).__name__
    steps = next((each.steps for each in (game.round, *game.rules.rounds.values()) if step in each.steps), (step,))
    number = [each for each in steps if type(each).__name__ == name].index(step) + 1
    return name.strip("_") + (f" {number}" if number > 1 else "")


def _certificate(cert: Certificate, game: State) -> Any:
    printed = game.rules.printed.certs.get(cert.corporation, {}).get(cert.corporation, ())
    return cert.id if cert in printed else _sequence(cert, game)


def _token(token: Token, game: State) -> Any:
    city = game.placed.get(token)
    return {"owner": token.owner.id, "price": token.price, "kind": token.kind, "city": city and city.signature}


def _route(route: Route, game: State) -> Any:
    stops = [stop.signature for stop in route.stops]
    return {"train": route.train.id, "stops": stops, "revenue": route.revenue, "subsidy": route.subsidy}


_FORMS: dict[type, Callable[[Any, State], Any]] = {
    tuple: _sequence,
    list: _sequence,
    range: _sequence,
    Set: lambda items, game: sorted([plain(each, game) for each in items], key=repr),
    Mapping: _mapping,
    Enum: lambda member, game: member.name,
    Number: lambda number, game: str(number),
    type: lambda kind, game: kind.__name__,
    Action: lambda action, game: action.to_dict(),
    Cell: lambda cell, game: cell.id,
    Certificate: _certificate,
    Entity: lambda entity, game: party(entity),
    Hex: lambda hex, game: hex.id,
    LaidTile: lambda laid, game: {"hex": laid.hex.id, "tile": laid.id, "rotation": laid.tile.rotation},
    Link: lambda link, game: [hex.id for hex in link.hexes],
    Phase: lambda phase, game: phase.name,
    Round: lambda round, game: round.name,
    Route: _route,
    Step: _step,
    Stop: lambda stop, game: stop.signature,
    Tile: lambda tile, game: f"{tile.name}:{tile.rotation}",
    Token: _token,
    Train: lambda train, game: train.id,
}
for _kind, _form in _FORMS.items():
    _converted.register(_kind, _form)
