"""What track an operator can reach from its stations, with no train turning back or using anything twice."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import NamedTuple

from convert18.engine.board import stations
from convert18.engine.board.graph import Hex, LaidTile, Leg, Port, Stop
from convert18.engine.board.trails import Trails
from convert18.engine.entities import Operator
from convert18.engine.hooks import rule
from convert18.engine.privates import abilities
from convert18.engine.state import State
from convert18.engine.track.flood import Flood, legs_after

__all__ = [
    "ALL_EDGES",
    "can_run",
    "closed_track",
    "forget",
    "home_stops",
    "legs_after",
    "needs_train",
    "of",
    "survey",
    "traced",
    "track_of_gauge",
]

ALL_EDGES = 0b111111  # A set of a hex's edges, as bits.


class Reach:
    """A flood from some stops, and from any `from_track`. With no operator, only offboards block it."""

    def __init__(
        self,
        game: State,
        starts: Sequence[Stop],
        operator: Operator | None,
        avoid: Collection[Leg] = (),
        from_track: Sequence[Leg] = (),
    ) -> None:
        flood = Flood(game, starts, operator, avoid)
        self.starts = starts
        self.stops = dict.fromkeys(flood.spread(from_track))  # Ordered, unlike a set.
        self.legs = flood.legs  # With the bits that one way of getting there has used.
        self.doubtful = flood.doubtful()  # What else a train could reach, if it might use track twice.
        self.approaches: dict[LaidTile, tuple[list[Port], list[Port]]] = {}  # Filled in by the look-ahead.
        self._neighbors = game.neighbors.copy()
        if unknown := [leg for leg in self.doubtful if leg.reverse not in self.legs]:
            self._settle(game, operator, unknown, from_track)

    def _settle(self, game: State, operator: Operator | None, unknown: list[Leg], from_track: Sequence[Leg]) -> None:
        """Decide exactly the track that lies only beyond doubtful legs: another trail may get there."""
        network = {leg: legs_after(game, leg, operator) for leg in (*self.legs, *self.doubtful)}
        trails = Trails(network, self.starts, from_track)
        for leg in unknown:
            if trails.lead_to(leg):
                self.legs[leg] = -1
                if isinstance(leg.node, Stop):
                    self.stops[leg.node] = None

    @cached_property
    def hexes(self) -> Collection[Hex]:
        """The hexes with track that is reached."""
        return {leg.hex: None for leg in self.legs}

    @cached_property
    def edges(self) -> dict[Hex, int]:
        """For each hex, as a mask, the edges that reached track comes up to. A station opens all of its hex."""
        return edges_met(self.starts, self.legs, self._neighbors)

    def includes(self, leg: Leg) -> bool:
        """Whether a path is reached, from either end."""
        return leg in self.legs or leg.reverse in self.legs


def edges_met(
    starts: Iterable[Stop], legs: Iterable[Leg], neighbors: Mapping[Hex, Sequence[Hex | None]]
) -> dict[Hex, int]:
    edges = {stop.hex: ALL_EDGES for stop in starts}
    for leg in legs:
        if leg.node is None:
            edges[leg.hex] = edges.get(leg.hex, 0) | 1 << leg.edge
            if beyond := neighbors[leg.hex][leg.edge]:
                edges[beyond] = edges.get(beyond, 0) | 1 << leg.port.edge
    return edges


def of(game: State, operator: Operator) -> Reach:
    """An operator's reach. It is kept until the board changes."""
    if (known := game.reaches) is None:  # Read once: copies of a game in other threads may be asking too.
        known = game.reaches = {}
    return known.get(operator) or known.setdefault(operator, survey(game, operator))


class Tracing(NamedTuple):
    """All that a reach depends on besides the board, so that one which is kept under it cannot go stale."""

    starts: tuple[Stop, ...]
    blocked_for: Operator | None
    skip_gauge: str | None
    avoid: frozenset[Leg]
    from_track: tuple[Leg, ...] = ()

    def on(self, game: State) -> Reach:
        """Work the reach out afresh."""
        avoid = self.avoid | track_of_gauge(game, self.skip_gauge) if self.skip_gauge else self.avoid
        return Reach(game, self.starts, self.blocked_for, avoid, self.from_track)


def traced(
    game: State,
    operator: Operator,
    *,
    starts: Iterable[Stop] | None = None,
    through_tokens: bool = False,
    skip_gauge: str | None = None,
    avoid: Iterable[Leg] | None = None,
    from_track: Iterable[Leg] = (),
) -> Reach:
    """Another reach of an operator, also kept until the board changes.

    It spreads from `starts`, or else the operator's stations, and keeps off `avoid`, or else its `closed_track`.
    It also spreads from the legs in `from_track`, which need have no stop.
    """
    tracing = Tracing(
        tuple(dict.fromkeys(stations.cities_of(game, operator) if starts is None else starts)),
        None if through_tokens else operator,
        skip_gauge,
        frozenset(closed_track(game, operator) if avoid is None else avoid),
        tuple(from_track),
    )
    if game.reaches is None:
        game.reaches = {}
    if tracing not in game.reaches:
        game.reaches[tracing] = tracing.on(game)
    return game.reaches[tracing]


def home_stops(game: State, operator: Operator) -> list[Stop]:
    """An operator's home cities, with or without a station. Where its charter names no city, any city or town there."""
    charter, stops = game.charter[operator], list[Stop]()
    for home, city in zip_longest(charter.homes, charter.home_cities[: len(charter.homes)]):
        laid = game.laid[game.rules.hexes[home]]
        if city is None:
            stops += [stop for stop in laid.stops if stop.is_city or stop.printed.is_town]
        else:
            stops += laid.cities[city : city + 1]
    return stops


def track_of_gauge(game: State, gauge: str) -> frozenset[Leg]:
    """All track of just this gauge, as `closed_track` gives it for an operator that cannot use that gauge."""
    return frozenset([leg for laid in game.laid.values() for leg in laid.legs if leg.path.track == gauge])


def forget(game: State) -> None:
    """Drop the reaches that are kept, because something besides the board that `survey` reads has changed."""
    game.reaches = None


@rule
def survey(game: State, operator: Operator) -> Reach:
    """Work a reach out. A version that reads more than the board calls `forget` when that changes."""
    return Reach(game, stations.cities_of(game, operator), operator, closed_track(game, operator))


@rule
def closed_track(game: State, operator: Operator) -> Collection[Leg]:
    """Track that an operator may not trace over, in both directions."""
    return ()


def teleport_cities(game: State, operator: Operator) -> list[Stop]:
    """Cities that an operator's own abilities let it token without a connection."""
    return [
        city
        for ability in game.abilities[operator]
        if ability.kind == "token"
        and ability.teleport_price is not None
        and ability in abilities.usable(game, operator, "token")
        for name in ability.hexes
        for city in game.laid[game.rules.hexes[name]].cities
    ]


@rule
def can_run(game: State, operator: Operator) -> bool:
    """Whether there is any route for a train."""
    return _has_route(game, operator, ("mandatory", "optional"))


@rule
def needs_train(game: State, operator: Operator) -> bool:
    """Whether there is a route that obliges an operator to own a train."""
    return _has_route(game, operator, ("mandatory",))


def _has_route(game: State, operator: Operator, second_stop: Collection[str]) -> bool:
    homes, avoid = stations.cities_of(game, operator), closed_track(game, operator)
    for home in homes:  # Usually the nearest stop proves it.
        if home.printed.route == "mandatory":
            for stop in Flood(game, (home,), operator, avoid).spread():
                if stop is not home and stop.printed.route in second_stop:
                    return True
    for home in homes:
        routes = [stop.printed.route for stop in Reach(game, [home], operator, avoid).stops]
        if "mandatory" in routes and sum(route in second_stop for route in routes) > 1:
            return True
    return False
