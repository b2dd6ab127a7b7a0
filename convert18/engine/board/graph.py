"""The map as a graph. A laid tile is one tile lying on one hex. It never changes, so all games of a ruleset share it.

Each edge, lane, stop and junction of a hex has a bit, so that what a route has used is one integer.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from typing_extensions import override

from convert18.engine.board.tiles import Tile
from convert18.title import tile as printed

if TYPE_CHECKING:
    from convert18.engine.board.links import Walk


class Hex:
    """A place on the map. What lies on it is `game.laid[hex]`."""

    def __init__(self, id: str, location_name: str | None, bit_numbers: Iterator[int]) -> None:
        self.id = id
        self.location_name = location_name
        self.adjacent: tuple[Hex | None, ...] = ()  # Whatever the border.
        self.tiles_join_any_gauge = False  # Whether track that is laid here leads on into track of another gauge.
        self.approaches_merge = True  # Whether paths to a town on one branch count as one piece of track.
        self._bit_numbers = bit_numbers
        self._bits: dict[Hashable, int] = {}
        self._laid: dict[tuple[Tile, int, bool], LaidTile] = {}

    def bit(self, *part: Hashable) -> int:
        return self._bits.get(part) or self._bits.setdefault(part, 1 << next(self._bit_numbers))

    def with_tile(self, tile: Tile, copy: int, *, preprinted: bool = False) -> LaidTile:
        key = (tile, copy, preprinted)
        return self._laid.get(key) or self._laid.setdefault(key, LaidTile(self, tile, copy, preprinted))

    def tiles_seen(self) -> list[LaidTile]:
        """All that has lain on it, in any game."""
        return list(self._laid.values())

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        return _loose_hex, (self.id, self.location_name)  # A pickled action leaves the rest of the map behind.

    @override
    def __str__(self) -> str:
        return f"{self.id} ({self.location_name})" if self.location_name else self.id

    @override
    def __repr__(self) -> str:
        return f"<Hex {self.id}>"


def _loose_hex(id: str, location_name: str | None) -> Hex:
    return Hex(id, location_name, count())


class Node:
    """A junction, or the base of a stop."""

    __slots__ = ("bit", "hex", "laid", "legs")

    def __init__(self, laid: LaidTile, number: int) -> None:
        self.laid = laid
        self.hex = laid.hex
        self.bit = laid.hex.bit("node", number)
        self.legs: tuple[Leg, ...] = ()  # Those that lead away from it.


class Stop(Node):
    """A city, town, offboard, halt or pass."""

    __slots__ = ("groups", "index", "is_city", "kind", "last_walk", "printed", "revenue", "visit_cost")

    def __init__(self, laid: LaidTile, stop: printed.Stop) -> None:
        super().__init__(laid, stop.node)
        self.printed = stop
        self.index = stop.index
        self.kind = stop.kind
        self.is_city = stop.is_city
        self.revenue: int | Mapping[str, int] = stop.revenue
        self.visit_cost = stop.visit_cost
        self.groups = stop.groups
        self.last_walk: Walk | None = None

    @property
    def id(self) -> str:
        """How game files name a city."""
        return f"{self.laid.id}-{self.index}"

    @property
    def signature(self) -> str:
        """How game files name a stop on a route."""
        return f"{self.hex.id}-{self.index}"

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        return _stop, (self.laid, self.laid.stops.index(self))

    @override
    def __repr__(self) -> str:
        return f"<{self.kind} {self.signature}>"


def _stop(laid: LaidTile, number: int) -> Stop:
    return laid.stops[number]


class Port(NamedTuple):
    """Where track crosses into a hex."""

    edge: int
    lanes: int
    lane: int
    gauge: str


class Leg:
    """One path of a laid tile, in one direction. It ends at `node`, or leaves by `edge` for the next hex's `port`."""

    __slots__ = ("edge", "end", "hex", "mask", "node", "number", "path", "port", "reverse", "route_mask", "terminal")
    reverse: Leg

    def __init__(self, laid: LaidTile, index: int, end: printed.End, nodes: list[Node]) -> None:
        hex, path = laid.hex, laid.tile.paths[index]
        self.hex = hex
        self.path = path
        self.number = index  # The path's, among those of its tile.
        self.end = end
        self.terminal = bool(path.terminal)
        self.node = None if end.node is None else nodes[end.node]
        self.edge = -1 if end.edge is None else end.edge
        gauge = "dual" if hex.tiles_join_any_gauge and not laid.preprinted else path.track
        self.port = Port((self.edge + 3) % 6, end.lanes, end.lane, gauge)
        self.mask = track_mask(hex, path, index)
        self.route_mask = self.mask  # What no two routes may share.
        for node in (nodes[number] for number in path.nodes if hex.approaches_merge):
            if (
                isinstance(node, Stop)
                and node.printed.is_town
                and not laid.tile.shared_approach(node.printed).isdisjoint(path.edges)
            ):
                self.route_mask |= hex.bit("approach", node.index, (path.a if path.a.edge is None else path.b).lane)


def track_mask(hex: Hex, path: printed.Path, index: int) -> int:
    mask = 0
    for end in (path.a, path.b):
        if end.edge is not None:
            mask |= hex.bit(end.edge, end.lane)
    return mask or hex.bit("path", index)


def joins(port: Port, end: printed.End, gauge: str) -> bool:
    """Whether track that comes in by a port goes on along a path with this end."""
    if end.edge != port.edge or (gauge != port.gauge and "dual" not in (gauge, port.gauge)):
        return False
    (few, lane), (many, opposite) = sorted([(port.lanes, port.lane), (end.lanes, end.lane)])
    return lane + (many - few) // 2 == many - 1 - opposite


class _Entrances(dict[Port, tuple[Leg, ...]]):
    def __init__(self, legs: tuple[Leg, ...]) -> None:
        self.legs = legs

    def __missing__(self, port: Port) -> tuple[Leg, ...]:
        return self.setdefault(port, tuple(leg for leg in self.legs if joins(port, leg.reverse.end, leg.path.track)))


class LaidTile:
    """One tile, at one rotation, on one hex."""

    def __init__(self, hex: Hex, tile: Tile, copy: int, preprinted: bool) -> None:
        self.hex = hex
        self.tile = tile
        self.copy = copy
        self.id = f"{tile.name}-{copy}"
        self.preprinted = preprinted
        nodes = [Stop(self, node) if isinstance(node, printed.Stop) else Node(self, node.node) for node in tile.nodes]
        self.stops = tuple(node for node in nodes if isinstance(node, Stop))
        self.cities = tuple(stop for stop in self.stops if stop.is_city)

        legs: list[Leg] = []
        for index, path in enumerate(tile.paths):
            if path.terminal and any(not isinstance(nodes[number], Stop) for number in path.nodes):
                continue  # Only drawn: no train runs on a terminal branch of a junction.
            there, back = Leg(self, index, path.b, nodes), Leg(self, index, path.a, nodes)
            there.reverse, back.reverse = back, there
            legs += (there, back)
        self.legs = tuple(legs)
        for node in nodes:
            node.legs = tuple(leg for leg in legs if leg.reverse.node is node and not leg.path.ignore)
        self.entering = _Entrances(self.legs)

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        return _laid_tile, (self.hex, self.tile, self.copy, self.preprinted)

    @override
    def __repr__(self) -> str:
        return f"<LaidTile {self.id}:{self.tile.rotation} on {self.hex.id}>"


def _laid_tile(hex: Hex, tile: Tile, copy: int, preprinted: bool) -> LaidTile:
    return hex.with_tile(tile, copy, preprinted=preprinted)
