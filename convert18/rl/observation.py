"""What one seat sees, as a vector of fixed length."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import prod
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from convert18.rl.roster import Position
from convert18.rl.symbols import Spelling, Symbols
from convert18.title import Setup, Tile

Array = NDArray[np.float32]

_COLUMNS = {
    "game": ("bank", "turn", "round", "set_length", "stock", "operating", "cert_limit", "pending_revenue", "ending"),
    "players": ("cash", "place", "deciding", "passed", "bankrupt"),
    "operators": (
        *("cash", "started", "floated", "closed", "price", "row", "column", "par"),
        *("place", "operating", "train_limit", "tokens_left", "last_revenue"),
    ),
    "companies": ("value", "revenue", "discount", "closed"),
    "hexes": ("tile", "rotation", "color", "cities", "towns", "slots", "revenue", "cost"),
}
_COLORS = ("white", "yellow", "green", "brown", "gray")
_STOP = 6  # A path's end that is no edge.
_JOINS = tuple(combinations_with_replacement(range(_STOP + 1), 2))
_OTHER_FACTS = 1024


class Observer:
    """The layout of an observation: named sections, one after another."""

    def __init__(self, setup: Setup, symbols: Symbols) -> None:
        roster = symbols.roster
        self._setup, self._symbols = setup, symbols
        self._printed = {place.id: place.tile for place in setup.hexes if not place.empty}
        phases = tuple(phase.name for phase in setup.phases)
        self.axes: dict[str, tuple[tuple[str, ...], ...]] = {
            "game": (_COLUMNS["game"],),
            "phase": (phases,),
            "players": (roster.players, _COLUMNS["players"]),
            "operators": (roster.operators, _COLUMNS["operators"]),
            "companies": (roster.companies, _COLUMNS["companies"]),
            "owners": ((*roster.operators, *roster.companies), roster.holders),
            "shares": (roster.operators, roster.holders),
            "bids": ((*roster.operators, *roster.companies), roster.players),
            "trains": ((*roster.operators, "depot", "market"), symbols.trains),
            "hexes": (symbols.hexes, _COLUMNS["hexes"]),
            "track": (symbols.hexes, tuple(f"{a}-{b}".replace(str(_STOP), "stop") for a, b in _JOINS)),
            "stations": (symbols.hexes, roster.operators),
            "tile_supply": (tuple(setup.tiles),),
            "other": (tuple(map(str, range(_OTHER_FACTS))),),
            "decision": (("chosen", "last"), symbols.names),
        }
        self._shapes = {name: tuple(map(len, axes)) for name, axes in self.axes.items()}
        *starts, self.size = accumulate(map(prod, self._shapes.values()), initial=0)
        self._starts = dict(zip(self.axes, starts, strict=True))
        self._indices = {
            name: [{label: index for index, label in enumerate(axis)} for axis in axes]
            for name, axes in self.axes.items()
        }

    def sections(self, observation: Array) -> dict[str, Array]:
        """Views of an observation, each in its own shape."""
        return {
            name: observation[self._starts[name] :][: prod(shape)].reshape(shape)
            for name, shape in self._shapes.items()
        }

    def of_position(self, position: Position, seat: int) -> Array:
        """All but the decision in progress. A fact that has no place in its section goes to `other`."""
        observation = np.zeros(self.size, np.float32)
        sections, names = self.sections(observation), self._symbols.roster.names(position, seat)
        for section, *labels, amount in (*_game(position), *_parties(position), *_pieces(position)):
            labels = [names.get(label, label) for label in labels]
            indices = tuple(axis.get(label) for axis, label in zip(self._indices[section], labels, strict=True))
            if None in indices:
                sections["other"][_bucket(" ".join((section, *labels)))] += amount
            else:
                sections[section][indices] += amount
        self._draw_map(position, sections["hexes"], sections["track"])
        for fact, amount in _leaves("", _remainder(position), names):
            sections["other"][_bucket(fact)] += amount
        return observation

    def with_decision(self, observation: Array, chosen: Spelling) -> Array:
        observation = observation.copy()
        counts, last = self.sections(observation)["decision"]
        indices = [self._symbols.index[symbol] for symbol in chosen]
        np.add.at(counts, indices, 1)
        last[indices[-1:]] = 1
        return observation

    def _draw_map(self, position: Position, hexes: Array, track: Array) -> None:
        colors = next((phase.tiles for phase in self._setup.phases if phase.name == position["phase"]), ())
        numbers = self._indices["tile_supply"][0]
        for row, (hex, tile) in enumerate(self._printed.items()):
            facts = position["map"].get(hex, {})
            name, rotation = facts.get("tile", "").rpartition("-")[0], facts.get("rotation", 0)
            figures, joins = _tile(self._setup.tiles[name].tile if name in numbers else tile, rotation, colors)
            hexes[row] = (numbers.get(name, -1) + 1, rotation, *figures)
            track[row, joins] = 1


@lru_cache(maxsize=4096)
def _tile(tile: Tile, rotation: int, colors: tuple[str, ...]) -> tuple[tuple[int, ...], list[int]]:
    def revenue(printed: int | Mapping[str, int]) -> int:
        if isinstance(printed, int):
            return printed
        return next((printed[color] for color in reversed(colors) if color in printed), 0)

    figures = (
        _COLORS.index(tile.color) if tile.color in _COLORS else len(_COLORS),
        len(tile.cities),
        len(tile.towns),
        sum(city.slots for city in tile.cities),
        max((revenue(stop.revenue) for stop in tile.stops), default=0),
        sum(upgrade.cost for upgrade in tile.upgrades),
    )
    ends = ([_STOP if end.edge is None else (end.edge + rotation) % 6 for end in (p.a, p.b)] for p in tile.paths)
    return figures, [_JOINS.index((min(pair), max(pair))) for pair in ends]


# Each of these gives facts: a section, a label on each of its axes, and an amount.


def _game(position: Position) -> Iterator[tuple[Any, ...]]:
    round = position["round"]
    figures = (
        *(position["bank"]["cash"], round["turn"], round["number"], round["set_length"]),
        *(round["kind"] == "stock", round["kind"] == "operating"),
        *(position["cert_limit"], position["pending_revenue"], position["end"]["triggered"] is not None),
    )
    yield from (("game", column, figure) for column, figure in zip(_COLUMNS["game"], figures, strict=True))
    yield "phase", position["phase"], 1
    for bid in position["bids"]:
        yield "bids", bid["lot"], bid["bidder"], bid["price"]


def _parties(position: Position) -> Iterator[tuple[Any, ...]]:
    def row(section: str, party: str, *figures: float | None) -> Iterator[tuple[Any, ...]]:
        return ((section, party, *cell) for cell in zip(_COLUMNS[section], figures, strict=True) if cell[1])

    def place(order: list[str], name: str) -> int:
        return order.index(name) + 1 if name in order else 0

    round = position["round"]
    for name, facts in position["players"].items():
        party, turn = f"player:{name}", place(position["order"]["players"], name)
        yield from row(
            "players", party, facts["cash"], turn, round["decider"] == name, party in round["passed"], facts["bankrupt"]
        )
    for name, facts in position["corporations"].items():
        party = f"corporation:{name}"
        yield from row(
            *("operators", party, facts["cash"], facts["started"], facts["floated"], facts["closed"]),
            *(*_cell(facts["price"]), _cell(facts["par"])[0], place(round["order"], party), round["operator"] == name),
            facts["train_limit"],
            sum(token["city"] is None for token in facts["tokens"]),
            (facts["last_run"] or {}).get("revenue"),
        )
        if facts["owner"]:
            yield "owners", party, facts["owner"], 1
    for name, facts in position["companies"].items():
        yield from row("companies", f"company:{name}", *(facts[column] for column in _COLUMNS["companies"]))
        if facts["owner"]:
            yield "owners", f"company:{name}", facts["owner"], 1


def _cell(cell: str | None) -> list[int]:
    return [int(figure) for figure in (cell or "0,0,0").split(",")]


def _pieces(position: Position) -> Iterator[tuple[Any, ...]]:
    holders = {"bank": position["bank"], "market": position["market"]}
    holders |= {f"player:{name}": facts for name, facts in position["players"].items()}
    holders |= {f"corporation:{name}": facts for name, facts in position["corporations"].items()}
    for holder, facts in holders.items():
        yield from (("shares", f"corporation:{name}", holder, percent) for name, percent in facts["shares"].items())
        if "ipo" in facts.get("certificates", ()):
            yield "shares", holder, "ipo", facts["offering"]
    fleets = {holder: facts.get("trains", ()) for holder, facts in holders.items()}
    fleets |= {"depot": position["depot"]["upcoming"], "market": position["depot"]["discarded"]}
    for holder, fleet in fleets.items():
        for train in fleet:
            turned = position["trains"]["changed"].get(train, {})
            yield "trains", holder, turned.get("name", train.rpartition("-")[0]), 1
    for hex, facts in position["map"].items():
        for tokens in facts.get("stations", {}).values():
            yield from (("stations", hex, f"corporation:{token['owner']}", 1) for token in tokens if token)
    yield from (("tile_supply", name, len(copies)) for name, copies in position["tile_supply"].items())


def _remainder(position: Position) -> dict[str, Any]:
    """The step, the title's own variables, and all else that has no section."""
    round = position["round"]
    remainder = {name: round[name] for name in ("name", "step", "acting", "steps_done", "agenda")}
    remainder |= {"variables": position["variables"], "obsolete": position["trains"]["obsolete"]}
    for hex, facts in position["map"].items():
        remainder[f"hex {hex}"] = {name: facts.get(name) for name in ("reserved", "markers", "icons")}
    for section, kind in (("players", "player"), ("corporations", "corporation"), ("companies", "company")):
        for name, facts in position[section].items():
            powers = {ability["kind"]: ability.get("count", 1) for ability in facts["abilities"]}
            charter = {key: facts.get("charter", {}).get(key) for key in ("type", "share_percent")}
            remainder[f"{kind}:{name}"] = {"markers": facts["markers"], "abilities": powers, **charter}
    return remainder


def _leaves(path: str, value: Any, names: Mapping[str, str]) -> Iterator[tuple[str, float]]:
    """Each number under its path, and each text as a 1 under its path and itself."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if inner is not None:
                yield from _leaves(f"{path}/{names.get(key, key)}", inner, names)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(path, inner, names)
    elif isinstance(value, str):
        yield f"{path}={names.get(value, value)}", 1
    elif value is not None:
        yield path, value


def _bucket(fact: str) -> int:
    return crc32(fact.encode()) % _OTHER_FACTS
