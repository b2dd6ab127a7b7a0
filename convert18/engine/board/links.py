"""Links: the stretches of track from one stop to the next, of which routes are made."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple, TypeAlias

from convert18.engine.board.graph import Hex, LaidTile, Leg, Stop
from convert18.engine.state import State

MOST_STEPS = 20_000  # Real maps need a tiny part of this, to list the links from one stop.
_Neighbors: TypeAlias = tuple[Hex | None, ...]
_Trail: TypeAlias = tuple[tuple[Leg, ...], int, int]  # Its legs, the bits that they use, and how many edges it crosses.


class Link:
    """The track from one stop to the next."""

    __slots__ = ("_reversed", "crosses_terminal", "doubles_back", "end", "legs", "mask", "start")

    def __init__(self, start: Stop, end: Stop, legs: tuple[Leg, ...]) -> None:
        self.start = start
        self.end = end
        self.legs = legs
        self.doubles_back = self.crosses_terminal = False
        self._reversed: Link | None = None
        mask = 0
        for leg in legs:
            if mask & leg.route_mask:
                self.doubles_back = True
            if leg.terminal and leg is not legs[0] and leg is not legs[-1]:
                self.crosses_terminal = True
            mask |= leg.route_mask
        self.mask = mask

    def reversed(self) -> Link:
        if self._reversed is None:
            self._reversed = Link(self.end, self.start, tuple([leg.reverse for leg in self.legs[::-1]]))
        return self._reversed

    @property
    def hexes(self) -> list[Hex]:
        """Each hex that it enters, in order."""
        return [self.start.hex, *[after.hex for leg, after in pairwise(self.legs) if leg.node is None]]


class Walk(NamedTuple):
    """All the links from a stop. They hold in any game in which the hexes that were seen are as they were."""

    links: Sequence[Link]
    steps: int
    seen: list[tuple[LaidTile, _Neighbors]]


def links_from(game: State, start: Stop, most_steps: int) -> tuple[Sequence[Link], bool]:
    """The links that leave a stop, shortest first.

    A maze of plain track has more than can be listed, so this stops after `most_steps`, and says if it had finished.
    """
    laid_tiles, neighbors, last = game.laid, game.neighbors, start.last_walk
    if last and last.steps <= most_steps:
        for laid, beyond in last.seen:
            if laid_tiles[laid.hex] is not laid or neighbors[laid.hex] is not beyond:
                break
        else:
            return last.links, True
    links, trails = _walk(laid_tiles, neighbors, start, most_steps, ())
    if len(trails) <= most_steps:
        ends = [legs[-1] for legs, _, _ in trails]
        hexes = {start.hex, *(neighbors[leg.hex][leg.edge] for leg in ends if leg.node is None)}
        start.last_walk = Walk(links, len(trails), [(laid_tiles[hex], neighbors[hex]) for hex in hexes if hex])
    return links, len(trails) <= most_steps


def links_of(game: State, stop: Stop) -> list[Link]:
    """The stretches of track from a stop to the next stops. Routes whose links' `mask`s overlap share track."""
    return list(links_from(game, stop, MOST_STEPS)[0])


def links_over(game: State, hexes: Sequence[Hex]) -> tuple[Link, ...]:
    """The links that run over exactly these hexes, from a stop of the first."""
    return _links_over(tuple(map(game.laid.get, hexes)), tuple(map(game.neighbors.get, hexes)))


@lru_cache(maxsize=4_000)  # Trains run over the same track turn after turn.
def _links_over(way: tuple[LaidTile, ...], beside: tuple[_Neighbors, ...]) -> tuple[Link, ...]:
    hexes = [laid.hex for laid in way]
    laid_tiles, neighbors = dict(zip(hexes, way, strict=True)), dict(zip(hexes, beside, strict=True))
    return tuple([link for stop in way[0].stops for link in _walk(laid_tiles, neighbors, stop, MOST_STEPS, hexes)[0]])


def _walk(
    laid_tiles: Mapping[Hex, LaidTile],
    neighbors: Mapping[Hex, _Neighbors],
    start: Stop,
    most_steps: int,
    through: Sequence[Hex],
) -> tuple[list[Link], list[_Trail]]:
    last = len(through) - 1
    found = []
    trails: list[_Trail] = [((leg,), leg.mask, 0) for leg in start.laid.legs if leg.reverse.node is start]
    for legs, used, crossed in islice(trails, most_steps):
        leg = legs[-1]
        node = leg.node
        if type(node) is Stop:
            if node is not start and crossed >= last:
                found.append(Link(start, node, legs))
            continue
        if node:
            onward = () if used & node.bit else node.legs
            used |= node.bit
        else:
            beyond = neighbors[leg.hex][leg.edge]
            if beyond is None or (through and (crossed == last or through[crossed + 1] is not beyond)):
                continue
            onward = laid_tiles[beyond].entering[leg.port]
            crossed += 1
        for after in onward:
            if not used & after.mask:
                trails.append(((*legs, after), used | after.mask, crossed))
    return found, trails
