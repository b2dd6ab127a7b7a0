"""Every route that a train could run, each as one integer.

From the top, the integer holds the most that the route could earn, a counter for each limit on its length, its stops
and its links. So one addition extends a route, one mask says whether it may, and routes sort by what they earn.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple, TypeAlias

from convert18.engine.board.graph import Stop
from convert18.solver.budget import Budget, Exhausted
from convert18.solver.network import Network, bits_of
from convert18.solver.train_profile import TrainProfile
from convert18.solver.upper_bound import UpperBound

_VALUE_BITS = 24
_FEW = 30  # Routes that cost less to extend than to sift.
_MOST_ROUTES = 4_000_000  # About 400 MB.


class _Move(NamedTuple):
    ruled_out_by: int
    step: int
    onward: Stop | None  # Where the route may go on from.


_Frontier: TypeAlias = list[tuple[list[_Move], list[int]]]


class _Memo(dict[int, int]):
    def __init__(self, work_out: Callable[[int], int]) -> None:
        self._work_out = work_out

    def __missing__(self, key: int) -> int:
        value = self[key] = self._work_out(key)
        return value


class Candidates:
    def __init__(self, network: Network, profile: TrainProfile, budget: Budget) -> None:
        self._network, self._profile, self._budget = network, profile, budget
        self._empty = self._too_long = self._shortest_step = 0
        stop_steps = list(network.stop_bits.values())
        link_steps = [1 << number for number in range(len(network.links))]
        shift = network.width
        for most, stop_lengths, link_lengths in profile.limits:
            # The counter starts so that it overflows into a bit of its own as soon as the limit is passed.
            width = (most + max(stop_lengths) + max(link_lengths, default=0)).bit_length()
            self._empty += (1 << width) - 1 - most << shift
            self._too_long |= 1 << width + shift
            self._shortest_step += min(stop_lengths) + min(link_lengths, default=0) << shift
            stop_steps = [step + (length << shift) for step, length in zip(stop_steps, stop_lengths, strict=True)]
            link_steps = [step + (length << shift) for step, length in zip(link_steps, link_lengths, strict=True)]
            shift += width + 1
        passing = 0  # The step for running through a full city.
        if profile.passes:
            width = profile.passes.bit_length()
            self._empty += (1 << width) - 1 - profile.passes << shift
            self._too_long |= 1 << width + shift
            passing, shift = 1 << shift, shift + width + 1
        self._passing = {
            stop: passing - (fare << shift)
            for stop, fare in zip(network.stops, profile.lost_in_passing, strict=False)
            if stop in network.full_cities
        }
        self._unguided = (1 << shift + _VALUE_BITS) - 1 if profile.places else -1
        self.shift = shift  # Of a route's value.
        self._counters = (1 << shift) - (1 << network.width)
        self._stop_steps = {
            stop: step + (value << shift)
            for stop, step, value in zip(network.stops, stop_steps, profile.stop_values, strict=True)
        }
        if profile.places:  # Until a route is whole, all its fares are counted above its value, to guide the beam.
            stops = {bit: stop for stop, bit in network.stop_bits.items()}
            for fare in (*profile.places.certain, *profile.places.rest):
                self._stop_steps[stops[fare.bit]] += fare.value << shift + _VALUE_BITS
        self._link_steps = [
            step + (value << shift) for step, value in zip(link_steps, profile.link_values, strict=True)
        ]
        self._rivals = _rivals(network)
        self._all_stops = sum(network.stop_bits.values())
        self._fares = _Memo(self._fares_of)
        self._limits = [each.limit for each in profile.combinations if each.limit]
        self._limited, self._track = _Memo(self._limit_of), (1 << shift) - 1
        self._promises = _Memo(self._promise_of)
        self._moves = {stop: self._moves_from(stop, terminal=False) for stop in network.stops}

    @cached_property
    def _upper_bound(self) -> UpperBound:
        return UpperBound(self._profile, self._network)

    def _fares_of(self, stops: int) -> int:
        assert self._profile.places
        self._budget.spend(4)
        return self._profile.places.best(stops) << self.shift

    def _limit_of(self, stops: int) -> int:
        self._budget.spend(10)
        visited = [self._network.stops[number] for number in bits_of(stops >> len(self._network.links))]
        return sum([limit(visited) for limit in self._limits]) << self.shift

    def _promise_of(self, stops: int) -> int:
        self._budget.spend(4)
        return self._upper_bound.still_to_come(stops) << self.shift

    def _moves_from(self, stop: Stop, *, terminal: bool) -> list[_Move]:
        network = self._network
        moves = []
        for number, link in network.exits[stop]:
            if link.legs[0].terminal == terminal:
                end = link.end
                is_open = end not in network.dead_ends or end in self._passing
                goes_on = is_open and network.exits[end] and not link.legs[-1].terminal
                step = self._link_steps[number] + self._stop_steps[end] + self._passing.get(stop, 0)
                moves.append(_Move(network.clashes[number] | self._rivals[end], step, end if goes_on else None))
        return moves

    def find(self, beam: int, least: float, banned: int = 0) -> tuple[list[int], bool]:
        """Routes that avoid the `banned` links, in no order, and whether they are all.

        Of those with as many links, only `beam` are extended. Those that earn under `least` need not be found.
        """
        if (required := self._profile.required) == 0:
            return [], True
        self._least = least
        self._beam, self._is_complete, self._room = beam, True, _MOST_ROUTES
        found: list[int] = []
        done = banned  # And the stations whose routes have all been found.
        for home in self._network.homes:
            alone = self._empty + self._stop_steps[home]
            if not alone & self._too_long:
                found += [alone] * self._profile.is_local
                arms = self._spread(self._moves[home], [alone], done)
                found += arms + self._spread(self._moves_from(home, terminal=True), [alone], done)
                if home not in self._network.dead_ends:
                    found += self._spread(self._second_exits(home), arms, done)
            done |= self._network.stop_bits[home]
        if required:
            found = [route for route in found if route & required]
        whole = [route for batch in self._budget.batches(found) for route in self._with_all_earnings(batch)]
        return whole, self._is_complete

    def _second_exits(self, home: Stop) -> list[_Move]:
        """A route through a station is one that ends there, with another exit added. Each pair of exits counts once."""
        moves, so_far = [], 0
        for move in self._moves[home]:
            moves.append(move._replace(ruled_out_by=move.ruled_out_by | so_far))
            so_far |= move.step & self._network.all_links
        return moves[:-1]

    def _spread(self, firsts: list[_Move], stems: list[int], banned: int) -> list[int]:
        """All the routes that carry on from these by one of some moves."""
        too_long, shortest, moves, spend = self._too_long, self._shortest_step, self._moves, self._budget.spend
        found: list[int] = []
        frontier = [(firsts, stems)] if firsts else []
        while frontier:
            arrivals: dict[Stop, list[int]] = {}
            for choices, routes in self._worth_extending(frontier):
                if len(found) > self._room:
                    raise Exhausted
                spend((len(routes) // 8 + 1) * len(choices))
                for ruled_out_by, step, onward in choices:
                    if step & banned:
                        continue
                    if step & self._counters == shortest:  # These routes are known to have room for it.
                        longer = [route + step for route in routes if not route & ruled_out_by]
                    else:
                        longer = [
                            new for route in routes if not route & ruled_out_by and not (new := route + step) & too_long
                        ]
                    if longer:
                        found += longer
                        if onward in arrivals:
                            arrivals[onward] += longer
                        elif onward:
                            arrivals[onward] = longer
            frontier = [(moves[stop], routes) for stop, routes in arrivals.items()]
        self._room -= len(found)
        return found

    def _worth_extending(self, frontier: _Frontier) -> _Frontier:
        if shortest := self._shortest_step:
            too_long = self._too_long
            frontier = [
                (choices, left)
                for choices, routes in frontier
                if (left := [route for route in routes if not route + shortest & too_long])
            ]
        if self._least > 1 and _size(frontier) > _FEW:
            stops, unguided, promises = self._all_stops, self._unguided, self._promises
            least = int(self._least) << self.shift
            frontier = [
                (choices, left)
                for choices, routes in frontier
                if (left := [route for route in routes if (route & unguided) + promises[route & stops] >= least])
            ]
        if _size(frontier) <= self._beam:
            return frontier
        self._is_complete = False
        everything = [route for _, routes in frontier for route in routes]
        stride = len(everything) // 500 + 1  # A sample finds the cut nearly enough.
        least = sorted(everything[::stride], reverse=True)[(self._beam - 1) // stride]
        return [(choices, left) for choices, routes in frontier if (left := [r for r in routes if r >= least])]

    def _with_all_earnings(self, routes: list[int]) -> list[int]:
        """Add what does not add up link by link."""
        shift, places = self.shift, self._profile.places
        if places:
            stops, best, unguided = self._all_stops, self._fares, self._unguided
            routes = [(route & unguided) + best[route & stops] for route in routes]
        if self._limits:
            stops, limited = self._all_stops, self._limited
            routes = [max(route + limited[route & stops], route & self._track) for route in routes]
        for amount, needs, limit in self._profile.combinations:
            if limit:
                continue
            self._budget.spend(len(routes) // 8)
            step = amount << shift
            match needs:
                case (one,):
                    routes = [route + step if route & one else route for route in routes]
                case (one, other):
                    routes = [route + step if route & one and route & other else route for route in routes]
                case _:
                    routes = [route + step if all(map(route.__and__, needs)) else route for route in routes]
        return routes


def _size(frontier: _Frontier) -> int:
    return sum([len(routes) for _, routes in frontier])


def _rivals(network: Network) -> dict[Stop, int]:
    """For each stop, those that rule it out: itself, and the others of its groups."""
    members: dict[str, int] = {}
    for stop, bit in network.stop_bits.items():
        for group in stop.groups:
            members[group] = members.get(group, 0) | bit
    rivals = dict(network.stop_bits)
    for stop in rivals:
        for group in stop.groups:
            rivals[stop] |= members[group]
    return rivals
