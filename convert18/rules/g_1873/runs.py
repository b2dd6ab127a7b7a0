"""Running trains, which must serve the concession, and the income of those who run none."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Operator,
    Route,
    RouteStep,
    Rulebook,
    RunRoutes,
    State,
    as_operator,
    faults,
    override,
    routes,
    searching,
    stations,
)
from convert18.rules.g_1873 import best_run, concessions, equipment, mines, networks, station_tokens, track
from convert18.rules.g_1873.charters import is_local_railway, is_railway, is_state_railway
from convert18.rules.g_1873.equipment import DIESEL, TRAIN

STATE_INCOME = 100  # For each size of the state railway's train.


def trains_run_networks(book: Rulebook) -> None:
    book.use_steps(Route=RunStep)
    book.replace(routes.stop_length, lambda game, stop, model: 0)
    book.replace(routes.is_dead_end, lambda game, operator, stop: track.is_town(stop.laid.tile))
    book.replace(routes.track_pool, lambda game, train, model: networks.is_diesel(train))
    book.replace(routes.route_objection, networks.route_objection)
    book.replace(routes.run_objection, networks.run_objection)
    book.replace(routes.route_revenue, lambda game, route, paid: 0)
    book.replace(routes.shared_bonuses, networks.revenues)
    book.replace(routes.forfeit, net_cost)
    book.replace(searching.best_run, best_run.best_run)


def fixed_income(game: State, operator: Operator) -> int:
    """What an operator earns without a route."""
    if is_state_railway(game, operator):
        return STATE_INCOME * equipment.size(game, game.trains[operator][0])
    if is_local_railway(game, operator):
        any_train = next(iter(game.rules.trains.values()))
        return routes.stop_revenue(game, stations.cities_of(game, operator)[0], any_train.front)
    return mines.output(game, operator)


def net_cost(game: State, operator: Operator, run: Sequence[Route]) -> int:
    return equipment.maintenance(game, operator) - fixed_income(game, operator) if is_railway(game, operator) else 0


class RunStep(RouteStep):
    """A railway's trains must run each concession route, and so must its diesel."""

    @override
    def on_run_routes(self, game: State, action: RunRoutes) -> None:
        railway = as_operator(action.entity)
        if diesel := equipment.fitted(game, railway, DIESEL):
            equipment.allot(game, diesel, [claim.train for claim in action.routes])
        super().on_run_routes(game, action)
        run = routes.TAKINGS[game].routes
        for sort in (TRAIN, DIESEL):
            if equipment.owned(game, railway, sort):
                self.check_service(game, railway, [route for route in run if route.model.name.endswith(sort)], sort)
        self.close_accounts(game, railway, run)

    def check_service(self, game: State, railway: Operator, run: Sequence[Route], sort: str) -> None:
        for concession in concessions.routes_of(game, railway):
            if not any(networks.follows(route, concession) for route in run) and not (game.trusting and run):
                if best_run.concession_ways(game, railway, concession):
                    by = "its diesel" if sort == DIESEL else "a train"
                    raise IllegalAction(f"{railway} must run {'-'.join(concession)} with {by}")
                faults.SITE_FAULT[game] = f"it makes {railway} run a concession route whose track does not join up"

    @override
    def skip(self, game: State) -> None:
        operator = as_operator(self.actor(game))
        income, due = fixed_income(game, operator), equipment.maintenance(game, operator)
        routes.TAKINGS[game] = routes.Takings(extra_revenue=income, forfeit=due)
        self.close_accounts(game, operator, ())
        self.finish(game)

    def close_accounts(self, game: State, operator: Operator, run: Sequence[Route]) -> None:
        if income := fixed_income(game, operator):
            game.note("{} earns {:$} without a route", operator, income)
        if due := equipment.maintenance(game, operator):
            game.note("Maintenance takes {:$} from the income of {}", due, operator)
        if is_railway(game, operator):
            station_tokens.note_idle(game, operator, run)
