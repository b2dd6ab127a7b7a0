"""What runs earn: bonuses between marked places, the port and canal markers, and electric trains."""

from collections.abc import Sequence
from functools import lru_cache

from convert18.kit import (
    Bonus,
    Operator,
    Route,
    Rulebook,
    RunRoutes,
    State,
    Stop,
    Train,
    markers,
    routes,
    stations,
    trains,
)
from convert18.rules.g_18_sj.icons import hexes_with
from convert18.rules.g_18_sj.nationalisation import has_state_station
from convert18.rules.g_18_sj.private_companies import CANAL, SHIPPING_LINE, canal_markers, owns

ELECTRIC = "E"
_CROSSINGS = {("N", "S"): 100, ("O", "V"): 120}  # For a route from one icon to the other.
_ORE_RUNS = {("B", "b_lower_case"): 50, ("M", "m_lower_case"): 50}  # From the first icon, for each of the second.
_PORT_BONUS = 30  # For each port icon on the hex.


def add_to(book: Rulebook) -> None:
    book.adjust(routes.route_bonuses, _between_icons)
    book.adjust(routes.stop_bonus, _marker_bonus)
    book.after_taking(RunRoutes, _spend_canal_marker)
    book.adjust(routes.stop_bonus, _electric_doubles_stations)
    book.adjust(routes.is_dead_end, _open_to_electrics)
    book.adjust(routes.route_objection, _closed_to_other_trains)


def _between_icons(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> list[Bonus]:
    return [*others, *_icon_bonuses(game.rules.printed)]


@lru_cache(maxsize=8)
def _icon_bonuses(printed: State) -> list[Bonus]:
    bonuses = [Bonus(amount, *(hexes_with(printed, end) for end in ends)) for ends, amount in _CROSSINGS.items()]
    for (mine, harbour), amount in _ORE_RUNS.items():
        bonuses += [Bonus(amount, hexes_with(printed, mine), hex) for hex in hexes_with(printed, harbour)]
    return bonuses


def _marker_bonus(game: State, operator: Operator, train: Train, stop: Stop, bonus: int) -> int:
    here = game.markers.get(stop.hex)
    if here and SHIPPING_LINE in here and owns(game, operator, SHIPPING_LINE):
        return bonus + _PORT_BONUS * hexes_with(game, "port").count(stop.hex)
    if here and owns(game, operator, CANAL):
        return bonus + max([canal_markers(game).get(marker, 0) for marker in here])
    return bonus


def _spend_canal_marker(game: State, run: RunRoutes) -> None:
    """The largest that was used leaves the game."""
    if owns(game, run.entity, CANAL):
        visited = [stop.hex for route in routes.TAKINGS[game].routes for stop in route.stops]
        used = ((hex, name) for name in canal_markers(game) for hex in visited if markers.is_marked(game, hex, name))
        if spent := next(used, None):
            markers.unmark(game, *spent)
            game.note("The marker on {} is used up", spent[0])


def _is_electric(game: State, train: Train) -> bool:
    return trains.model(game, train).name == ELECTRIC


def _electric_doubles_stations(game: State, operator: Operator, train: Train, stop: Stop, bonus: int) -> int:
    if _is_electric(game, train) and any(own.hex is stop.hex for own in stations.cities_of(game, operator)):
        return bonus + routes.stop_revenue(game, stop, trains.model(game, train))
    return bonus


def _open_to_electrics(game: State, operator: Operator, stop: Stop, usual: bool) -> bool:
    """An electric train runs through the state railway's stations."""
    return usual and not (
        has_state_station(game, stop) and any(_is_electric(game, train) for train in game.trains[operator])
    )


def _closed_to_other_trains(game: State, route: Route, usual: str | None) -> str | None:
    if route.model.name != ELECTRIC:
        for stop in route.stops[1:-1]:
            if stations.blocks(game, stop, route.operator):
                return f"only an electric train may run through {stop.hex.id}"
    return usual
