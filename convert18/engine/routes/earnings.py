"""What routes earn, alone and together."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from convert18.engine.board.graph import Stop
from convert18.engine.entities import Operator
from convert18.engine.hooks import is_standard, rule
from convert18.engine.routes import legality, stop_choice
from convert18.engine.routes.bonuses import Bonus, BonusTooLarge, RunBonus
from convert18.engine.routes.legality import Route
from convert18.engine.state import State
from convert18.engine.trains.fleet import Train, TrainModel
from convert18.engine.variables import TurnVar

_revenue = attrgetter("revenue")


class Takings(NamedTuple):
    """What an operator's trains earned in one turn."""

    routes: tuple[Route, ...] = ()
    extra_revenue: int = 0
    subsidy: int = 0
    forfeit: int = 0

    @property
    def revenue(self) -> int:
        return sum(map(_revenue, self.routes)) + self.extra_revenue - self.forfeit


class Run(NamedTuple):
    """An operator's finished run."""

    turn: int
    round_number: int
    ordinal: int  # 1 for the first operating round in which it ran.
    takings: Takings
    dividend: str


TAKINGS = TurnVar(Takings())  # What this turn's run has earned, until the dividend is settled.


# What one route earns.


@rule
def stop_revenue(game: State, stop: Stop, model: TrainModel) -> int:
    """What a stop pays a train in this phase, before bonuses."""
    revenue, distance = stop.revenue, model.distance
    if not isinstance(revenue, int):
        if model.name.upper() == "D" and "diesel" in revenue:
            revenue = revenue["diesel"]
        else:
            color = next(filter(revenue.__contains__, reversed(game.phase.tiles)), None)
            revenue = 0 if color is None else revenue[color]
    if isinstance(distance, int):
        return revenue * model.multiplier
    for allowance in distance:
        if stop.kind in allowance.kinds:
            return revenue * (model.multiplier if allowance.multiplier is None else allowance.multiplier)
    return revenue * model.multiplier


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
    """What a stop pays a train, with its bonus."""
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
    choose = stop_choice.topped_up if tops_up(game, model) else stop_choice.best_paid
    return choose(_choosing(game, route), distance)


@rule
def paid_with_halts(game: State, route: Route) -> Sequence[Stop]:
    """The stops that pay where a route says at how many `halts` it calls. They earn no more than `paid_stops`."""
    return paid_stops(game, route)


@rule
def passed_cities_pay(game: State) -> bool:
    """Whether a full city pays a train that runs through it."""
    return False


def _choosing(game: State, route: Route) -> stop_choice.Choosing:
    operator, train, model, stops = route.operator, route.train, route.model, route.stops
    kinds = {stop: legality.stop_kind(game, stop, model) for stop in stops}
    own = legality.route_stations(game, operator) if model.requires_token else None
    if not is_standard(game, route_revenue):
        return stop_choice.Choosing(stops, kinds, own, partial(route_revenue, game, route), {})
    values = {stop: stop_value(game, operator, train, model, stop) for stop in stops}
    bonuses = [bonus for bonus in route_bonuses(game, operator, train) if bonus.is_met(route, stops)]

    def revenue(paid: Sequence[Stop]) -> int:
        return sum([values[stop] for stop in paid]) + sum([bonus.earned(route, paid) for bonus in bonuses])

    if any(bonus.worth and not bonus.by_count for bonus in bonuses):
        return stop_choice.Choosing(stops, kinds, own, revenue, {})
    named = {name for bonus in bonuses if bonus.over == "paid" for place in bonus.places for name in place}
    return stop_choice.Choosing(stops, kinds, own, revenue, {s: values[s] for s in stops if s.hex.id not in named})


@rule
def route_subsidy(game: State, route: Route) -> int:
    """What a route earns for the treasury alone."""
    return 0


def price_alone(game: State, route: Route) -> None:
    """Work out a route's paid stops, revenue and subsidy, as if no other train ran."""
    route.paid = paid_stops(game, route) if route.halts is None else paid_with_halts(game, route)
    if legality.cities_passable(game, route.operator, route.train) and not passed_cities_pay(game):
        passed = legality.cities_passed(game, route)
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
    """What a whole run pays straight to the treasury."""
    return sum([route.subsidy for route in routes])


@rule
def may_earn_subsidy(game: State, operator: Operator) -> bool:
    """Whether any run could earn a subsidy in this turn. If so, the solver prices each of the best runs."""
    return not is_standard(game, route_subsidy, run_subsidy)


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


@rule
def priced(game: State, operator: Operator, routes: Sequence[Route]) -> Takings:
    """Work out what legal routes earn together. Only a title with a search of its own may change this."""
    for route in routes:
        price_alone(game, route)
    if not is_standard(game, run_bonuses, shared_bonuses, stops_pay_once):
        for route, share in zip(routes, shares_of(game, run_bonuses(game, operator), routes), strict=True):
            route.revenue += share
    if extra := extra_revenue(game, operator, routes):
        if (limit := extra_revenue_limit(game, operator)) is not None and extra > limit:
            raise BonusTooLarge(f"extra_revenue is {extra}, but extra_revenue_limit is {limit}")
    return Takings(tuple(routes), extra, run_subsidy(game, operator, routes), forfeit(game, operator, routes))
