"""Routes: pools pay the treasury and count only for jumping trains, and dead ends in water count for nothing."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.kit import (
    Bonus,
    Company,
    Entity,
    Hex,
    Operator,
    Route,
    RouteStep,
    Rulebook,
    RunRoutes,
    State,
    Stop,
    Train,
    TrainModel,
    TurnVar,
    abilities,
    markers,
    override,
    payouts,
    routes,
    stations,
    trains,
    turns,
)
from convert18.rules.families.g_18_zoo import hole, patch, powers
from convert18.rules.families.g_18_zoo.powers import Choice, PowerStep
from convert18.rules.families.g_18_zoo.stations import WHEAT, is_shut_by_roadworks

_WINGS, _SUGAR, _SQUEEZE, _BARRELS = "WINGS", "A_TIP_OF_SUGAR", "A_SQUEEZE", "TWO_BARRELS"
_WHEAT_BONUS, _BARREL_BONUS, _SQUEEZE_SUBSIDY = 30, 10, 3

BARREL_OPEN = TurnVar(False)  # Pools then earn more, and pay the treasury nothing.


def route_rules(book: Rulebook) -> None:
    book.replace(routes.stop_length, _stop_length)
    book.replace(routes.cities_passable, lambda game, operator, train: int(_has_wings(game, operator)))
    book.adjust(routes.running_model, _with_room_for_powers)
    book.adjust(routes.route_objection, lambda game, route, usual: usual or _route_objection(game, route))
    book.replace(routes.run_objection, _each_power_once)

    book.replace(
        routes.stop_bonus, lambda game, operator, train, stop: _BARREL_BONUS * (BARREL_OPEN[game] and _is_pool(stop))
    )
    book.adjust(routes.route_bonuses, _bonuses)
    book.replace(routes.route_subsidy, lambda game, route: sum(map(_is_pool, route.paid)))
    book.adjust(routes.run_subsidy, _subsidy)
    book.before(payouts.settle, _recount_subsidy)
    book.round("operating").insert_before(RouteStep, _BarrelStep())
    book.after_taking(RunRoutes, _close_empty_barrels)


def _is_pool(stop: Stop) -> bool:
    return stop.kind == "town"


def _jumps(model: TrainModel) -> bool:
    return model.multiplier > 1


def _has_wings(game: State, operator: Entity | None) -> bool:
    return operator is not None and powers.holder(game, _WINGS) is operator


def _has_sugar(game: State, operator: Operator, model: TrainModel) -> bool:
    return powers.holder(game, _SUGAR) is operator and not _jumps(model) and not model.is_local


def _counts(stop: Stop, model: TrainModel) -> bool:
    return _jumps(model) if _is_pool(stop) else stop.is_city or stop.revenue != 0


def _stop_length(game: State, stop: Stop, model: TrainModel) -> int:
    """The patched train cannot be lengthened for a city that it flies over, so such cities are counted afterwards."""
    flier = powers.holder(game, _WINGS)
    if model.is_local and stop.is_city and isinstance(flier, Operator) and stations.blocks(game, stop, flier):
        return 0
    return int(_counts(stop, model))


def _with_room_for_powers(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    extra = _has_wings(game, operator) + _has_sugar(game, operator, model)
    return replace(model, distance=model.distance + extra) if extra and isinstance(model.distance, int) else model


def _flown_over(game: State, route: Route) -> list[Stop]:
    return routes.cities_passed(game, route) if _has_wings(game, route.operator) else []


def _length(game: State, route: Route) -> int:
    stops = sum([_counts(stop, route.model) for stop in route.stops])
    return stops + hole.is_used_by(game, route) - len(_flown_over(game, route))


def _printed_range(game: State, route: Route) -> int:
    distance = trains.model(game, route.train).distance
    return distance if isinstance(distance, int) else 1


def _route_objection(game: State, route: Route) -> str | None:
    length = _length(game, route)
    if length < 2 and not route.model.is_local:
        return f"a route needs two stops that count for a {route.model.name} train"
    if length > _printed_range(game, route) + _has_sugar(game, route.operator, route.model):
        return f"the route is too long for a {route.model.name} train"
    if any(is_shut_by_roadworks(game, city) for city in _flown_over(game, route)):
        return "no train flies over a city whose only slot is blocked by work in progress"
    return None


def _each_power_once(game: State, run: Sequence[Route]) -> str | None:
    if len(run) < 2:
        return None
    if sum([len(_flown_over(game, route)) for route in run]) > 1:
        return "only one train may fly over a full city"
    if powers.holder(game, _SUGAR) is run[0].operator:
        if sum([_length(game, route) > _printed_range(game, route) for route in run]) > 1:
            return "only one train may run an extra stop"
    return None


def _bonuses(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    model, bonuses = trains.model(game, train), list(others)
    if markers.is_marked(game, operator, WHEAT):
        fields = [hex for hex, marks in game.markers.items() if isinstance(hex, Hex) and WHEAT in marks]
        bonuses += [Bonus(_WHEAT_BONUS * model.multiplier, hex) for hex in fields]
    if model.is_local and _has_wings(game, operator):
        # The site takes off the value of a city that is flown over, though this train was never paid for it.
        def loss(route: Route, paid: Sequence[Stop]) -> int:
            return -sum(routes.stop_revenue(game, city, model) for city in _flown_over(game, route))

        bonuses.append(Bonus(0, worth=loss))
    return bonuses


def _subsidy(game: State, operator: Operator, run: Sequence[Route], usual: int) -> int:
    if not usual:
        return 0
    # Once the patch is off the first train that ran, the site takes the run to be nobody's, like a power not yet dealt.
    runner = None if run[0].model.is_local and not patch.runs_patched_train(game, operator) else operator
    return 0 if runner and BARREL_OPEN[game] else usual + _SQUEEZE_SUBSIDY * (powers.holder(game, _SQUEEZE) is runner)


def _recount_subsidy(game: State, operator: Operator, kind: str) -> None:
    """Powers that change hands between the run and the dividend count."""
    takings = routes.TAKINGS[game]
    routes.TAKINGS[game] = takings._replace(subsidy=routes.run_subsidy(game, operator, takings.routes))


def _close_empty_barrels(game: State, action: RunRoutes) -> None:
    if not game.abilities[game.rules.companies[_BARRELS]]:
        powers.close(game, _BARRELS)


class _BarrelStep(PowerStep):
    """Just before its trains run, the owner may open one of its barrels."""

    @override
    def ways(self, game: State, company: Company) -> list[Choice]:
        if company.id != _BARRELS or game.owner[company] is not game.operator or BARREL_OPEN[game]:
            return []
        return [{"type": "two_barrels"}] if isinstance(turns.waiting_step(game), RouteStep) else []

    @override
    def use(self, game: State, company: Company, choice: Choice) -> None:
        abilities.use(game, game.abilities[company][0])
        BARREL_OPEN[game] = True
        game.note("{} uses {}", game.operator, company)
