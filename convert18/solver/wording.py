"""Writing a run so that 18xx.games reads it back as the same run."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, product

from convert18.engine import routes
from convert18.engine.board.graph import Leg
from convert18.engine.board.links import Link
from convert18.engine.quirks import route_picking
from convert18.engine.routes import Route, claims
from convert18.engine.routes.claims import Claim
from convert18.engine.state import State

_MOST_TURNINGS = 64  # All the ways to turn six ambiguous connections of one route.


def faithful_order(game: State, run: Sequence[Route]) -> list[tuple[Route, Claim]] | None:
    """The routes in an order and a wording that 18xx.games reads right, if there are any.

    It reads the last route first and keeps later readings off that track. More track out of the way only removes wrong
    readings, so any route that can be read right now may as well go next.
    """
    left, worded = list(run), []
    taken: dict[Hashable, set[Leg]] = {}
    while left:
        for route in reversed(left):
            used = taken.setdefault(routes.track_pool(game, route.train, route.model), set())
            if claim := _faithful_claim(game, route, used):
                break
        else:
            return None
        left.remove(route)
        used |= route_picking.track_of(route.links)
        worded.append((route, claim))
    return worded[::-1]


def _faithful_claim(game: State, route: Route, taken: set[Leg]) -> Claim | None:
    if not routes.site_finds(game, route):
        return None
    homes = routes.route_stations(game, route.operator)
    claim = claims.write(route)
    if not route.links:
        own = [stop for leg in route.stops[0].laid.legs if (stop := leg.reverse.node) in homes]
        return claim if own[:1] == [route.stops[0]] else None
    fits = [claims.links_along(game, connection) for connection in claim.connections]
    if all(len(links) == 1 for links in fits):
        return claim
    track = route_picking.track_of(route.links)
    for written, links in _wordings(game, route, fits):
        read = route_picking.settle(links, claim.nodes, homes, taken)
        if read and route_picking.track_of(read) == track:
            return written
    return None


def _wordings(game: State, route: Route, fits: Sequence[list[Link]]) -> Iterator[tuple[Claim, Sequence[list[Link]]]]:
    """The route from either end, with each ambiguous connection from either end."""
    ways = []
    for link, links in zip(route.links, fits, strict=True):
        ways.append([(claims.connection_of(link), links)])
        if len(links) > 1:
            backwards = claims.connection_of(link.reversed())
            ways[-1].append((backwards, claims.links_along(game, backwards)))
    turned = replace(route, stops=route.stops[::-1], links=tuple([link.reversed() for link in route.links[::-1]]))
    for each, choices in ((route, ways), (turned, ways[::-1])):
        claim = claims.write(each)
        for choice in islice(product(*choices), _MOST_TURNINGS):
            yield claim._replace(connections=[connection for connection, _ in choice]), [links for _, links in choice]
