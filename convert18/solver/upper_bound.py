"""The most that an unfinished route could come to, if track led wherever it liked."""

from __future__ import annotations

from collections.abc import Sequence

from convert18.solver.network import Network
from convert18.solver.train_profile import Limit, TrainProfile


class UpperBound:
    def __init__(self, profile: TrainProfile, network: Network) -> None:
        self._places = places = profile.places
        self._fares = sorted((*places.certain, *places.rest), key=lambda fare: -fare.value) if places else []
        self._combinations = sum([each.amount for each in profile.combinations])
        way_in = dict.fromkeys(network.stops, 0)  # Each stop that a route gains comes with one link.
        for link, value in zip(network.links, profile.link_values, strict=True):
            for end in (link.start, link.end) if value else ():
                way_in[end] = max(way_in[end], value)
        values = [value + more for value, more in zip(profile.stop_values, way_in.values(), strict=True)]
        self._knapsacks = []
        for limit in profile.limits or [Limit(0, (0,) * len(values), ())] if any(values) else ():
            stops = zip(network.stop_bits.values(), values, limit.stops, strict=True)
            richest_first = sorted(stops, key=lambda stop: (stop[2] > 0, -stop[1] / (stop[2] or 1)))
            self._knapsacks.append((limit.most, richest_first))

    def still_to_come(self, visited: int) -> int:
        """The most that a route could gain, beyond the values of the stops and links that it has."""
        stops = min([_filled(visited, *each) for each in self._knapsacks], default=0)
        return self._combinations + self._best_places(visited) + stops

    def _best_places(self, visited: int) -> int:
        if self._places is None:
            return 0
        value, left, seated = 0, self._places.total, 0
        for bit, amount, _ in self._places.certain:
            if visited & bit:
                value, left, seated = value + amount, left - 1, seated | bit
        for bit, amount, _ in self._fares:
            if left <= 0:
                break
            if not seated & bit:
                value, left = value + amount, left - 1
        return value


def _filled(visited: int, room: int, stops: Sequence[tuple[int, int, int]]) -> int:
    """The value of the best other stops that there is room for, counting part of one that does not fit."""
    total, room = 0, room - sum([length for bit, _, length in stops if visited & bit])
    for bit, value, length in stops:
        if value > 0 and not visited & bit:
            if length > room:
                return total + value * room // length
            total, room = total + value, room - length
    return total
