"""A good run, found in a fraction of the time that the best takes."""

from __future__ import annotations

from collections.abc import Hashable

from convert18.engine import routes, trains
from convert18.engine.actions import RunRoutes
from convert18.engine.board.graph import Stop
from convert18.engine.board.links import Link, links_from
from convert18.engine.entities import Operator
from convert18.engine.hooks import is_standard
from convert18.engine.routes import Route, searching
from convert18.engine.state import State
from convert18.engine.trains import Train
from convert18.solver.best import run_within
from convert18.solver.wording import faithful_order

_STEPS = 250  # To list the links from one stop.
_FALLBACK_WORK = 5_000


def good_run(game: State, operator: Operator) -> RunRoutes:
    """Each train in turn, newest first, grows a route by the richest stop at either end. The revenues are left open."""
    if is_standard(game, searching.best_run):
        taken: dict[Hashable, int] = {}
        newest_first = trains.runnable(game, operator)[::-1]
        run = [route for train in newest_first if (route := _grown(game, operator, train, taken))]
        if run and not routes.run_objection(game, run) and (worded := faithful_order(game, run)):
            unpriced = [claim._replace(revenue=None, subsidy=None) for _, claim in worded]
            if is_standard(game, routes.extra_revenue):
                return RunRoutes(operator, unpriced)
            return RunRoutes(operator, unpriced, routes.priced(game, operator, run).extra_revenue)  # Files give it.
    return run_within(game, operator, _FALLBACK_WORK)


def _grown(game: State, operator: Operator, train: Train, taken: dict[Hashable, int]) -> Route | None:
    """A legal route over track that is not yet `taken`, which it then takes."""
    model = routes.running_model(game, operator, train)
    pool = routes.track_pool(game, train, model)
    used = taken.get(pool, 0)
    most_stops = model.distance if isinstance(model.distance, int) else sum([row.visit for row in model.distance])

    def value(stop: Stop) -> int:
        return routes.stop_revenue(game, stop, model)

    for home in sorted(routes.route_stations(game, operator), key=value, reverse=True):
        route = Route(operator, train, model, (home,), ())
        while len(route.stops) < most_stops:
            ends = (route.stops[-1], route.stops[0]) if route.links else (home,)
            onward = [link for end in ends for link in _free_links(game, end, used) if link.end not in route.stops]
            onward.sort(key=lambda link: value(link.end), reverse=True)
            for link in onward:
                longer = _extended(route, link)
                if not routes.why_illegal(game, longer):
                    route, used = longer, used | link.mask
                    break
            else:
                break
        if route.links:
            taken[pool] = used
            return route
    return None


def _free_links(game: State, stop: Stop, used: int) -> list[Link]:
    return [link for link in links_from(game, stop, _STEPS)[0] if not link.mask & used and not link.doubles_back]


def _extended(route: Route, link: Link) -> Route:
    if link.start is route.stops[-1]:
        return Route(route.operator, route.train, route.model, (*route.stops, link.end), (*route.links, link))
    return Route(route.operator, route.train, route.model, (link.end, *route.stops), (link.reversed(), *route.links))
