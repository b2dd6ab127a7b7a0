"""Running: most routes end in cities, two 2-trains may run as one 3-train, and a works town need not be counted."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from convert18.kit import (
    Allowance,
    Bonus,
    FoundRun,
    Operator,
    Route,
    Rulebook,
    RunBonus,
    Searcher,
    State,
    Stop,
    Train,
    TrainModel,
    TurnVar,
    board,
    claims,
    routes,
    searching,
    stations,
    trains,
)

_TANK_ENGINES = ("3T", "4T")  # They are paid for halts, and may call at both towns of a hex.
_MAY_END_IN_TOWNS = (*_TANK_ENGINES, "U3", "2+2")
_ANY_NUMBER = 99

_IS_SEARCH_FOR_PAIRS = TurnVar(False)


def add_to(book: Rulebook) -> None:
    book.replace(routes.route_objection, _route_objection)
    book.adjust(routes.stop_revenue, _halt_revenue)

    book.replace(routes.needs_station, lambda game, model: False)
    book.replace(routes.run_objection, _run_objection)
    book.replace(routes.run_bonuses, _shared_stop_pays_once)
    book.adjust(routes.route_stations, _with_neighbours)
    book.replace(searching.best_run, _best_run)

    book.replace(routes.running_model, _running_model)
    book.adjust(routes.stop_kind, _stop_kind)
    book.replace(routes.route_bonuses, _halts_take_paying_places)


def _is_halt(stop: Stop) -> bool:
    return stop.laid.tile.label == "HALT"


def _halt_revenue(game: State, stop: Stop, model: TrainModel, usual: int) -> int:
    return 0 if _is_halt(stop) and model.name not in _TANK_ENGINES else usual


def _route_objection(game: State, route: Route) -> str | None:
    stops, model = route.stops, route.model
    if len({stop.hex for stop in stops}) < len(stops):
        twins = [stop for pair in combinations(stops, 2) if pair[0].hex is pair[1].hex for stop in pair]
        if model.name not in _TANK_ENGINES or any(stop.is_city for stop in twins):
            return "a route may visit only one stop in a hex"
    if model.distance is not route.train.front.distance:
        counted = [stop for stop in stops if stop.is_city or isinstance(route.train.front.distance, int)]
        if sum(stop.visit_cost for stop in counted) > _range(route.train) + len(_works_passed(game, route)):
            return f"the route is too long for a {model.name} train"
    return None if _could_be_half(route) else _objection_alone(game, route)


def _objection_alone(game: State, route: Route) -> str | None:
    if not _has_station(game, route):
        return f"a route must include a station of {route.operator}"
    if route.model.name not in _MAY_END_IN_TOWNS and not (route.stops[0].is_city and route.stops[-1].is_city):
        return "a route may not end in a town"
    return None


# Two trains as one


def _has_station(game: State, route: Route) -> bool:
    return any(city in route.stops for city in stations.cities_of(game, route.operator))


def _could_be_half(route: Route) -> bool:
    return route.train.front.distance == len(route.stops) == 2 and any(stop.is_city for stop in route.stops)


def _joint(game: State, one: Route, other: Route) -> Stop | None:
    """Where two halves are coupled: a town, or an open city if just one of them has a station."""
    common = next((stop for stop in one.stops if stop in other.stops), None)
    if common is None or stations.blocks(game, common, one.operator):
        return None
    with_station = _has_station(game, one) + _has_station(game, other)
    return common if with_station == 1 or (with_station and not common.is_city) else None


def _pairs(game: State, run: Sequence[Route]) -> list[tuple[Route, Route]]:
    """Each half is coupled to the first that fits."""
    pairs, left = [], [route for route in run if _could_be_half(route)]
    while left:
        first = left.pop(0)
        if (at := next((at for at, other in enumerate(left) if _joint(game, first, other)), None)) is not None:
            pairs.append((first, left.pop(at)))
    return pairs


def _run_objection(game: State, run: Sequence[Route]) -> str | None:
    coupled = {route.train for pair in _pairs(game, run) for route in pair}
    single = (route for route in run if _could_be_half(route) and route.train not in coupled)
    return next(filter(None, (_objection_alone(game, route) for route in single)), None)


def _may_couple(game: State, operator: Operator) -> bool:
    return sum(train.front.distance == 2 for train in trains.runnable(game, operator)) > 1


def _shared_stop_pays_once(game: State, operator: Operator) -> list[RunBonus]:
    def shares(run: Sequence[Route]) -> list[int]:
        lost = {
            second.train: sum(
                routes.stop_revenue(game, stop, second.model) for stop in second.stops if stop in first.stops
            )
            for first, second in _pairs(game, run)
        }
        return [-lost.get(route.train, 0) for route in run]

    return [RunBonus(0, shares)] if _may_couple(game, operator) else []


def _with_neighbours(game: State, operator: Operator, own: Sequence[Stop]) -> Sequence[Stop]:
    if not _IS_SEARCH_FOR_PAIRS[game]:
        return own
    near = (link.end for city in own for link in board.links_of(game, city))
    return list(dict.fromkeys((*own, *(stop for stop in near if not stations.blocks(game, stop, operator)))))


def _best_run(game: State, operator: Operator, searcher: Searcher) -> FoundRun:
    """The second half of a pair may have no station, so routes are also grown from the stops next to one."""
    if not _may_couple(game, operator):
        return searcher.usual(game, operator)
    widened = game.copy()
    _IS_SEARCH_FOR_PAIRS[widened] = True
    found = searcher.usual(widened, operator)
    run = claims.read(game, operator, found.action.routes)
    takings = routes.priced(game, operator, run)
    written = [claim._replace(revenue=route.revenue) for claim, route in zip(found.action.routes, run, strict=True)]
    best = FoundRun(replace(found.action, routes=written), found.optimal, takings.forfeit)
    return best._replace(optimal=found.optimal and best.revenue == found.revenue)


# Works towns


def _range(train: Train) -> int:
    distance = train.front.distance
    return distance if isinstance(distance, int) else distance[0].visit


def _works(game: State, operator: Operator) -> list[Stop]:
    return [
        city for city in stations.cities_of(game, operator) if city.laid.tile.name == game.rules.constants["TILE_200"]
    ]


def _works_passed(game: State, route: Route) -> list[Stop]:
    return [city for city in _works(game, route.operator) if city in route.stops[1:-1]]


def _running_model(game: State, operator: Operator, train: Train) -> TrainModel:
    """For each of its own works towns that it runs through, a train visits one more stop, and the best ones pay."""
    model, more = train.front, len(_works(game, operator))
    if not more or _range(train) == _ANY_NUMBER:
        return model
    if isinstance(model.distance, int):
        rows = (
            Allowance(("city", "town"), model.distance, model.distance + more),
            Allowance(("halt",), _ANY_NUMBER, _ANY_NUMBER),
        )
    else:
        rows = (model.distance[0]._replace(visit=_range(train) + more), model.distance[1])
    return replace(model, distance=rows, requires_token=False)


def _stop_kind(game: State, stop: Stop, model: TrainModel, usual: str) -> str:
    has_own_row = not isinstance(model.distance, int) and "halt" in model.distance[-1].kinds
    return "halt" if has_own_row and _is_halt(stop) else usual


def _halts_take_paying_places(game: State, operator: Operator, train: Train) -> list[Bonus]:
    def correction(route: Route, paid: Sequence[Stop]) -> int:
        values = sorted(routes.stop_revenue(game, stop, route.model) for stop in paid)
        return -sum(values[: -_range(train)]) if _works_passed(game, route) else 0

    return [Bonus(0, worth=correction)] if train.symbol in _TANK_ENGINES and _works(game, operator) else []
