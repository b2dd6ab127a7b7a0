"""Ports: offboards that add to a route with two other stops."""

from collections.abc import Callable, Sequence

from convert18.kit import Bonus, Operator, Route, Rulebook, State, Stop, Train, board, routes, stations, trains

__all__ = ["pay_for_each_station", "port_bonus"]

_GROUP = "port"


def port_bonus(book: Rulebook, bonus: Callable[[State, Operator, Train, Sequence[Stop]], Bonus]) -> None:
    """`bonus(game, operator, train, ports)` is what a route to any one port earns beyond its stops' revenues."""
    hexes = [hex.id for hex in book.setup.hexes if any(_GROUP in stop.groups for stop in hex.tile.stops)]

    def check(game: State, route: Route, objection: str | None) -> str | None:
        if len(route.stops) < 3 and any(_GROUP in stop.groups for stop in route.stops):
            return "a route to a port needs two other stops"
        return objection

    def add(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
        return [*others, bonus(game, operator, train, [board.tile_on(game, name).stops[0] for name in hexes])]

    book.adjust(routes.route_objection, check)
    book.adjust(routes.route_bonuses, add)


def pay_for_each_station(book: Rulebook) -> None:
    """A port pays its value for each of the corporation's stations on the route."""
    port_bonus(book, _again_for_each_further_station)


def _again_for_each_further_station(game: State, operator: Operator, train: Train, ports: Sequence[Stop]) -> Bonus:
    cities = set(stations.cities_of(game, operator))
    values = {port: routes.stop_revenue(game, port, trains.model(game, train)) for port in ports}

    def worth(route: Route, paid: Sequence[Stop]) -> int:
        return sum(values.get(stop, 0) for stop in paid) * (len(cities.intersection(paid)) - 1)

    return Bonus(max(values.values()) * (len(cities) - 1), [port.hex for port in ports], worth=worth)
