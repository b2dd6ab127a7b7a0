"""Spreading over the track along one trail to each leg. All that it finds is reached, and it finds nearly all."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from convert18.engine.board import stations
from convert18.engine.board.graph import Leg, Stop
from convert18.engine.entities import Operator
from convert18.engine.state import State


class Flood:
    __slots__ = ("_avoid", "_game", "_operator", "_refused", "_starts", "legs")

    def __init__(self, game: State, starts: Sequence[Stop], operator: Operator | None, avoid: Collection[Leg]) -> None:
        self._game, self._starts, self._operator, self._avoid = game, starts, operator, avoid
        self.legs: dict[Leg, int] = {}  # With the bits that the trail to each has used.
        self._refused: list[Leg] = []  # Only for crossing their own trail.

    def spread(self, from_track: Sequence[Leg] = ()) -> Iterator[Stop]:
        """Go on for as long as stops are asked for. They come nearest first, once for each way into them."""
        game, starts, operator, avoid = self._game, self._starts, self._operator, self._avoid
        legs, refused, laid_tiles, neighbors = self.legs, self._refused, game.laid, game.neighbors
        yield from starts
        frontier: list[tuple[Sequence[Leg], int, Leg | None]] = [(stop.legs, 0, None) for stop in starts]
        frontier.append((from_track, 0, None))
        for choices, used_before, way_back in frontier:
            for leg in choices:
                if leg in legs or leg is way_back or leg in avoid:
                    continue
                if used_before & leg.mask:
                    refused.append(leg)
                    continue
                legs[leg] = used = used_before | leg.mask
                node = leg.node
                if node is None:
                    if beyond := neighbors[leg.hex][leg.edge]:
                        frontier.append((laid_tiles[beyond].entering[leg.port], used, None))
                    continue
                if type(node) is Stop:
                    yield node
                    if leg.terminal or node in starts or stations.blocks(game, node, operator):
                        continue
                if used & node.bit:
                    refused += [each for each in node.legs if each is not leg.reverse and each not in avoid]
                else:
                    frontier.append((node.legs, used | node.bit, leg.reverse))

    def doubtful(self) -> dict[Leg, None]:
        """Once it has spread: what else a train could reach, if it might use track twice."""
        queue = [leg for leg in self._refused if leg not in self.legs]
        possible = dict.fromkeys(queue)
        for leg in queue:
            for onward in () if leg.node in self._starts else legs_after(self._game, leg, self._operator):
                if onward not in possible and onward not in self.legs and onward not in self._avoid:
                    possible[onward] = None
                    queue.append(onward)
        return possible


def legs_after(game: State, leg: Leg, operator: Operator | None) -> Sequence[Leg]:
    """Where a train may go next."""
    node = leg.node
    if node is None:
        beyond = game.neighbors[leg.hex][leg.edge]
        return game.laid[beyond].entering[leg.port] if beyond else ()
    if leg.terminal or (isinstance(node, Stop) and stations.blocks(game, node, operator)):
        return ()
    return [onward for onward in node.legs if onward is not leg.reverse]
