"""What an operator would reach if it laid a tile, answered without laying it where that can be done."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence

from convert18.engine import board
from convert18.engine.board import stations
from convert18.engine.board.graph import LaidTile, Leg, Node, Port, Stop
from convert18.engine.board.tiles import Tile
from convert18.engine.entities import Operator
from convert18.engine.hooks import is_standard
from convert18.engine.state import State
from convert18.engine.track import probes, reach

__all__ = ["would_reach"]


def would_reach(
    game: State, operator: Operator, laid: LaidTile, tile: Tile, paths: Sequence[int], skip_gauge: str | None = None
) -> bool:
    """Whether an operator would reach any of these paths of a tile if it were laid, keeping off one gauge if asked."""
    new = laid.hex.with_tile(tile, 0)
    wanted = {leg for leg in new.legs if leg.number in paths and leg.path.track != skip_gauge}
    if not wanted:
        return False
    if is_standard(game, reach.survey, reach.closed_track, stations.cities_of, stations.lets_through):
        if not skip_gauge and probes.are_of_use(game, operator) and _by_one_trail(game, operator, laid, new, wanted):
            return True
        answer = _from_the_hex_alone(game, operator, laid, new, wanted, skip_gauge)
        if answer is not None:
            return answer
    trial = game.copy()
    board.replace_tile(trial, new)
    return not wanted.isdisjoint(_reach(trial, operator, skip_gauge).legs)


def _reach(game: State, operator: Operator, skip_gauge: str | None) -> reach.Reach:
    return reach.traced(game, operator, skip_gauge=skip_gauge) if skip_gauge else reach.of(game, operator)


def _by_one_trail(game: State, operator: Operator, old: LaidTile, new: LaidTile, wanted: set[Leg]) -> bool:
    """Whether a station on the hex, or else the nearest one, gets there. False proves nothing."""
    homes, passable = _cities_after(game, operator, old, new) or ((), ())
    firsts: Sequence[Leg] = [leg for home in homes for leg in home.legs]
    if not homes and (port := probes.way_in(game, operator, old.hex, new.tile.exit_mask)):
        firsts = new.entering[port]
    return not wanted.isdisjoint(_spread(firsts, passable, None))


def _from_the_hex_alone(
    game: State, operator: Operator, old: LaidTile, new: LaidTile, wanted: set[Leg], skip_gauge: str | None
) -> bool | None:
    """Follow the new tile from the track that leads up to it now. Returns None where that proves nothing."""
    now = _reach(game, operator, skip_gauge)
    sure_ports, unsure_ports = now.approaches.get(old) or now.approaches.setdefault(old, _approaches(game, now, old))
    sure = [leg for port in sure_ports for leg in new.entering[port]]
    if not wanted.isdisjoint(sure):
        return True
    cities = _cities_after(game, operator, old, new)
    if cities is None:
        return None
    homes, passable = cities
    unsure = [leg for port in unsure_ports for leg in new.entering[port]]
    found = _spread([*sure, *(leg for home in homes for leg in home.legs)], passable, skip_gauge)
    if not wanted.isdisjoint(found):
        return True
    found += _spread(unsure, passable, skip_gauge)
    ways_out = [leg.port for leg in old.legs if leg.node is None and (leg in now.legs or leg in now.doubtful)]
    if wanted.isdisjoint(found) and all(leg.node or leg.port in ways_out for leg in found):
        return False  # Nothing new leads out of the hex, so nothing new can lead back into it.
    return None


def _approaches(game: State, now: reach.Reach, old: LaidTile) -> tuple[list[Port], list[Port]]:
    """Where trails come up to a hex: those that could surely go on into it, and the others."""
    own_track = 0
    for leg in old.legs:
        own_track |= leg.mask
    sure: list[Port] = []
    unsure: list[Port] = []
    for edge, beyond in enumerate(game.neighbors[old.hex]):
        for leg in game.laid[beyond].legs if beyond else ():
            if leg.node is None and leg.port.edge == edge and (leg in now.legs or leg in now.doubtful):
                # A trail that has crossed this hex already may not be able to cross it again.
                (sure if leg in now.legs and not now.legs[leg] & own_track else unsure).append(leg.port)
    return sure, unsure


def _cities_after(
    game: State, operator: Operator, old: LaidTile, new: LaidTile
) -> tuple[list[Stop], list[Node]] | None:
    """The operator's stations on the new tile, and the other stops and junctions that it could run through."""
    tokens: dict[Stop, list[stations.Token]] = {city: [] for city in new.cities}
    held = [(at, token) for at, city in enumerate(old.cities) for token in stations.tokens_in(game, city)]
    successors = old.tile.city_successors(new.tile) if held and len(new.cities) != 1 else [0] * len(old.cities)
    for at, token in held:
        successor = successors[at]
        if successor is None or token not in game.slots[old.cities[at]]:
            return None
        tokens[new.cities[successor]].append(token)
    homes = [city for city, here in tokens.items() if any(token.owner is operator for token in here)]
    full = [
        city
        for city, here in tokens.items()
        if len(here) >= city.printed.slots and all(token.kind != "neutral" for token in here)
    ]
    if full and any(any(game.reserved.get(city, ())) for city in old.cities):
        return None
    nodes = {leg.node for leg in new.legs if leg.node and leg.node not in full and leg.node not in homes}
    return homes, [node for node in nodes if not (isinstance(node, Stop) and node.kind == "offboard")]


def _spread(firsts: Iterable[Leg], passable: Collection[Node], skip_gauge: str | None) -> list[Leg]:
    """The legs of one tile that trails from these get to."""
    trails = [(leg, leg.mask) for leg in firsts if leg.path.track != skip_gauge]
    for leg, used in trails:
        node = leg.node
        if node and node in passable and not leg.terminal and not used & node.bit:
            trails += [
                (after, used | after.mask | node.bit)
                for after in node.legs
                if not used & after.mask and after.path.track != skip_gauge
            ]
    return [leg for leg, _ in trails]
