"""The most that an unfinished route could come to, if track led wherever it liked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from convert18.solver.network import Network
from convert18.solver.train_profile import Limit, TrainProfile


class _Alike(NamedTuple):
    """The stops of one value and length."""

    bits: int
    value: int
    length: int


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
            alike: Counter[tuple[int, int]] = Counter()
            for bit, value, length in zip(network.stop_bits.values(), values, limit.stops, strict=True):
                alike[value, length] += bit
            kinds = [_Alike(bits, *figures) for figures, bits in alike.items()]
            richest_first = sorted(kinds, key=lambda kind: (kind.length > 0, -kind.value / (kind.length or 1)))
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


def _filled(visited: int, room: int, kinds: Sequence[_Alike]) -> int:
    """The value of the best other stops that there is room for, counting part of one that does not fit."""
    total, room = 0, room - sum([length * (visited & bits).bit_count() for bits, _, length in kinds if length])
    for bits, value, length in kinds:
        if value > 0 and (count := (bits & ~visited).bit_count()):
            if length * count > room:
                return total + value * room // length
            total, room = total + value * count, room - length * count
    return total
