"""Where a train may go. The solver builds its routes from these rules."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

from convert18.engine import trains
from convert18.engine.board import stations
from convert18.engine.board.graph import Hex, Stop
from convert18.engine.board.links import Link
from convert18.engine.entities import Operator
from convert18.engine.hooks import is_standard, rule
from convert18.engine.state import State
from convert18.engine.trains.fleet import Train, TrainModel


@dataclass(slots=True)
class Route:
    """One train's way. `paid` and the money are filled in by `priced`."""

    operator: Operator
    train: Train
    model: TrainModel
    stops: tuple[Stop, ...]  # All that it visits, in order.
    links: tuple[Link, ...]  # Each leads from one stop to the next.
    paid: Sequence[Stop] = ()
    revenue: int = 0
    subsidy: int = 0
    halts: int | None = None  # At how many it calls, where its owner has chosen that.

    @property
    def hexes(self) -> list[Hex]:
        """Every hex that it runs over, each once."""
        return list({leg.hex: None for link in self.links for leg in link.legs})


# Where a train may go. The solver builds its routes from these rules.


@rule
def running_model(game: State, operator: Operator, train: Train) -> TrainModel:
    """A train as it runs in this turn, with whatever lengthens or shortens it."""
    return trains.model(game, train)


@rule
def route_stations(game: State, operator: Operator) -> Sequence[Stop]:
    """The stops of which every route must include one."""
    return stations.cities_of(game, operator)


@rule
def needs_station(game: State, model: TrainModel) -> bool:
    """Whether a train's route must include one of `route_stations`. The solver finds no route that does not."""
    return True


@rule
def is_dead_end(game: State, operator: Operator, stop: Stop) -> bool:
    """Whether an operator's routes may end at a stop but not pass through it."""
    return stations.blocks(game, stop, operator)


@rule
def cities_passable(game: State, operator: Operator, train: Train) -> int:
    """How many cities that are dead ends a train may run through after all. They do not usually pay."""
    return 0


def cities_passed(game: State, route: Route) -> list[Stop]:
    """The cities that a route runs through although they are dead ends."""
    own = route_stations(game, route.operator)
    return [at for at in route.stops[1:-1] if at.is_city and at not in own and is_dead_end(game, route.operator, at)]


@rule
def stop_kind(game: State, stop: Stop, model: TrainModel) -> str:
    """Which of a train's allowances a stop comes under."""
    return stop.kind


@rule
def stop_length(game: State, stop: Stop, model: TrainModel) -> int:
    """How much of a train's distance a stop uses. It is never negative."""
    return stop.visit_cost


@rule
def link_length(game: State, link: Link, model: TrainModel) -> int:
    """How much the track between two stops uses, where the distance is one number. It is never negative."""
    return 0


@rule
def may_use_link(game: State, link: Link, model: TrainModel) -> bool:
    """Whether a train may run over the track between two stops."""
    return True


@rule
def required_stops(game: State, model: TrainModel) -> Collection[str]:
    """The hexes, if there are any, on one of which each route of a train must stop."""
    return ()


@rule
def track_pool(game: State, train: Train, model: TrainModel) -> Hashable:
    """Two trains may use the same track only if their pools differ."""
    return None


@rule
def route_objection(game: State, route: Route) -> str | None:
    """A title's own reason to refuse a route that is sound by the rules above."""
    return None


@rule
def run_objection(game: State, routes: Sequence[Route]) -> str | None:
    """A title's own reason to refuse legal routes together, though they share no track."""
    return None


@rule
def site_finds(game: State, route: Route) -> bool:
    """Whether 18xx.games could find a legal route again in a game file. The listed run has only such routes."""
    return True


def why_illegal(game: State, route: Route) -> str | None:
    """Why one route breaks the rules, if it does."""
    stops, links = route.stops, route.links
    visited = set(stops)
    if len(stops) < 2 and not route.model.is_local:
        return "a route needs two stops"
    if len(visited) < len(stops):
        return "a route may not visit a stop twice"
    if visited.isdisjoint(route_stations(game, route.operator)) and needs_station(game, route.model):
        return f"a route must include a station of {route.operator}"
    if not _is_within_distance(game, route):
        return f"the route is too long for a {route.model.name} train"
    if (required := required_stops(game, route.model)) and all(stop.hex.id not in required for stop in stops):
        return f"a {route.model.name} train must stop at one of {', '.join(sorted(required))}"
    if not is_standard(game, may_use_link):
        for link in links:
            if not may_use_link(game, link, route.model):
                return f"a {route.model.name} train may not use the track from {link.start.hex.id} to {link.end.hex.id}"
    groups = [group for stop in stops for group in stop.groups]
    if len(groups) > 1 and len(set(groups)) < len(groups):
        return f"a route may visit only one stop of {Counter(groups).most_common(1)[0][0]}"
    passes = cities_passable(game, route.operator, route.train)
    passed = cities_passed(game, route)[:passes] if passes else ()
    before = None
    for link in links:
        if link.crosses_terminal:
            return "a route may not run through a terminal"
        if before and (
            before.legs[-1].terminal
            or link.legs[0].terminal
            or (is_dead_end(game, route.operator, link.start) and link.start not in passed)
        ):
            return f"{route.operator} may not run through {link.start.hex.id}"
        before = link
    return route_objection(game, route)


def why_illegal_together(game: State, routes: Sequence[Route]) -> str | None:
    """Why routes cannot be run together, if they cannot."""
    pools: dict[Hashable, int] = {}
    for route in routes:
        pool = track_pool(game, route.train, route.model)
        used = pools.get(pool, 0)
        for link in route.links:
            if used & link.mask or link.doubles_back:
                legs = (leg for leg in link.legs if leg.route_mask & used)
                return f"track on {next(legs, link.legs[-1]).hex.id} is used twice"
            used |= link.mask
        pools[pool] = used
    return run_objection(game, routes)


def _is_within_distance(game: State, route: Route) -> bool:
    model, distance = route.model, route.model.distance
    if isinstance(distance, int):
        if is_standard(game, stop_length, link_length):
            return sum([stop.visit_cost for stop in route.stops]) <= distance
        track = sum([link_length(game, link, model) for link in route.links])
        return track + sum([stop_length(game, stop, model) for stop in route.stops]) <= distance
    visits: dict[str, int] = {}
    for stop in route.stops:
        kind = stop_kind(game, stop, model)
        visits[kind] = visits.get(kind, 0) + stop_length(game, stop, model)
    room = [allowance.visit for allowance in distance]
    rows = {kind: [row for row, allowance in enumerate(distance) if kind in allowance.kinds] for kind in visits}
    for kind in sorted(visits, key=lambda kind: len(rows[kind])):  # The kinds with the least choice go first.
        left = visits[kind]
        for row in rows[kind]:
            taken = min(left, room[row])
            room[row] -= taken
            left -= taken
        if left > 0:
            return False
    return True
