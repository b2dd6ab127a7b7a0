"""Runs that use every hired rail car: whether there is one, and which is best."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, product, zip_longest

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
    reach,
    routes,
    searching,
    trains,
)
from convert18.rules.g_18_mag import rail_cars
from convert18.rules.g_18_mag.rail_cars import COUPLED, HIRED, MINE, OFFBOARD

_Use = tuple[Route, int, frozenset[str]]  # A route, its track, and the cars that it leaves unused.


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
    """One route or two that use all the hired cars. The trains are searched by turns."""
    cars, within_reach = frozenset(HIRED[game]), reach.of(game, minor).stops
    if MINE in cars and not any(map(rail_cars.is_mine, within_reach)):
        return None
    if OFFBOARD in cars - {rail_cars.plus_car(game)} and all(stop.kind != "offboard" for stop in within_reach):
        return None
    seen: dict[tuple[Train, frozenset[str]], dict[int, Route]] = defaultdict(dict)
    searches = [_uses(game, minor, train, cars) for train in trains.runnable(game, minor)]
    for route, track, unused in filter(None, chain.from_iterable(zip_longest(*searches))):
        partners = (
            other
            for (train, also_unused), found in seen.items()
            if train is not route.train and unused.isdisjoint(also_unused)
            for its_track, other in found.items()
            if not its_track & track
        )
        runs = (run for other in partners for run in ([route, other], [other, route])) if unused else iter([[route]])
        if legal := next((run for run in runs if not routes.why_illegal_together(game, run)), None):
            return legal
        seen[route.train, unused][track] = route
    return None


def _uses(game: State, minor: Operator, train: Train, cars: frozenset[str]) -> Iterator[_Use]:
    """Each route whose last stop makes use of one more of some cars."""
    model = routes.running_model(game, minor, train)

    def grown(route: Route, track: int, left: frozenset[str], may_turn: bool) -> Iterator[_Use]:
        for link in board.links_of(game, route.stops[-1]):
            if link.mask & track or link.doubles_back or link.end in route.stops:
                continue
            longer = Route(minor, train, model, (*route.stops, link.end), (*route.links, link))
            if (objection := routes.why_illegal(game, longer)) not in (None, rail_cars.TOO_SHORT):
                continue
            unused = left if objection else frozenset(car for car in left if not rail_cars.uses(game, longer, car))
            if unused < left:
                yield longer, track | link.mask, unused
            yield from grown(longer, track | link.mask, unused, may_turn)
        if may_turn and route.links:
            back = tuple(map(Link.reversed, reversed(route.links)))
            yield from grown(Route(minor, train, model, route.stops[::-1], back), track, left, False)

    for city in routes.route_stations(game, minor):
        yield from grown(Route(minor, train, model, (city,), ()), 0, cars, True)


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
