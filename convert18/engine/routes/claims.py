"""Routes as game files write them, which is as lists of hexes: one list may fit several stretches of track."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from itertools import combinations, islice, pairwise, product
from typing import Any, NamedTuple

from convert18.engine.board.graph import Hex, Leg, Stop
from convert18.engine.board.links import MOST_STEPS, Link, links_from, links_over
from convert18.engine.entities import Operator
from convert18.engine.quirks import route_picking
from convert18.engine.routes import legality
from convert18.engine.routes.legality import Route
from convert18.engine.state import State
from convert18.engine.trains.fleet import Train
from convert18.errors import IllegalAction

__all__ = ["read", "readings", "write"]

_MOST_READINGS = 500  # Real files have a handful. The cap keeps a hostile one from taking for ever.
_MOST_BYPASSES = 16  # Choices of the hexes in a list whose stops a route runs past.


class Claim(NamedTuple):
    """One route as written. Any of the fields but the train may be missing."""

    train: Train
    connections: Sequence[Sequence[str]] = ()
    hexes: Sequence[str] = ()
    nodes: Sequence[str] = ()
    revenue: int | None = None
    subsidy: int | None = None
    halts: int | None = None

    def to_dict(self) -> dict[str, Any]:
        written = {
            "train": self.train.id,
            "connections": [list(connection) for connection in self.connections],
            "hexes": list(self.hexes),
            "revenue": self.revenue,
            "revenue_str": "-".join(self.hexes),
            "subsidy": self.subsidy,
            "halts": self.halts,
            "nodes": list(self.nodes),
        }
        return {key: value for key, value in written.items() if value or (key in ("revenue", "halts") and value == 0)}


def write(route: Route) -> Claim:
    """A route as a game file gives it."""
    connections = [connection_of(link) for link in route.links] or [["local", stop.hex.id] for stop in route.stops]
    hexes, nodes = [stop.hex.id for stop in route.stops], [stop.signature for stop in route.stops]
    return Claim(route.train, connections, hexes, nodes, route.revenue, route.subsidy, route.halts)


def completed(claim: Claim, route: Route) -> Claim:
    """A claim with its figures filled in. Its own wording stays, since that decides how the site reads it."""
    if claim.connections and claim.hexes and claim.nodes:
        return Claim(*claim[:4], route.revenue, route.subsidy, claim.halts)
    return write(route)._replace(connections=claim.connections) if claim.connections else write(route)


def connection_of(link: Link) -> list[str]:
    laid = link.start.laid
    if len(link.legs) == 1 and sum(type(leg.node) is type(leg.reverse.node) is Stop for leg in laid.legs) > 2:
        low, high = sorted((link.start.index, link.end.index))
        return [f"{laid.hex.id} {low}.{high}"]
    if _jumps(link) and not _jumps(link.reversed()):  # Track to a place that is drawn elsewhere is followed one way.
        link = link.reversed()
    return [hex.id for hex in link.hexes]


def _jumps(link: Link) -> bool:
    first = link.legs[0]
    return first.node is None and first.hex.adjacent[first.edge] is not link.legs[1].hex


def read(game: State, operator: Operator, claims: Sequence[Claim]) -> list[Route]:
    """The legal routes that these claims describe.

    Where they fit several, those that visit the stops named come first, and among these the choice of 18xx.games.
    """
    options = [_legal_readings(game, operator, claim) for claim in claims]
    if any(len(found) > 1 for found in options):
        for claim, found, theirs in zip(claims, options, read_as_upstream(game, operator, claims), strict=True):
            track = [link.legs for link in theirs or ()]
            found.sort(key=lambda route: (_strays(claim, route), [link.legs for link in route.links] != track))
    first_objection = None
    for choice in islice(product(*options[::-1]), _MOST_READINGS):
        objection = legality.why_illegal_together(game, choice[::-1])
        if not objection:
            return list(choice[::-1])
        first_objection = first_objection or objection
    raise IllegalAction(first_objection)


def read_as_upstream(game: State, operator: Operator, claims: Sequence[Claim]) -> list[tuple[Link, ...] | None]:
    """The links that 18xx.games takes each claim to mean, or None where it finds none. It reads the last first."""
    homes = legality.route_stations(game, operator)
    taken: dict[Hashable, set[Leg]] = {}
    found = []
    for claim in reversed(claims):
        pool = legality.track_pool(game, claim.train, legality.running_model(game, operator, claim.train))
        used = taken.setdefault(pool, set())
        options = [links_along(game, connection) for connection in claim.connections if "local" not in connection]
        found.append(route_picking.settle(options, claim.nodes, homes, used))
        used |= route_picking.track_of(found[-1] or ())
    return found[::-1]


def _legal_readings(game: State, operator: Operator, claim: Claim) -> list[Route]:
    legal, first_objection = [], None
    for route in readings(game, operator, claim):
        if objection := legality.why_illegal(game, route):
            first_objection = first_objection or objection
        else:
            legal.append(route)
    if not legal:
        raise IllegalAction(f"train {claim.train}: {first_objection or 'the route does not follow connected track'}")
    return legal


def _strays(claim: Claim, route: Route) -> int:
    """How many of a route's stops a claim fails to name."""
    return sum([stop.signature not in claim.nodes for stop in route.stops]) if claim.nodes else 0


def readings(game: State, operator: Operator, claim: Claim) -> list[Route]:
    """Each way over the board that a claim could mean, legal or not, the likeliest first."""
    model, connections = legality.running_model(game, operator, claim.train), claim.connections
    places = claim.hexes or [node.rpartition("-")[0] for node in claim.nodes]
    if len(connections) == 1 and "local" in connections[0]:
        places, connections = [name for name in connections[0] if name != "local"], ()
    if connections:
        ways = _chains([links_along(game, connection) for connection in connections])
    elif len(places) > 2 * len(game.laid):
        return []  # No route is that long, and each pair of hexes costs a search.
    elif len(places) == 1:
        own = legality.route_stations(game, operator)
        stops = sorted(game.laid[_hex(game, places[0])].stops, key=lambda stop: stop not in own)
        alone = [Route(operator, claim.train, model, (stop,), ()) for stop in stops]
        return sorted(alone, key=lambda route: _strays(claim, route))
    else:
        hexes = [_hex(game, name) for name in places]
        ways = (way for start in _starts(hexes) for way in _ways_through(game, hexes[start:]))
    found = [
        Route(operator, claim.train, model, (links[0].start, *[link.end for link in links]), links)
        for links in islice(ways, _MOST_READINGS)
    ]
    for route in found:
        route.halts = claim.halts
    if len(found) > 1 and claim.nodes:
        found.sort(key=lambda route: _strays(claim, route))
    return found


def _hex(game: State, name: str) -> Hex:
    hex = game.rules.hexes.get(name)
    if hex is None:
        raise IllegalAction(f"a route names {name!r}, which is not a hex of the map")
    return hex


def links_along(game: State, connection: Sequence[str]) -> list[Link]:
    """The links that fit a connection, in the order in which 18xx.games tries them."""
    if not connection:
        return []
    pair = ""
    try:
        hexes = list(map(game.rules.hexes.__getitem__, connection))
    except KeyError:  # Within a hex, its name is followed by the numbers of two stops.
        first, _, pair = connection[0].partition(" ")
        hexes = [_hex(game, name) for name in (first, *connection[1:])]
    found = list(links_over(game, hexes))
    if len(found) > 1:
        found.sort(key=route_picking.precedence)
    return [link for link in found if pair == f"{link.start.index}.{link.end.index}"] if pair else found


def _starts(hexes: Sequence[Hex]) -> list[int]:
    """Where a route may begin. The oldest files go out to one end of it first, and then turn back."""
    turns = (at for at in range(1, (len(hexes) + 1) // 2) if hexes[:at] == hexes[2 * at : at : -1])
    return [0, *islice(turns, 1)]


def _ways_through(game: State, hexes: Sequence[Hex]) -> Iterator[tuple[Link, ...]]:
    """A route's `hexes` are those of its stops or, in older files, all that it crosses."""
    inner = [(at, game.laid[hex]) for at, hex in enumerate(hexes[1:-1], 1) if game.laid[hex].stops]
    bypassed = [at for at, laid in inner if any(leg.node is leg.reverse.node is None for leg in laid.legs)]
    choices = (skipped for count in range(len(bypassed) + 1) for skipped in combinations(bypassed, count))
    for skipped in islice(choices, _MOST_BYPASSES if hexes else 0):
        stops = [0, *(at for at, _ in inner if at not in skipped), len(hexes) - 1]
        yield from _chains([_links_across(game, hexes[first : last + 1]) for first, last in pairwise(stops)])


def _links_across(game: State, hexes: Sequence[Hex]) -> Sequence[Link]:
    return links_over(game, hexes) if len(hexes) > 2 else _links_between(game, hexes[0], hexes[-1])


def _links_between(game: State, first: Hex, last: Hex) -> list[Link]:
    found = [link for stop in game.laid[first].stops for link in links_from(game, stop, MOST_STEPS)[0]]
    return sorted([link for link in found if link.end.hex is last][:_MOST_READINGS], key=lambda link: len(link.legs))


def _chains(options: Sequence[Sequence[Link]]) -> Iterator[tuple[Link, ...]]:
    """Each choice of one link from each list that joins up end to end. A link may be written in either direction."""
    if not options:
        return
    chains: list[tuple[Link, ...]] = [(link,) for link in options[0]]
    for position, choices in enumerate(options[1:]):
        longer = []
        for chain in chains:
            for link in choices:
                ends: tuple[Stop, Stop] = (link.start, link.end)
                so_far = (chain[0].reversed(),) if position == 0 and chain[0].end not in ends else chain
                if so_far[-1].end in ends:
                    longer.append((*so_far, link if link.start is so_far[-1].end else link.reversed()))
            if len(longer) >= _MOST_READINGS:
                break
        chains = longer[:_MOST_READINGS]
    yield from chains
