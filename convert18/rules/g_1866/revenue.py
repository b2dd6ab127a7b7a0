"""Where trains may run, what they earn for the shareholders and the treasury, and how dividends move prices."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from convert18.kit import (
    Link,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    Train,
    TrainModel,
    payouts,
    reach,
    routes,
    stations,
    trains,
)
from convert18.mechanics import dividends
from convert18.rules.g_1866 import regions

_MOST_STEPS_FOR_A_DIVIDEND = 3
_PALACE_CAR_PER_TOWN = 10
_RIGHTS = "rights"


def add_to(book: Rulebook) -> None:
    book.adjust(reach.can_run, _can_run)
    book.adjust(routes.route_stations, _stations)
    book.adjust(
        routes.is_dead_end, lambda game, operator, stop, usual: usual and not regions.is_national(game, operator)
    )
    book.adjust(
        routes.running_model, lambda game, operator, train, model: _bound(model, regions.rights(game, operator))
    )
    book.replace(routes.may_use_link, _ends_within_rights)
    book.replace(routes.route_objection, _route_objection)
    book.replace(routes.run_objection, _one_local_from_each_station)
    book.replace(routes.track_pool, lambda game, train, model: _is_express(game, model))
    book.replace(routes.stop_bonus, _express_needs_station)
    book.replace(routes.run_subsidy, _subsidy)
    book.replace(routes.may_earn_subsidy, _may_earn_subsidy)

    dividends.half_pay(book)
    book.adjust(
        payouts.dividend_kinds, lambda game, each, usual: usual if regions.is_public(game, each) else ["payout"]
    )
    book.adjust(payouts.treasury_stake, lambda game, each, usual: usual if regions.is_public(game, each) else 0)
    book.replace(payouts.price_moves, _price_moves)


def _is_express(game: State, model: TrainModel) -> bool:
    return model.name in game.rules.constants["E_TRAINS"]


def _is_local(game: State, model: TrainModel) -> bool:
    return bool(model.name == game.rules.constants["LOCAL_TRAIN"])


def _can_run(game: State, operator: Operator, usual: bool) -> bool:
    has_local = any(_is_local(game, trains.model(game, train)) for train in game.trains[operator])
    return usual or has_local or regions.is_national(game, operator)


def _stations(game: State, operator: Operator, usual: Sequence[Stop]) -> Sequence[Stop]:
    return regions.national_cities(game, operator) if regions.is_national(game, operator) else usual


@lru_cache(maxsize=256)
def _bound(model: TrainModel, rights: frozenset[str]) -> TrainModel:
    """A train with the hexes on which it may stop."""
    return replace(model, extras={**model.extras, _RIGHTS: rights})


def _ends_within_rights(game: State, link: Link, model: TrainModel) -> bool:
    rights = model.extras[_RIGHTS]
    return link.start.hex.id in rights and link.end.hex.id in rights


def _route_objection(game: State, route: Route) -> str | None:
    seen = set()
    for stop in route.stops:
        name = stop.hex.id
        if name not in route.model.extras[_RIGHTS]:
            return f"{route.operator} has no right to operate on {name}"
        if name in seen and name not in game.rules.constants["DOUBLE_HEX"]:
            return f"a route may stop on {name} only once"
        seen.add(name)
    return None


def _one_local_from_each_station(game: State, run: Sequence[Route]) -> str | None:
    hexes = [stop.hex for route in run if _is_local(game, route.model) for stop in route.stops if stop.is_city]
    return "only one local train may run from each station" if len(set(hexes)) < len(hexes) else None


def _express_needs_station(game: State, operator: Operator, train: Train, stop: Stop) -> int:
    model = trains.model(game, train)
    if _is_express(game, model) and stop not in stations.cities_of(game, operator):
        return -routes.stop_revenue(game, stop, model)
    return 0


def _may_earn_subsidy(game: State, operator: Operator) -> bool:
    has_works = any(train.symbol in game.rules.constants["INFRASTRUCTURE_TRAINS"] for train in game.trains[operator])
    return has_works or any(_is_port(game, city) for city in stations.cities_of(game, operator))


def _is_port(game: State, city: Stop) -> bool:
    return any(icon.name == "port" for icon in game.icons.get(city.hex, ()))


def _subsidy(game: State, operator: Operator, run: Sequence[Route]) -> int:
    """Each own port at which a route ends pays once. Each piece of infrastructure pays for the route that suits it."""
    constants, owned = game.rules.constants, {train.symbol for train in game.trains[operator]}
    worth = {city: routes.stop_revenue(game, city, TrainModel()) for city in stations.cities_of(game, operator)}
    ends = [{*route.stops[:1], *route.stops[-1:]} & worth.keys() for route in run]
    ports = {city.hex for cities in ends for city in cities if _is_port(game, city)}
    towns = [sum(stop.printed.is_town for stop in each.stops) for each in run if not _is_express(game, each.model)]
    earnings = {
        constants["INFRASTRUCTURE_HUB"]: [worth.get(stop, 0) for route in run for stop in route.stops],
        constants["INFRASTRUCTURE_PALACE"]: [_PALACE_CAR_PER_TOWN * count for count in towns],
        constants["INFRASTRUCTURE_MAIL"]: [sum(worth[city] for city in cities) for cities in ends],
    }
    port_bonus: int = constants["PORT_TOKEN_BONUS"][game.phase.name]
    return port_bonus * len(ports) + sum(max(each, default=0) for name, each in earnings.items() if name in owned)


def _price_moves(game: State, operator: Operator, paid_out: int) -> dividends.Moves:
    if regions.kind(game, operator) == regions.MINOR:
        return []
    if paid_out <= 0:
        return [("left", 1)]
    if regions.is_national(game, operator):
        return [("right", 1)]
    return [("right", dividends.multiples_of_price(_MOST_STEPS_FOR_A_DIVIDEND)(paid_out, game.price[operator].price))]
