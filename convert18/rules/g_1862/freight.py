"""Freight trains that run end to end make one chain, paid for its two ends and the distance between them."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from convert18.kit import Hex, Link, Route, State, Stop, TrainModel
from convert18.rules.g_1862.charters import FREIGHT
from convert18.rules.g_1862.fleet import kind_of


class Terminus(NamedTuple):
    """The end of a chain, and the last hex of the map proper on the way to it."""

    stop: Stop
    hex: Hex

    @classmethod
    def of(cls, link: Link) -> "Terminus":
        """At the far end of a link."""
        return cls(link.end, link.hexes[-2] if link.end.kind == "offboard" else link.end.hex)


class Chain(NamedTuple):
    routes: tuple[Route, ...]
    ends: tuple[Stop, ...]  # A ring has the same stop twice.

    def terminus(self, end: Stop) -> Terminus:
        route = next(route for route in self.routes if end in route.stops)
        if end.kind != "offboard":
            return Terminus(end, end.hex)
        return Terminus.of(route.links[-1] if route.stops[-1] is end else route.links[0].reversed())


def length_of(link: Link) -> int:
    return len(link.hexes) - 1


def is_permanent(model: TrainModel) -> bool:
    return not model.rusts_on


def _will_rust(routes: Sequence[Route]) -> bool:
    return not all(is_permanent(route.model) for route in routes)


def _onward(stop: Stop, free: Sequence[Route]) -> list[Route]:
    """The routes that carry on from a stop. At a fork: the branch with a train that will rust, or else the longest."""
    branches = []
    for route in free:
        if stop in (ends := (route.stops[0], route.stops[-1])):
            rest = [other for other in free if other is not route]
            branches.append([route, *_onward(ends[ends[0] is stop], rest)])
    return next(filter(_will_rust, branches), None) or max(branches, key=len, default=[])


def chains_of(run: Sequence[Route]) -> list[Chain]:
    free, chains = [route for route in run if kind_of(route.model) == FREIGHT], list[Chain]()
    while free:
        first = free[0] if chains else min(free, key=lambda route: is_permanent(route.model))
        joined = [first]
        for end in (first.stops[0], first.stops[-1]):
            joined += _onward(end, [route for route in free if route not in joined])
        free = [route for route in free if route not in joined]
        counts = Counter(stop for route in joined for stop in (route.stops[0], route.stops[-1]))
        loose = tuple(stop for stop, count in counts.items() if count == 1)
        chains.append(Chain(tuple(joined), loose or (first.stops[0], first.stops[0])))
    return chains


def objection(run: Sequence[Route]) -> str | None:
    chains = chains_of(run)
    if any(len(chain.ends) == 1 for chain in chains):
        return "a chain of freight trains may not end where two of them join"
    if any(_will_rust(chain.routes) for chain in chains[1:]):
        return "the freight trains that will rust must run end to end"
    if len(chains) > 1 and not any(is_permanent(route.model) for route in chains[0].routes):
        return "the freight trains that will rust must run end to end with a permanent one"
    return None


@cache
def _hexes_apart(one: str, other: str) -> int:
    columns, rows = abs(ord(one[0]) - ord(other[0])), abs(int(one[1:]) - int(other[1:]))
    return columns + max(0, (rows - columns) // 2)


def bonus(game: State, one: Terminus, other: Terminus) -> int:
    """For each hex between two ends, as the crow flies."""
    between = _hexes_apart(one.hex.id, other.hex.id) - 1 + sum(end.hex is not end.stop.hex for end in (one, other))
    to_port = "blue" in (one.stop.laid.tile.color, other.stop.laid.tile.color)
    return max(between, 0) * int(game.rules.constants["PORT_FREIGHT_BONUS" if to_port else "FREIGHT_BONUS"])
