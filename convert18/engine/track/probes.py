"""Single questions about an operator's reach, answered from no more of the track than they need."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable

from convert18.engine.board import stations
from convert18.engine.board.graph import Hex, Leg, Port, Stop
from convert18.engine.entities import Operator
from convert18.engine.hooks import is_standard
from convert18.engine.state import State
from convert18.engine.track import reach
from convert18.engine.track.flood import Flood


def are_of_use(game: State, operator: Operator) -> bool:
    """Whether the reach is the usual one, and has yet to be worked out."""
    return not (game.reaches and operator in game.reaches) and is_standard(game, reach.survey, reach.closed_track)


def any_stop(game: State, operator: Operator, is_wanted: Callable[[Stop], bool]) -> bool:
    """Whether the reach has such a stop."""
    if are_of_use(game, operator):
        flood = Flood(game, stations.cities_of(game, operator), operator, ())
        if any(map(is_wanted, flood.spread())):
            return True
        if not any(type(leg.node) is Stop and is_wanted(leg.node) for leg in flood.doubtful()):
            return False
    return any(map(is_wanted, reach.of(game, operator).stops))


def plain_edges(game: State, operator: Operator) -> dict[Hex, int]:
    """`Reach.edges`, without the costly search for other trails to doubtful track."""
    homes = stations.cities_of(game, operator)
    flood = Flood(game, homes, operator, ())
    deque(flood.spread(), maxlen=0)
    return reach.edges_met(homes, flood.legs, game.neighbors)


def way_in(game: State, operator: Operator, hex: Hex, edges: int) -> Port | None:
    """Where a trail from a station comes up to one of these edges, not having crossed the hex. None proves nothing.

    It is traced backwards, since a station is seldom far. Track may lead one way only, so each step is checked.
    """
    homes, laid_tiles, neighbors = stations.cities_of(game, operator), game.laid, game.neighbors
    trails = [
        (leg, leg.mask, leg.port)
        for edge, beyond in enumerate(neighbors[hex])
        if beyond and edges >> edge & 1
        for leg in laid_tiles[beyond].legs
        if leg.node is None and leg.port.edge == edge and neighbors[beyond][leg.edge] is hex
    ]
    seen: set[Leg] = set()
    for leg, used, port in trails:
        back = leg.reverse
        if (node := back.node) is None:
            if (beyond := neighbors[leg.hex][back.edge]) is None or beyond is hex:
                continue
            ways = laid_tiles[beyond].entering[back.port]
        elif leg not in node.legs or used & node.bit:
            continue
        elif node in homes:
            return port
        elif type(node) is Stop and stations.blocks(game, node, operator):
            continue
        else:
            ways, used = node.legs, used | node.bit
        for way in ways:
            before = way.reverse
            if before not in seen and not used & way.mask and (not way.terminal if node else _leads(game, before, leg)):
                seen.add(before)
                trails.append((before, used | way.mask, port))
    return None


def _leads(game: State, before: Leg, leg: Leg) -> bool:
    """Whether a leg that leaves its hex goes on along another."""
    return game.neighbors[before.hex][before.edge] is leg.hex and leg in game.laid[leg.hex].entering[before.port]
