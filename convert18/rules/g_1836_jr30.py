"""1836Jr30: a port pays its value for each of the corporation's stations on the route."""

from collections.abc import Sequence

from convert18.kit import Bonus, Operator, Route, Rulebook, State, Stop, Train, routes, stations, trains
from convert18.mechanics.ports import port_bonus

FINGERPRINT = "5f59a83e50bdb484"


def rules(book: Rulebook) -> None:
    book.set(multiple_buy_only_from_market=not book.has_option("multiple_brown_from_ipo"))
    port_bonus(book, _again_for_each_further_station)


def _again_for_each_further_station(game: State, operator: Operator, train: Train, ports: Sequence[Stop]) -> Bonus:
    cities = set(stations.cities_of(game, operator))
    values = {port: routes.stop_revenue(game, port, trains.model(game, train)) for port in ports}

    def worth(route: Route, paid: Sequence[Stop]) -> int:
        return sum(values.get(stop, 0) for stop in paid) * (len(cities.intersection(paid)) - 1)

    return Bonus(max(values.values()) * (len(cities) - 1), [port.hex for port in ports], worth=worth)
