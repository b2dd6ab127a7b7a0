"""Every way that one train could go, for the search. A set of stops is one integer."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import reduce
from operator import or_
from typing import NamedTuple

from convert18.kit import Link, Operator, State, Stop, TrainModel, board, routes
from convert18.rules.g_1862 import freight, revenue, track
from convert18.rules.g_1862.charters import FREIGHT, LOCAL
from convert18.rules.g_1862.fleet import kind_of


class Way(NamedTuple):
    """A route, as two arms that lead out from a station. The second may be empty."""

    visited: int
    arm: tuple[Link, ...]
    other_arm: tuple[Link, ...]

    @property
    def links(self) -> tuple[Link, ...]:
        return (*[link.reversed() for link in reversed(self.other_arm)], *self.arm)


class Network:
    """The stops that an operator's trains could get to."""

    def __init__(self, game: State, operator: Operator) -> None:
        self.stations = [city for city in routes.route_stations(game, operator) if city.legs]
        self.stops = list(self.stations)
        self.exits: dict[Stop, list[Link]] = {}
        has_link = track.has_link(game, operator)
        for stop in self.stops:
            links = [] if routes.is_dead_end(game, operator, stop) else board.links_of(game, stop)
            self.exits[stop] = [link for link in links if has_link or not track.is_london(link.end)]
            self.stops += dict.fromkeys(link.end for link in self.exits[stop] if link.end not in self.stops)
        self.bits = {stop: 1 << number for number, stop in enumerate(self.stops)}
        self.values = [revenue.value_of(game, stop) for stop in self.stops]
        self.towns = sum([bit for stop, bit in self.bits.items() if revenue.is_town(stop)])
        self.classes: dict[tuple[str, str | None], int] = defaultdict(int)  # Towns, cities, ports and red areas.
        for stop, bit in self.bits.items():
            self.classes[stop.kind, revenue.area_color(stop)] |= bit
        firsts: dict[Stop | str, int] = {}
        # The bit under which a stop is paid, which the stops of one offboard area share.
        self.markets = {stop: firsts.setdefault(revenue.market_of(stop), bit) for stop, bit in self.bits.items()}

    def _steps(self, model: TrainModel) -> dict[Stop, list[tuple[int, int, Link, bool]]]:
        """For each exit: the bit of its stop, the distance that it uses, and whether a route may end there."""
        kind = kind_of(model)
        return {
            stop: [
                (self.bits[link.end], freight.length_of(link) if kind == FREIGHT else is_end, link, is_end)
                for link in links
                if kind != LOCAL or link.end.kind != "offboard"
                for is_end in (not revenue.is_town(link.end),)
            ]
            for stop, links in self.exits.items()
        }

    def ways(self, model: TrainModel, most_steps: int, spend: Callable[[int], None]) -> tuple[list[Way], int]:
        """A train's ways, those of fewest links first, and the steps taken: more than allowed if some are missing."""
        steps, colors = self._steps(model), {stop: revenue.area_color(stop) for stop in self.stops}
        distance = model.distance if isinstance(model.distance, int) else model.distance[0].visit - 1
        found: list[Way] = []
        # Each has: the exits to try, the stops visited, the earlier stations, the distance left, and both arms.
        # A way is grown only from the first of its stations, and its second arm only by a later exit than the first.
        growing: list[tuple[list[tuple[int, int, Link, bool]], int, int, int, tuple[Link, ...], tuple[Link, ...]]] = [
            (steps[city], self.bits[city], self.bits[city] - 1, distance, (), ()) for city in self.stations
        ]
        later_exits = {step[2]: steps[city][at + 1 :] for city in self.stations for at, step in enumerate(steps[city])}
        for exits, visited, barred, left, arm, other_arm in growing:
            if len(growing) > most_steps:
                break
            spend(1 + len(exits))
            for bit, length, link, is_end in exits:
                if length > left or bit & (visited | barred):
                    continue
                longer, stops, rest = (*arm, link), visited | bit, left - length
                if rest:
                    growing.append((steps[link.end], stops, barred, rest, longer, other_arm))
                if not is_end or (other_arm and colors[link.end] and colors[link.end] == colors[other_arm[-1].end]):
                    continue
                found.append(Way(stops, longer, other_arm))
                if rest and not other_arm:
                    growing.append((later_exits[longer[0]], stops, barred, rest, (), longer))
        return found, len(growing)


def joined_to(home: int, ways: Mapping[str, list[Way]]) -> dict[str, list[Way]]:
    """Of each kind of train's ways, those that any number of such trains could join to the home station."""
    apart, network = {way.visited for found in ways.values() for way in found}, home
    while joining := {stops for stops in apart if stops & network}:
        apart -= joining
        network = reduce(or_, joining, network)
    return {name: [way for way in found if way.visited & network] for name, found in ways.items()}
