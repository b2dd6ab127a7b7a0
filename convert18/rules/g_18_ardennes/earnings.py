"""What routes earn with mines, ferries, forts and long-distance runs, and how it is paid out."""

from collections.abc import Iterator, Sequence

from convert18.kit import (
    Bonus,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    Train,
    certificates,
    markers,
    payouts,
    reach,
    routes,
    stations,
    trains,
)
from convert18.mechanics.dividends import Moves, is_minor
from convert18.mechanics.minors import minors_operate_first
from convert18.rules.g_18_ardennes import sites
from convert18.rules.g_18_ardennes.fleet import is_express
from convert18.rules.g_18_ardennes.growth import LARGE

_PER_STATION = 30  # On a run from north to south, and again on one from east to west.
_PER_FORT = 10  # For each of the forts' destinations that is reached.


def routes_and_dividends(book: Rulebook) -> None:
    book.keep_standard("Route", "Dividend")
    minors_operate_first(book)
    book.replace(routes.track_pool, lambda game, train, model: is_express(model))
    book.replace(routes.route_objection, _too_short)
    book.replace(routes.stop_bonus, _mine_bonus)
    book.replace(routes.route_bonuses, _route_bonuses)
    book.replace(routes.extra_revenue, lambda game, operator, run: _fort_income(game, operator) if run else 0)
    book.replace(routes.extra_revenue_limit, _fort_income)
    book.adjust(payouts.withheld, _minors_keep_half)
    book.replace(payouts.treasury_stake, lambda game, own: certificates.percent_held(game, own, own))
    book.replace(payouts.price_moves, _price_moves)


def _too_short(game: State, route: Route) -> str | None:
    if is_express(route.model):
        return None if sum(stop.is_city for stop in route.stops) > 1 else "this train needs two cities"
    return None if sum(stop.kind != "offboard" for stop in route.stops) > 1 else "a route needs two stops on land"


def _mine_bonus(game: State, operator: Operator, train: Train, stop: Stop) -> int:
    """A mine's city pays its owner twice."""
    if stop.hex.id in game.rules.constants["MINE_HEXES"] and markers.is_marked(
        game, operator, sites.marker(game, stop.hex)
    ):
        return routes.stop_revenue(game, stop, trains.model(game, train))
    return 0


def _route_bonuses(game: State, operator: Operator, train: Train) -> list[Bonus]:
    amount = _PER_STATION * trains.model(game, train).multiplier
    crossings = (each for city in stations.cities_of(game, operator) for each in _crossing_bonuses(game, city, amount))
    return [_ferry_bonus(game, train), *crossings]


def _crossing_bonuses(game: State, station: Stop, amount: int) -> Iterator[Bonus]:
    def in_that_city(route: Route, paid: Sequence[Stop]) -> int:
        return amount if station in route.stops else 0

    worth = in_that_city if len(station.laid.cities) > 1 else None
    for ends in (("NORTH", "SOUTH"), ("EAST", "WEST")):
        yield Bonus(
            amount, *(game.rules.constants[f"{end}_HEXES"] for end in ends), station.hex, worth=worth, by_count=True
        )


def _ferry_bonus(game: State, train: Train) -> Bonus:
    """An express must also be paid for a port of the ferry, which the site takes to be any that it runs through."""
    model, ports = trains.model(game, train), game.rules.constants["FERRY_PORTS"]
    amount = game.rules.constants["FERRY_BONUS"][model.name]
    if not is_express(model):
        return Bonus(amount, list(ports))

    def with_port(route: Route, paid: Sequence[Stop]) -> int:
        served = {port for stop in paid for port in ports.get(stop.hex.id, ())}
        return amount if any(stop.hex.id in served and stop in paid for stop in route.stops[1:-1]) else 0

    # Only the bonus's own places decide it, and every choice among those is tried.
    return Bonus(
        amount, list(ports), [port for each in ports.values() for port in each], worth=with_port, by_count=True
    )


def _fort_income(game: State, operator: Operator) -> int:
    if not (forts := sites.forts(game, operator)):
        return 0
    reached = reach.of(game, operator).edges
    return (
        _PER_FORT
        * len(forts)
        * sum(game.rules.hexes[name] in reached for name in game.rules.constants["FORT_DESTINATIONS"])
    )


def _minors_keep_half(game: State, operator: Operator, kind: str, revenue: int, usual: int) -> int:
    return revenue - revenue // 2 if kind == "payout" and is_minor(game, operator) else usual


def _price_moves(game: State, operator: Operator, paid_out: int) -> Moves:
    price, minor = game.price[operator].price, is_minor(game, operator)
    if not paid_out and (minor or price > game.rules.constants["G18Ardennes::Step::Dividend::MAJOR_MIN_PRICE"]):
        return [("left", 1)]
    counted = 2 * paid_out if minor else paid_out
    jumps = 0 < 2 * price <= counted and game.charter[operator].type != LARGE
    return [("right", (counted >= price) + jumps)]
