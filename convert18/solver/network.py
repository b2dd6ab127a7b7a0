"""The part of the map that an operator's trains can use, numbered so that a set of stops and links is one integer."""

from __future__ import annotations

from collections.abc import Sequence
from heapq import heappop, heappush

from convert18.engine import routes, trains
from convert18.engine.board.graph import Stop
from convert18.engine.board.links import Link, links_from
from convert18.engine.entities import Operator
from convert18.engine.state import State
from convert18.engine.trains import TrainModel
from convert18.solver.budget import Budget


def bits_of(mask: int) -> list[int]:
    """The numbers of the bits that are set, highest first."""
    numbers = []
    while mask:
        numbers.append(number := mask.bit_length() - 1)
        mask ^= 1 << number
    return numbers


class Network:
    """Links have the low bits, those nearest to a station first. Stops have the bits above them."""

    def __init__(
        self, game: State, operator: Operator, models: Sequence[TrainModel], steps: int, budget: Budget
    ) -> None:
        self.is_complete = True  # Unless the links from some stop took more than `steps` to list.
        self.homes = list(dict.fromkeys(routes.route_stations(game, operator)))
        self.links: list[Link] = []
        self.exits: dict[Stop, list[tuple[int, Link]]] = {}  # Each link by which a route may leave, with its number.
        self.dead_ends: set[Stop] = set()
        self.full_cities: set[Stop] = set()  # The dead ends that some train may run through after all.
        self.stops = self._explore(game, operator, models, steps, budget)
        self.stop_bits = {stop: 1 << number for number, stop in enumerate(self.stops, len(self.links))}
        self.width = len(self.links) + len(self.stops)
        self.all_links = (1 << len(self.links)) - 1
        self._users = self._shared_track()
        self.clashes = [1 << number for number in range(len(self.links))]  # The links that each link rules out.
        for users in self._users:
            budget.spend(users.bit_count() * (1 + len(self.links) // 2_000))
            for number in bits_of(users):
                self.clashes[number] |= users

    def _explore(
        self, game: State, operator: Operator, models: Sequence[TrainModel], steps: int, budget: Budget
    ) -> list[Stop]:
        """Spread from the stations, as far as the longest train could get."""
        reach = max(_total_distance(model) for model in models)
        may_pass = any(routes.cities_passable(game, operator, train) for train in trains.runnable(game, operator))
        lengths: dict[Stop, int] = {}
        queue: list[tuple[int, int, Stop]] = []
        numbers: dict[tuple[object, ...], int] = {}

        def arrive(stop: Stop, so_far: int) -> None:
            lengths[stop] = min([routes.stop_length(game, stop, model) for model in models])
            heappush(queue, (so_far + lengths[stop], len(lengths), stop))

        for home in self.homes:
            arrive(home, 0)
        while queue:
            so_far, _, stop = heappop(queue)
            exits = self.exits[stop] = []
            if routes.is_dead_end(game, operator, stop):
                self.dead_ends.add(stop)
                if may_pass and stop.is_city and stop not in self.homes:
                    self.full_cities.add(stop)
            if so_far > reach or (stop in self.dead_ends and stop not in self.homes and stop not in self.full_cities):
                continue
            links, are_all = links_from(game, stop, steps)
            self.is_complete &= are_all
            budget.spend(5 * len(links) if are_all else 2 * steps)
            for link in links:
                if link.doubles_back or link.crosses_terminal:
                    continue
                if link.end not in lengths:
                    arrive(link.end, so_far)
                if so_far + lengths[link.end] <= reach:
                    number = numbers.get(link.legs)
                    if number is None:
                        number = numbers[tuple([leg.reverse for leg in link.legs[::-1]])] = len(self.links)
                        self.links.append(link)
                    exits.append((number, link))
        return list(lengths)

    def _shared_track(self) -> list[int]:
        """For each piece of track that several links use, those links."""
        seen = shared = 0
        for link in self.links:
            shared |= seen & link.mask
            seen |= link.mask
        users: dict[int, int] = {}
        for number, link in enumerate(self.links):
            for piece in bits_of(link.mask & shared):
                users[piece] = users.get(piece, 0) | 1 << number
        return sorted(set(users.values()))  # The pieces' own numbers depend on what the process did before.

    def bottleneck(self, link: int, route: int) -> int:
        """The links over a piece of track that a link, given as its bit, shares with a route."""
        shared = [users for users in self._users if users & link and users & route]
        return max(shared, key=int.bit_count, default=link)

    def trace(self, route: int) -> tuple[tuple[Stop, ...], tuple[Link, ...]]:
        """A route's stops and links, in order."""
        touching: dict[Stop, list[Link]] = {}
        for number in bits_of(route & self.all_links):
            link = self.links[number]
            touching.setdefault(link.start, []).append(link)
            touching.setdefault(link.end, []).append(link)
        if not touching:
            return tuple([stop for stop in self.homes if route & self.stop_bits[stop]]), ()
        stops = [next(stop for stop, links in touching.items() if len(links) == 1)]
        chain = []
        while onward := touching[stops[-1]]:
            link = onward[0]
            chain.append(link if link.start is stops[-1] else link.reversed())
            stops.append(chain[-1].end)
            touching[stops[-1]].remove(link)
        return tuple(stops), tuple(chain)


def _total_distance(model: TrainModel) -> int:
    return model.distance if isinstance(model.distance, int) else sum([row.visit for row in model.distance])
