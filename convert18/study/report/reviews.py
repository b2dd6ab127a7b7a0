"""Each run of a report beside the best one, with the stops of both."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import cycle
from typing import Any, NamedTuple

from convert18.engine import seats
from convert18.engine.routes import claims, earnings, legality
from convert18.engine.routes.running import LATEST_TAKINGS, runner
from convert18.engine.state import State
from convert18.picture import track_of
from convert18.render import Route
from convert18.render.palette import ROUTE_COLORS
from convert18.solver import best_routes
from convert18.study import standings


class Run(NamedTuple):
    revenue: int
    drawn: list[Route]
    trains: list[dict[str, Any]]
    """For each, its name, colour, revenue and stops."""


class Review(NamedTuple):
    frame: int
    round: str
    operator: str
    president: str
    taken: Run
    best: Run
    proven: bool

    @property
    def missed(self) -> int:
        return max(self.best.revenue - self.taken.revenue, 0)


class Misses(NamedTuple):
    president: str
    runs: int
    short: int
    total: int
    largest: Review


def review(frame: int, before: State, after: State, seconds: float) -> Review | None:
    """None unless the action between two states was a run, and not one that automatic actions led up to."""
    takings = LATEST_TAKINGS[after]
    if takings is LATEST_TAKINGS[before]:
        return None
    operator, game = runner(before), before.scratch()
    if not operator or any(route.operator is not operator for route in takings.routes):
        return None
    found, president = best_routes(before, operator, seconds), seats.decider(game)
    taken = best = _run(game, takings.routes, takings.revenue)
    if found.paid > takings.revenue:
        routes = claims.read(game, operator, found.action.routes)
        best = _run(game, earnings.priced(game, operator, routes).routes, found.paid)
    name = president.name if president else ""
    return Review(frame, standings.round_name(before), operator.id, name, taken, best, found.optimal)


def misses_by_president(reviews: Sequence[Review]) -> list[Misses]:
    """Who missed most comes first."""
    found = []
    for name in dict.fromkeys(each.president for each in reviews):
        own = [each for each in reviews if each.president == name]
        misses = [each.missed for each in own if each.missed]
        found.append(Misses(name, len(own), len(misses), sum(misses), max(own, key=lambda each: each.missed)))
    return sorted(found, key=lambda each: -each.total)


def _run(game: State, routes: Sequence[legality.Route], revenue: int) -> Run:
    run, names = Run(revenue, [], []), game.rules.setup.location_names
    # In one order, so that a train has the same colour in both runs.
    for route, color in zip(sorted(routes, key=lambda route: route.train.id), cycle(ROUTE_COLORS), strict=False):
        paid = {stop: earnings.stop_value(game, route.operator, route.train, route.model, stop) for stop in route.paid}
        tags = [(stop.hex.id, stop.printed.node, value) for stop, value in paid.items()]
        run.drawn.append(Route(list(track_of(game, route)), color, stops=tags))
        stops = [[stop.hex.id, names.get(stop.hex.id, ""), paid.get(stop)] for stop in route.stops]
        run.trains.append({"name": route.model.name, "color": color, "revenue": route.revenue, "stops": stops})
    return run
