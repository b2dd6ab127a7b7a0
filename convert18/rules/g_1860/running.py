"""Running: routes meet and one includes home, halts earn a subsidy, and a leased train earns a flat fare."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from convert18.errors import IllegalAction
from convert18.kit import (
    Allowance,
    Bonus,
    FoundRun,
    Operator,
    Route,
    RouteStep,
    Rulebook,
    RunRoutes,
    Searcher,
    State,
    Stop,
    Train,
    TrainModel,
    board,
    override,
    ownership,
    reach,
    routes,
    searching,
    stations,
    trains,
)
from convert18.mechanics import insolvency, meeting_routes
from convert18.rules.g_1860 import nationalisation
from convert18.rules.g_1860.bankruptcy import is_bankrupt

_BASE_FARE, _FARE_PER_STOP = 40, 20  # Of a leased train.
_ANY_NUMBER = 99


def add_to(book: Rulebook) -> None:
    book.use_steps(Route=_CompulsoryRunStep)
    book.replace(reach.can_run, lambda game, operator: reach.needs_train(game, operator))
    book.replace(routes.running_model, _running_model)
    book.replace(routes.route_stations, _route_stations)
    book.adjust(routes.is_dead_end, _is_dead_end)
    book.replace(routes.cities_passable, lambda game, operator, train: 1)
    book.replace(routes.passed_cities_pay, lambda game: True)
    book.replace(routes.route_objection, _route_objection)
    book.replace(routes.run_objection, _run_objection)
    meeting_routes.routes_must_meet(book)
    book.adjust(searching.best_run, _never_idle)

    book.replace(routes.tops_up, lambda game, model: True)
    book.replace(routes.paid_with_halts, _paid_with_halts)
    book.adjust(routes.stop_revenue, _leased_revenue)
    book.replace(routes.route_bonuses, lambda game, operator, train: [Bonus(_BASE_FARE)] * _has_flat_fare(game, train))
    book.replace(routes.route_subsidy, _halt_subsidy)
    book.replace(routes.may_earn_subsidy, lambda game, operator: not nationalisation.building_has_ended(game))


def _has_option(game: State, first_edition_rule: str) -> bool:
    return not {first_edition_rule, "original_game"}.isdisjoint(game.rules.setup.optional_rules)


def must_call_at_towns(game: State) -> bool:
    return _has_option(game, "no_skip_towns")


def printed_range(train: Train) -> tuple[int, int]:
    """How many cities, and how many towns or halts besides."""
    rows = train.front.distance
    assert not isinstance(rows, int)
    return rows[0].pay, rows[-1].pay


def _has_flat_fare(game: State, train: Train) -> bool:
    return insolvency.is_leased(game, train) and not _has_option(game, "original_insolvency")


def _running_model(game: State, operator: Operator, train: Train) -> TrainModel:
    is_short = _has_flat_fare(game, train) or nationalisation.has_begun(game)
    return _model(train, is_short, must_call_at_towns(game), insolvency.is_leased(game, train))


@lru_cache(maxsize=64)
def _model(train: Train, is_short: bool, calls_at_towns: bool, is_leased: bool) -> TrainModel:
    """Every city pays. The best towns and then the halts have the places that are left."""
    cities, others = printed_range(train)
    others = 0 if is_short else others
    rows: tuple[Allowance, ...]
    if calls_at_towns:
        rows = (Allowance(("town",), others, others), Allowance(("city", "offboard", "town"), cities, cities))
        rows += (Allowance(("halt",), 0, _ANY_NUMBER),)
    else:
        rows = (Allowance(("city", "offboard"), cities + others, cities), Allowance(("town", "halt"), 0, _ANY_NUMBER))
    return replace(train.front, distance=rows, extras={**train.front.extras, "leased": is_leased})


def _home_stations(game: State, operator: Operator) -> list[Stop]:
    return [city for city in stations.cities_of(game, operator) if city.hex.id in game.charter[operator].homes]


def _route_stations(game: State, operator: Operator) -> Sequence[Stop]:
    is_alone = len(trains.runnable(game, operator)) == 1
    return _home_stations(game, operator) if is_alone else stations.cities_of(game, operator)


def _is_dead_end(game: State, operator: Operator, stop: Stop, usual: bool) -> bool:
    return usual and not any(token and is_bankrupt(game, token.owner) for token in game.slots.get(stop, ()))


def _route_objection(game: State, route: Route) -> str | None:
    if "halt" in (route.stops[0].kind, route.stops[-1].kind):
        return "a route may not end at a halt"
    if "re_enter_hexes" not in game.rules.setup.optional_rules:
        entered = [hex for hex, _ in groupby(leg.hex for link in route.links for leg in link.legs)]
        if len(set(entered)) < len(entered):
            return "a route may not enter a hex twice"
    return None


def _run_objection(game: State, run: Sequence[Route]) -> str | None:
    if run and not any(home in route.stops for home in _home_stations(game, run[0].operator) for route in run):
        return "one route must include the home station"
    if len(run) > 1 and sum(bool(routes.cities_passed(game, route)) for route in run) > 1:
        return "only one train may run through a full city"
    return None


def _paid_with_halts(game: State, route: Route) -> Sequence[Stop]:
    """The president may have a train call at halts in place of towns, or leave halts out."""
    usual, wanted = routes.paid_stops(game, route), route.halts or 0
    minor = [stop for stop in usual if stop.printed.is_town]
    halts = [stop for stop in route.stops if stop.kind == "halt"]
    towns = sorted(
        (stop for stop in minor if stop.kind == "town"), key=lambda town: -routes.stop_revenue(game, town, route.model)
    )
    towns_are_due = must_call_at_towns(game) or nationalisation.has_begun(game)
    most = min(len(halts), len(minor) - len(towns) * towns_are_due)
    if nationalisation.building_has_ended(game) or _has_flat_fare(game, route.train) or not 0 <= wanted <= most:
        return usual
    return [*(stop for stop in usual if stop not in minor), *halts[:wanted], *towns[: len(minor) - wanted]]


def _leased_revenue(game: State, stop: Stop, model: TrainModel, usual: int) -> int:
    if not model.extras.get("leased"):
        return usual
    if _has_option(game, "original_insolvency"):
        return usual // 2
    return 0 if stop.kind == "halt" and nationalisation.building_has_ended(game) else _FARE_PER_STOP


def _halt_subsidy(game: State, route: Route) -> int:
    if nationalisation.building_has_ended(game) or _has_flat_fare(game, route.train):
        return 0
    return int(game.rules.constants["HALT_SUBSIDY"]) * sum(stop.kind == "halt" for stop in route.paid)


def _never_idle(game: State, operator: Operator, searcher: Searcher, found: FoundRun) -> FoundRun:
    """Running is compulsory, so a search that is cut short with nothing gives way to the shortest route from home."""
    if found.action.routes or found.optimal:
        return found
    train = trains.runnable(game, operator)[0]
    model = routes.running_model(game, operator, train)
    tries = [Route(operator, train, model, (home,), ()) for home in _home_stations(game, operator)]
    for route in tries:
        if not route.links or route.stops[-1].kind == "halt":
            onward = (link for link in board.links_of(game, route.stops[-1]) if link.end not in route.stops)
            tries += [replace(route, stops=(*route.stops, link.end), links=(*route.links, link)) for link in onward]
        elif not (routes.why_illegal(game, route) or routes.why_illegal_together(game, [route])):
            return FoundRun(searcher.written(game, operator, [route]), optimal=False)
    return found


class _CompulsoryRunStep(RouteStep):
    @override
    def on_run_routes(self, game: State, action: RunRoutes) -> None:
        if not action.routes and not (
            nationalisation.has_begun(game) and ownership.in_receivership(game, action.entity)
        ):
            raise IllegalAction(f"{action.entity} has a route, and must run")
        super().on_run_routes(game, action)
