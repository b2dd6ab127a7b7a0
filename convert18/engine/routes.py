"""Routes: whether they are legal, and what they earn. docs/routes.md says which rule a title should use for what."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from convert18.engine import paying, stations, trains
from convert18.engine.entities import Operator
from convert18.engine.hooks import is_standard, rule
from convert18.engine.links import Link
from convert18.engine.route_bonuses import Bonus as Bonus
from convert18.engine.route_bonuses import BonusTooLarge
from convert18.engine.route_bonuses import RunBonus as RunBonus
from convert18.engine.sites import Hex, Stop
from convert18.engine.state import State
from convert18.engine.trains import Train, TrainModel
from convert18.engine.variables import TurnVar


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

    @property
    def hexes(self) -> list[Hex]:
        """Every hex that it runs over, each once."""
        return list({leg.hex: None for link in self.links for leg in link.legs})


class Takings(NamedTuple):
    """What an operator's trains earned in one turn."""

    routes: tuple[Route, ...] = ()
    extra_revenue: int = 0
    subsidy: int = 0
    forfeit: int = 0

    @property
    def revenue(self) -> int:
        return sum([route.revenue for route in self.routes]) + self.extra_revenue - self.forfeit


class Run(NamedTuple):
    """An operator's finished run."""

    turn: int
    round_number: int
    ordinal: int  # 1 for the first operating round in which it ran.
    takings: Takings
    dividend: str


TAKINGS = TurnVar(Takings())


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
def is_dead_end(game: State, operator: Operator, stop: Stop) -> bool:
    return stations.blocks(game, stop, operator)


@rule
def cities_passable(game: State, operator: Operator, train: Train) -> int:
    """How many cities that are dead ends a train may run through after all. They do not pay."""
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


def why_illegal(game: State, route: Route) -> str | None:
    stops, links = route.stops, route.links
    visited = set(stops)
    if len(stops) < 2 and not route.model.is_local:
        return "a route needs two stops"
    if len(visited) < len(stops):
        return "a route may not visit a stop twice"
    if visited.isdisjoint(route_stations(game, route.operator)):
        return f"a route must include a station of {route.operator}"
    if not _is_within_distance(game, route):
        return f"the route is too long for a {route.model.name} train"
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


# What one route earns.


@rule
def stop_revenue(game: State, stop: Stop, model: TrainModel) -> int:
    revenue, distance = stop.revenue, model.distance
    if not isinstance(revenue, int):
        if model.name.upper() == "D" and "diesel" in revenue:
            revenue = revenue["diesel"]
        else:
            revenue = next((revenue[color] for color in reversed(game.phase.tiles) if color in revenue), 0)
    if isinstance(distance, int):
        return revenue * model.multiplier
    multiplier = next((allowance.multiplier for allowance in distance if stop.kind in allowance.kinds), None)
    return revenue * (model.multiplier if multiplier is None else multiplier)


@rule
def stop_bonus(game: State, operator: Operator, train: Train, stop: Stop) -> int:
    """What a stop that pays earns on top of its revenue."""
    return 0


@rule
def route_bonuses(game: State, operator: Operator, train: Train) -> Sequence[Bonus]:
    """The bonuses that a train could earn in this turn."""
    return ()


@rule
def route_revenue(game: State, route: Route, paid: Sequence[Stop]) -> int:
    """What a route earns if these of its stops pay. To change it is to make the solver price every route."""
    revenue = sum([stop_revenue(game, stop, route.model) for stop in paid])
    if not is_standard(game, stop_bonus, route_bonuses):
        revenue += sum([stop_bonus(game, route.operator, route.train, stop) for stop in paid])
        revenue += sum([bonus.earned(route, paid) for bonus in route_bonuses(game, route.operator, route.train)])
    return revenue


def stop_value(game: State, operator: Operator, train: Train, model: TrainModel, stop: Stop) -> int:
    return stop_revenue(game, stop, model) + stop_bonus(game, operator, train, stop)


@rule
def tops_up(game: State, model: TrainModel) -> bool:
    """Whether stops of the kinds that a train is not paid for take the paying places that the others leave."""
    return False


@rule
def paid_stops(game: State, route: Route) -> Sequence[Stop]:
    """The stops that pay: as many as the train allows, and among those the best. They are some of those visited."""
    model, distance = route.model, route.model.distance
    if isinstance(distance, int):
        return route.stops
    choose = paying.topped_up if tops_up(game, model) else paying.best_paid
    return choose(_choosing(game, route), distance)


def _choosing(game: State, route: Route) -> paying.Choosing:
    operator, train, model, stops = route.operator, route.train, route.model, route.stops
    kinds = {stop: stop_kind(game, stop, model) for stop in stops}
    own = route_stations(game, operator) if model.requires_token else None
    if not is_standard(game, route_revenue):
        return paying.Choosing(stops, kinds, own, partial(route_revenue, game, route), {})
    values = {stop: stop_value(game, operator, train, model, stop) for stop in stops}
    bonuses = [bonus for bonus in route_bonuses(game, operator, train) if bonus.is_met(route, stops)]

    def revenue(paid: Sequence[Stop]) -> int:
        return sum([values[stop] for stop in paid]) + sum([bonus.earned(route, paid) for bonus in bonuses])

    if any(bonus.worth for bonus in bonuses):
        return paying.Choosing(stops, kinds, own, revenue, {})
    named = {name for bonus in bonuses if bonus.over == "paid" for place in bonus.places for name in place}
    return paying.Choosing(stops, kinds, own, revenue, {s: values[s] for s in stops if s.hex.id not in named})


@rule
def route_subsidy(game: State, route: Route) -> int:
    """What a route earns for the treasury alone."""
    return 0


def price_alone(game: State, route: Route) -> None:
    route.paid = paid_stops(game, route)
    if cities_passable(game, route.operator, route.train):
        passed = cities_passed(game, route)
        route.paid = [stop for stop in route.paid if stop not in passed]
    route.revenue = route_revenue(game, route, route.paid)
    route.subsidy = route_subsidy(game, route)


# What routes earn together.


@rule
def run_bonuses(game: State, operator: Operator) -> Sequence[RunBonus]:
    """The bonuses and penalties of this turn that depend on more than one route."""
    return ()


@rule
def stops_pay_once(game: State) -> bool:
    """Whether a stop earns only for the first of an operator's routes that is paid for it."""
    return False


@rule
def shared_bonuses(game: State, routes: Sequence[Route]) -> Sequence[int]:
    """For each route, revenue that depends on the others and has no known limit. The solver must try every run."""
    return [0] * len(routes)


@rule
def extra_revenue(game: State, operator: Operator, routes: Sequence[Route]) -> int:
    """Revenue that belongs to no one route."""
    return 0


@rule
def extra_revenue_limit(game: State, operator: Operator) -> int | None:
    """The most that `extra_revenue` can be in this turn, if that is known. If not, the solver must try every run."""
    return 0 if is_standard(game, extra_revenue) else None


@rule
def forfeit(game: State, operator: Operator, routes: Sequence[Route]) -> int:
    """Revenue that routes lose together, and that game files do not show. It is never negative."""
    return 0


@rule
def run_subsidy(game: State, operator: Operator, routes: Sequence[Route]) -> int:
    return sum([route.subsidy for route in routes])


def shares_of(game: State, bonuses: Sequence[RunBonus], routes: Sequence[Route]) -> Sequence[int]:
    """What each route gains by the others. All have been priced alone."""
    shares = shared_bonuses(game, routes) if routes else ()
    for bonus in bonuses if routes else ():
        shares = [share + more for share, more in zip(shares, bonus.earned(routes), strict=True)]
    if stops_pay_once(game):
        shares, spent = list(shares), set[Stop]()
        for at, route in enumerate(routes):
            for stop in spent.intersection(route.paid):
                shares[at] -= max(stop_value(game, route.operator, route.train, route.model, stop), 0)
            spent.update(route.paid)
    return shares


def priced(game: State, operator: Operator, routes: Sequence[Route]) -> Takings:
    """Work out what legal routes earn together."""
    for route in routes:
        price_alone(game, route)
    if not is_standard(game, run_bonuses, shared_bonuses, stops_pay_once):
        for route, share in zip(routes, shares_of(game, run_bonuses(game, operator), routes), strict=True):
            route.revenue += share
    if extra := extra_revenue(game, operator, routes):
        if (limit := extra_revenue_limit(game, operator)) is not None and extra > limit:
            raise BonusTooLarge(f"extra_revenue is {extra}, but extra_revenue_limit is {limit}")
    return Takings(tuple(routes), extra, run_subsidy(game, operator, routes), forfeit(game, operator, routes))
