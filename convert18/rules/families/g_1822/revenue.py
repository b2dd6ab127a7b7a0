"""Routes: local and E trains, the run from home to destination, and mail."""

from collections.abc import Sequence

from convert18.kit import (
    Operator,
    Route,
    Rulebook,
    RunBonus,
    State,
    Stop,
    Train,
    routes,
    rule,
    stations,
    trains,
)
from convert18.mechanics import destination_tokens
from convert18.rules.families.g_1822.fleet import LOCAL, is_express


def route_rules(book: Rulebook) -> None:
    book.replace(routes.track_pool, lambda game, train, model: is_express(model))
    book.adjust(routes.route_objection, lambda game, route, other: other or _hex_objection(game, route))
    book.adjust(routes.route_objection, lambda game, route, other: other or _express_objection(game, route))
    book.adjust(routes.run_objection, lambda game, run, other: other or _shared_local_objection(run))
    book.adjust(routes.stop_bonus, _express_earns_only_at_stations)
    book.adjust(routes.run_bonuses, _add_destination_bonus)
    book.replace(routes.run_subsidy, lambda game, operator, run: sum(mail(game, operator, run)))
    book.replace(routes.may_earn_subsidy, lambda game, operator: contracts(game, operator) > 0)


def _hex_objection(game: State, route: Route) -> str | None:
    """The site lets a route that calls at any hex with twin stops call twice in every hex."""
    hexes = {stop.hex.id for stop in route.stops}
    if len(hexes) < len(route.stops) and hexes.isdisjoint(game.rules.constants["DOUBLE_HEX"]):
        return "a route may visit only one stop in a hex"
    return None


def _shared_local_objection(run: Sequence[Route]) -> str | None:
    cities = [stop for route in run if route.model.is_local for stop in route.stops if stop.is_city]
    return "two local trains may not use the same station" if len(set(cities)) < len(cities) else None


@rule
def express_stops(game: State, operator: Operator) -> Sequence[Stop]:
    """The only stops that pay an E train, and at which its route may end."""
    return stations.cities_of(game, operator)


def _express_objection(game: State, route: Route) -> str | None:
    if not is_express(route.model):
        return None
    if len(set(route.stops).intersection(stations.cities_of(game, route.operator))) < 2:
        return "an express must visit two of its operator's stations"
    ends = express_stops(game, route.operator)
    return None if route.stops[0] in ends and route.stops[-1] in ends else "an express must end at its own stations"


def _express_earns_only_at_stations(game: State, operator: Operator, train: Train, stop: Stop, bonus: int) -> int:
    model = routes.running_model(game, operator, train)
    if is_express(model) and stop not in express_stops(game, operator):
        return bonus - routes.stop_revenue(game, stop, model)
    return bonus


def destination_worth(game: State, route: Route) -> int:
    """A route that joins the home station and the destination token could earn the destination twice."""
    destination = destination_tokens.station(game, route.operator)
    if destination and destination in route.stops and game.placed.get(game.tokens[route.operator][0]) in route.stops:
        return routes.stop_revenue(game, destination, route.model)
    return 0


def to_the_best(amounts: Sequence[int]) -> list[int]:
    """Only the route that would earn most by a bonus gets it. Among equals that is the last."""
    winner = max(reversed(range(len(amounts))), key=amounts.__getitem__)
    return [amount if place == winner else 0 for place, amount in enumerate(amounts)]


def _add_destination_bonus(game: State, operator: Operator, others: Sequence[RunBonus]) -> Sequence[RunBonus]:
    destination = destination_tokens.station(game, operator)
    if destination is None:
        return others
    models = [routes.running_model(game, operator, train) for train in trains.runnable(game, operator)]
    most = max([routes.stop_revenue(game, destination, model) for model in models], default=0)
    return [*others, RunBonus(most, lambda run: to_the_best([destination_worth(game, route) for route in run]))]


def contracts(game: State, operator: Operator, kind: str = "PRIVATE_MAIL_CONTRACTS") -> int:
    """How many mail contracts an operator has, of those that a constant lists."""
    return sum([company.id in game.rules.constants[kind] for company in game.privates[operator]])


@rule
def mail(game: State, operator: Operator, run: Sequence[Route]) -> Sequence[int]:
    """What each mail contract pays the treasury, best first: half the plain value of the ends of a route of its own."""
    count = contracts(game, operator)
    if not count:
        return []
    carriers = [route for route in run if route.stops]
    if not game.rules.constants["LOCAL_TRAIN_CAN_CARRY_MAIL"]:
        carriers = [route for route in carriers if not route.model.name.startswith(LOCAL) and route.links]
    return sorted([_ends_worth(game, route) // 2 for route in carriers], reverse=True)[:count]


def _ends_worth(game: State, route: Route) -> int:
    ends = {route.stops[0], route.stops[-1]}
    return sum([routes.stop_revenue(game, stop, route.model) for stop in ends]) // route.model.multiplier
