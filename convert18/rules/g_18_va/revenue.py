"""Where passenger, goods (G) and doubling (D) trains may run, and what they earn."""

from dataclasses import replace
from functools import lru_cache

from convert18.kit import (
    Allowance,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    Train,
    TrainModel,
    board,
    markers,
    routes,
    stations,
    trains,
)

_PORT, _COAL, _OFFBOARD = "PORT", "CMD", "OFFBOARD"  # Groups of stops.
_EXPRESS_AGENCY, _EXPRESS_BONUS = "P1", 10
_COAL_RATE = 20  # For each city that a goods train may visit.


def route_rules(book: Rulebook) -> None:
    book.adjust(routes.running_model, _running_model)
    book.replace(routes.stop_kind, lambda game, stop, model: _COAL if _COAL in stop.groups else stop.kind)
    book.replace(routes.route_objection, _objection)
    book.replace(routes.stop_bonus, _stop_bonus)
    book.replace(routes.route_subsidy, _coal_subsidy)


def _size(model: TrainModel) -> int:
    return int(model.name[0])


def _carries_goods(model: TrainModel) -> bool:
    return model.name.endswith("G")


def _city_behind(game: State, port: Stop) -> Stop:
    return board.tile_on(game, game.rules.constants["PORT_TO_CITY"][port.hex.id]).cities[0]


@lru_cache(maxsize=100)
def _with_coal_stop(model: TrainModel) -> TrainModel:
    """One of the cities on a goods train's card is for the coal district alone."""
    assert not isinstance(model.distance, int)
    size = _size(model)
    rows = [row._replace(pay=size, visit=size) if "city" in row.kinds else row for row in model.distance]
    return replace(model, distance=(*rows, Allowance((_COAL,), 1, 1)), no_local=True)


def _running_model(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    return _with_coal_stop(model) if _carries_goods(model) else model


def _objection(game: State, route: Route) -> str | None:
    goods, paying = _carries_goods(route.model), 0
    for stop in route.stops:
        if _PORT not in stop.groups:
            paying += stop.is_city or goods
        elif _city_behind(game, stop) not in stations.cities_of(game, route.operator):
            return f"{route.operator} needs a station in the city that serves the port on {stop.hex.id}"
    return "a route needs two stops that pay, besides a port" if paying < 2 else None


def _stop_bonus(game: State, operator: Operator, train: Train, stop: Stop) -> int:
    model = trains.model(game, train)
    goods, doubles = _carries_goods(model), model.name.endswith("D")
    if _COAL in stop.groups:
        return _COAL_RATE * (_size(model) - 1)
    if _PORT in stop.groups:
        repeated = (stop, _city_behind(game, stop)) if goods else (stop,) if doubles else ()
        return sum([routes.stop_revenue(game, each, model) for each in repeated])
    if not stop.is_city:
        return 0
    times = 2 if doubles else 1
    if _OFFBOARD in stop.groups and stop in stations.cities_of(game, operator):
        times *= 2
    express = markers.is_marked(game, stop.hex, _EXPRESS_AGENCY) and markers.is_marked(game, operator, _EXPRESS_AGENCY)
    return (times - 1) * routes.stop_revenue(game, stop, model) + express * times * _EXPRESS_BONUS


def _coal_subsidy(game: State, route: Route) -> int:
    if "cmd_token_bonus" in game.phase.status:
        for stop in route.paid:
            if _COAL in stop.groups and stop in stations.cities_of(game, route.operator):
                return _COAL_RATE * _size(route.model)
    return 0
