"""Whether a train can get to a piece of track without using any hex edge or stop twice.

Trying every trail would take exponential time. But pair up the two sides of each hex edge, and two copies of each stop:
a trail is then an alternating path of that matching, and Edmonds' blossom search finds those in polynomial time.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from convert18.engine.board.graph import Leg, Node

_STATIONS = 0


class Trails:
    """`network` gives the legs that may follow each leg. Trails begin at `starts`, or with one of `first_legs`."""

    def __init__(
        self, network: Mapping[Leg, Sequence[Leg]], starts: Collection[Node], first_legs: Collection[Leg] = ()
    ) -> None:
        self._starts = starts
        self._mates: dict[int, int] = {}
        self._adjacent: defaultdict[int, list[int]] = defaultdict(list)
        mates, adjacent, ends = self._mates, self._adjacent, self._ends
        for leg, onward in network.items():
            if leg.node and not onward:
                continue
            heads = ends(leg)
            if onward and heads[0] not in mates and heads[0] != _STATIONS:
                one, other = heads if leg.node else (heads[0], _side(onward[0].reverse))
                if other not in mates:  # It is only where one edge of a tile has paths of different lane counts.
                    mates[one], mates[other] = other, one
            for tail in ends(leg.reverse):
                adjacent[tail] += heads
                if leg.reverse not in network or leg.reverse.node:
                    for head in heads:
                        adjacent[head].append(tail)
            if leg in first_legs:
                adjacent[_STATIONS] += heads
                for head in heads:
                    adjacent[head].append(_STATIONS)
        self._outer = _outer_vertices(adjacent, mates)

    def _ends(self, leg: Leg) -> tuple[int, ...]:
        if leg.node is None:
            return (_side(leg),)
        number = leg.node.bit.bit_length()
        return (_STATIONS,) if leg.node in self._starts else (number, -number)

    def lead_to(self, target: Leg) -> bool:
        tails = self._ends(target.reverse)
        if self._outer.isdisjoint(tails):
            return False
        if target.node or _side(target) not in self._mates:
            return True
        mates = self._mates.copy()
        del mates[mates.pop(_side(target))]  # The trail must leave the target's far edge for the target.
        return not _outer_vertices(self._adjacent, mates).isdisjoint(tails)


@lru_cache(maxsize=10_000)
def _side(leg: Leg) -> int:
    """The number of the hex edge and lane by which a leg leaves."""
    return leg.hex.bit(leg.edge, leg.end.lane).bit_length()


def _outer_vertices(adjacent: Mapping[int, list[int]], mates: Mapping[int, int]) -> set[int]:
    """The vertices at which an alternating path of even length from the stations ends."""
    base = {vertex: vertex for vertex in (_STATIONS, *mates)}
    merged: dict[int, list[int]] = {}  # The vertices of each blossom, by its base.
    parent: dict[int, int] = {}
    outer, queue = {_STATIONS}, [_STATIONS]

    def bases_above(vertex: int) -> list[int]:
        chain = [base[vertex]]
        while chain[-1] != _STATIONS:
            chain.append(base[parent[mates[chain[-1]]]])
        return chain

    def climb(vertex: int, stem: int, across: int) -> set[int]:
        members = set()
        while base[vertex] != stem:
            members |= {base[vertex], base[mates[vertex]]}
            parent[vertex], across = across, mates[vertex]
            vertex = parent[across]
        return members

    for vertex in queue:
        for other in adjacent[vertex]:
            if other not in base or base[other] == base[vertex] or mates.get(vertex) == other:
                continue
            found = []
            if other in outer:
                above = bases_above(other)
                stem = next(each for each in bases_above(vertex) if each in above)
                blossom = climb(vertex, stem, other) | climb(other, stem, vertex)
                found = [each for old in blossom - {stem} for each in merged.pop(old, (old,))]
                merged.setdefault(stem, [stem]).extend(found)
                base.update(dict.fromkeys(found, stem))
            elif other not in parent:
                parent[other] = vertex
                found = [mates[other]]
            for each in found:
                if each not in outer:
                    outer.add(each)
                    queue.append(each)
    return outer
