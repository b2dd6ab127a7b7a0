"""Routes run from city to city. They earn more for commodities, for famous links, and in the variable cities."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from convert18.kit import (
    Ability,
    Assign,
    Bonus,
    GameTable,
    GameVar,
    Hex,
    Link,
    Operator,
    Route,
    Rulebook,
    RunRoutes,
    State,
    Stop,
    Train,
    TrainModel,
    as_operator,
    company_steps,
    reach,
    routes,
    running,
)
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.places import hex_named

_CLAIMS = GameTable[str, Operator | None](None)  # Whoever first delivers a commodity keeps it.
_JEWELRY = "JEWELRY"
_JEWELRY_AT = GameVar[Hex | None](None)
_LINKS = {("DELHI", "KOCHI"): 100, ("KARACHI", "CHENNAI"): 80, ("LAHORE", "KOLKATA"): 80, ("NEPAL", "MUMBAI"): 70}
_PLAIN_CITY = 20  # A variable city gains what the best other stop is worth over this.


def commodities_and_variable_cities(book: Rulebook) -> None:
    book.keep_standard("Route", "Assign")
    book.adjust(routes.running_model, _count_cities)
    book.replace(routes.stop_length, lambda game, stop, model: int(stop.is_city))
    book.replace(routes.link_length, _changes_of_gauge)
    book.replace(routes.route_objection, _ends_in_cities)
    book.adjust(routes.route_bonuses, _bonuses)
    book.after_taking(RunRoutes, _claim_deliveries)
    book.replace(company_steps.assignable_hexes, _open_country)
    book.replace(company_steps.assignable_operators, lambda game, company: ())
    book.after_taking(Assign, _find_jewelry)
    show_figures(book, _show_claims)


def _count_cities(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    """A change of gauge counts as a city, so an ordinary train's range is one number. An express skips both."""
    assert not isinstance(model.distance, int)
    cities = model.distance[0]
    return replace(model, distance=cities.visit) if cities.visit == cities.pay else model


def _changes_of_gauge(game: State, link: Link, model: TrainModel) -> int:
    borders = game.borders
    return sum([leg.edge == border.edge for leg in link.legs for border in borders.get(leg.hex, ())])


def _ends_in_cities(game: State, route: Route) -> str | None:
    return None if route.stops[0].is_city and route.stops[-1].is_city else "a route must begin and end in a city"


def _bonuses(game: State, operator: Operator, train: Train, usual: Sequence[Bonus]) -> Sequence[Bonus]:
    reached = reach.of(game, operator).hexes
    links = (
        Bonus(amount, *(hex_named(game, name) for name in ends), over="visited")
        for ends, amount in _LINKS.items()
        if all(hex_named(game, name) in reached for name in ends)
    )
    deliveries = (bonus for _, bonus in _deliveries(game, operator))
    return [*usual, *links, *deliveries, *_variable_cities(game, operator, routes.running_model(game, operator, train))]


def _tiers(values: Mapping[Hex, int], floor: int = 0) -> Iterator[tuple[int, list[Hex]]]:
    """The best of some values, as a sum of steps: each with the places that are worth at least that much."""
    for lower, higher in pairwise(sorted({floor, *(value for value in values.values() if value > floor)})):
        yield higher - lower, [hex for hex, value in values.items() if value >= higher]


def _deliveries(game: State, operator: Operator) -> Iterator[tuple[str, Bonus]]:
    constants, reached = game.rules.constants, reach.of(game, operator).hexes
    for name, terms in constants["COMMODITY_BONUSES"].items():
        source = _JEWELRY_AT[game] if name == _JEWELRY else hex_named(game, name)
        if source and source in reached and _CLAIMS[game, terms["commodity"]] in (None, operator):
            prices = {
                hex_named(game, each): terms["value"] or constants["SPICE_BONUSES"][each] for each in terms["locations"]
            }
            for amount, markets in _tiers({hex: price for hex, price in prices.items() if hex in reached}):
                yield terms["commodity"], Bonus(amount, source, markets, over="track")


def _fixed_value(stop: Stop) -> int:
    return stop.revenue if isinstance(stop.revenue, int) and stop.laid.tile.color != "red" else 0


def _variable_cities(game: State, operator: Operator, model: TrainModel) -> list[Bonus]:
    stops = reach.of(game, operator).stops
    variable = dict.fromkeys(stop.hex for stop in stops if stop.hex.id in game.rules.constants["VARIABLE_CITY_HEXES"])
    values = {stop.hex: _fixed_value(stop) for stop in stops}
    if isinstance(model.distance, int):
        tiers = list(_tiers(values, _PLAIN_CITY))
        return [Bonus(amount * model.multiplier, hex, others) for hex in variable for amount, others in tiers]

    def gain(route: Route, paid: Sequence[Stop]) -> int:
        return max(max(map(_fixed_value, route.stops)) - _PLAIN_CITY, 0) * model.multiplier

    most = (max(values.values(), default=0) - _PLAIN_CITY) * model.multiplier
    return [Bonus(most, hex, worth=gain, by_count=True) for hex in variable if most > 0]


def _claim(game: State, operator: Operator, commodity: str) -> None:
    if _CLAIMS[game, commodity] is None:
        _CLAIMS[game, commodity] = operator
        game.note("{} gains the concession for {}", operator, commodity.lower())


def _claim_deliveries(game: State, action: RunRoutes) -> None:
    operator = as_operator(action.entity)
    for commodity, bonus in _deliveries(game, operator):
        if any(bonus.is_met(route, ()) for route in running.LATEST_TAKINGS[game].routes):
            _claim(game, operator, commodity)


def _open_country(game: State, ability: Ability) -> Sequence[Hex]:
    return [hex for hex, laid in game.laid.items() if not laid.stops and laid.tile.color != "blue"]


def _find_jewelry(game: State, action: Assign) -> None:
    assert isinstance(action.target, Hex)
    _JEWELRY_AT[game] = action.target
    _claim(game, as_operator(game.operator), _JEWELRY)


def _show_claims(game: State) -> Figures:
    for corporation in game.corporations:
        if own := [commodity.lower() for commodity, holder in _CLAIMS.items(game) if holder is corporation]:
            yield corporation, "Commodities", ", ".join(own)
