"""Runs that use every hired rail car: whether there is one, and which is best."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from convert18.kit import (
    FoundRun,
    Link,
    Operator,
    Route,
    Rulebook,
    RunRoutes,
    Searcher,
    SpecialBuy,
    State,
    Train,
    as_operator,
    board,
    claims,
    routes,
    searching,
    trains,
)
from convert18.rules.g_18_mag import rail_cars
from convert18.rules.g_18_mag.rail_cars import COUPLED, HIRED, MINE, OFFBOARD


def add_to(book: Rulebook) -> None:
    book.forbid(SpecialBuy, _useless_car)
    book.forbid(RunRoutes, _needs_another_car)
    book.replace(searching.best_run, _best_run)


def _useless_car(game: State, action: SpecialBuy) -> str | None:
    """The site lets it be hired, and then refuses every run."""
    car = rail_cars.on_hire(game).get(action.description)
    if car is None or game.trusting:
        return None
    minor = as_operator(action.entity)
    return (
        None if _has_use(game, minor, car, game.cash[minor]) else f"{minor} has no run that uses it and its other cars"
    )


def _has_use(game: State, minor: Operator, car: str, cash: int) -> bool:
    """Whether a run could use one more car, if need be with others that bring more of the map within reach."""
    trial, left = game.scratch(), cash - rail_cars.fee(game)
    if left < 0:
        return False
    HIRED[trial] += (car,)
    helpers = (each for each in rail_cars.on_hire(game).values() if each not in HIRED[trial] and each != OFFBOARD)
    return bool(_any_run(trial, minor)) or any(_has_use(trial, minor, each, left) for each in helpers)


def _needs_another_car(game: State, action: RunRoutes) -> str | None:
    is_stuck = HIRED[game] and not action.routes and not _any_run(game, as_operator(action.entity))
    return f"{action.entity} has no run that uses its rail cars" if is_stuck and not game.trusting else None


def _any_run(game: State, minor: Operator) -> list[Route] | None:
    fleet = trains.runnable(game, minor)
    for car in HIRED[game][1:]:  # It is far quicker to rule one car out than several together.
        if not any(any(_runs(game, minor, [train], [car], 0)) for train in fleet):
            return None
    runs = (run for order in permutations(fleet) for run in _runs(game, minor, order, HIRED[game], 0))
    orders = (order for run in runs for order in (run, run[::-1]))
    return next((run for run in orders if not routes.why_illegal_together(game, run)), None)


def _runs(
    game: State, minor: Operator, fleet: Sequence[Train], cars: Sequence[str], taken: int
) -> Iterator[list[Route]]:
    """Runs clear of some track, in which the trains in turn use all of some cars, each by its shortest routes."""
    if not cars:
        yield []
    if not cars or not fleet:
        return
    model = routes.running_model(game, minor, fleet[0])

    def grown(route: Route, track: int, left: Sequence[str], may_turn: bool) -> Iterator[list[Route]]:
        for link in board.links_of(game, route.stops[-1]):
            if link.mask & track or link.doubles_back:
                continue
            longer = Route(minor, route.train, model, (*route.stops, link.end), (*route.links, link))
            if (objection := routes.why_illegal(game, longer)) not in (None, rail_cars.TOO_SHORT):
                continue
            unused = left if objection else [car for car in left if not rail_cars.uses(game, longer, car)]
            if len(unused) < len(left):
                yield from ([longer, *rest] for rest in _runs(game, minor, fleet[1:], unused, track | link.mask))
            yield from grown(longer, track | link.mask, unused, may_turn)
        if may_turn and route.links:
            back = tuple(map(Link.reversed, reversed(route.links)))
            yield from grown(Route(minor, route.train, model, route.stops[::-1], back), track, left, False)

    for city in routes.route_stations(game, minor):
        yield from grown(Route(minor, fleet[0], model, (city,), ()), taken, cars, True)


def _best_run(game: State, minor: Operator, searcher: Searcher) -> FoundRun:
    """The standard search, for each way to couple the cars that change where a train may go."""
    if not HIRED[game]:
        return searcher.usual(game, minor)
    cars = [car for car in HIRED[game] if car in (rail_cars.plus_car(game), MINE)]
    runs, is_proven = [_any_run(game, minor) or []], True
    for fleet in product(trains.runnable(game, minor), repeat=len(cars)):
        trial = game.scratch()
        COUPLED[trial] = dict(zip(cars, fleet, strict=True))
        found = searcher.usual(trial, minor)
        is_proven &= found.optimal
        if found.action.routes:
            run = [claims.readings(game, minor, claim)[0] for claim in found.action.routes]
            plus_train = dict(zip(cars, fleet, strict=True)).get(rail_cars.plus_car(game))
            runs.append(sorted(run, key=lambda route: route.train is not plus_train))
    actions = [searcher.written(game, minor, run) for run in runs]
    return max((FoundRun(action, is_proven) for action in actions), key=lambda found: found.revenue)
