"""London, which takes a ferry marker to run to, and the bonuses of the other places abroad."""

from collections.abc import Collection, Mapping, Sequence

from convert18.kit import (
    Bonus,
    Entity,
    Hex,
    Leg,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    Train,
    board,
    markers,
    reach,
    routes,
    stations,
    trains,
)
from convert18.mechanics import special_steps
from convert18.mechanics.figures import Figures, show_figures

_FERRY = "Ferry marker"  # As game files name it.
_SHIPPING_COMPANY = "LS"
_NETHERLANDS_BONUS = 100


def ferry_and_bonuses(book: Rulebook) -> None:
    book.use_steps(SpecialBuy=special_steps.SpecialBuyStep)
    book.keep_standard("Route")
    book.replace(special_steps.wares, _ferry_on_sale)
    book.after(special_steps.buy_ware, _take_ferry)
    book.replace(reach.closed_track, _no_way_through)
    book.replace(routes.route_objection, _route_objection)
    book.adjust(routes.route_bonuses, _bonuses)
    show_figures(book, _show_ferries)


def is_london(game: State, hex: Hex) -> bool:
    return bool(hex.id == game.rules.constants["LONDON_HEX"])


def _city(game: State, constant: str) -> Stop:
    return board.tile_on(game, game.rules.constants[constant]).cities[0]


def _harbour(game: State) -> Stop:
    """Where the ferry markers lie, beside the slot for the station that earns London's bonus."""
    return _city(game, "LONDON_BONUS_FERRY_SUPPLY_HEX")


def _ferry_on_sale(game: State, buyer: Entity) -> Mapping[str, int]:
    if not isinstance(buyer, Operator) or markers.is_marked(game, buyer, _FERRY) or not game.icons[_harbour(game).hex]:
        return {}
    if _city(game, "LONDON_HEX") not in reach.of(game, buyer).stops:
        return {}
    has_discount = game.owner[game.rules.companies[_SHIPPING_COMPANY]] is buyer
    return {_FERRY: game.rules.constants["LS_FERRY_MARKER_COST" if has_discount else "FERRY_MARKER_COST"]}


def _take_ferry(game: State, buyer: Entity, ware: str, price: int) -> None:
    supply = _harbour(game).hex
    game.icons[supply] = game.icons[supply][1:]
    markers.mark(game, buyer, _FERRY)
    reach.forget(game)


def _show_ferries(game: State) -> Figures:
    return ((each, "London", "open by ferry") for each in game.corporations if markers.is_marked(game, each, _FERRY))


def _no_way_through(game: State, operator: Operator) -> Collection[Leg]:
    """Without a marker, track is traced into London but not out again."""
    return () if markers.is_marked(game, operator, _FERRY) else _city(game, "LONDON_HEX").legs


def _route_objection(game: State, route: Route) -> str | None:
    hexes, constants = [stop.hex.id for stop in route.stops], game.rules.constants
    if constants["LONDON_HEX"] in hexes and not markers.is_marked(game, route.operator, _FERRY):
        return "a route to London needs a ferry marker"
    return "a route may visit Paris only once" if hexes.count(constants["PARIS_HEX"]) > 1 else None


def _bonuses(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    """Luxembourg pays the route's best stop again. So does London, bar itself, for the station in its harbour."""
    constants, model, london = game.rules.constants, trains.model(game, train), _city(game, "LONDON_HEX")

    def best(stops: Sequence[Stop]) -> int:
        return max([routes.stop_revenue(game, stop, model) for stop in stops], default=0)

    most = best([stop for laid in game.laid.values() for stop in laid.stops])
    bonuses = [
        *others,
        Bonus(_NETHERLANDS_BONUS, constants["NETHERLANDS_HEX"], constants["NON_NETHERLANDS_OFFBOARDS"]),
        Bonus(most, constants["LUXEMBOURG_HEX"], worth=lambda route, paid: best(paid)),
    ]
    if _harbour(game) in stations.cities_of(game, operator):
        bonuses.append(
            Bonus(most, london.hex, worth=lambda route, paid: best([stop for stop in paid if stop is not london]))
        )
    return bonuses
