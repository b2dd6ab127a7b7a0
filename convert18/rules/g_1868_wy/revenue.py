"""What routes earn besides their stops: forts, runs from east to west, and the powers of companies."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Bonus,
    GameVar,
    Hex,
    Operator,
    Route,
    Rulebook,
    RunRoutes,
    State,
    Stop,
    Tile,
    Train,
    board,
    chance,
    events,
    markers,
    money,
    opening,
    routes,
    stations,
)
from convert18.rules.g_1868_wy import cards, development
from convert18.rules.g_1868_wy.cards import hexes_in, holder, player_with

FORT_COLORS = ("yellow",) * 2 + ("green",) * 5 + ("brown",) * 2  # Each lasts as long as its colour is the latest.
FORT_BONUS = CAMPING_BONUS = REFINERY_INCOME = 10
TEAPOT_DOME_BONUS = 5

FORTS = GameVar[tuple[tuple[Hex, str], ...]](())


def forts_and_bonuses(book: Rulebook) -> None:
    book.after(opening.set_up, _build_forts)
    book.after(opening.set_up, _open_walden)
    book.on_event("remove_forts", _abandon_forts)
    book.adjust(routes.route_bonuses, _bonuses)
    book.replace(routes.stop_bonus, _teapot_dome_bonus)
    book.adjust(routes.route_objection, _purple_is_private)
    book.after_taking(RunRoutes, _pay_refinery)


def _build_forts(game: State) -> None:
    FORTS[game] = tuple(zip(hexes_in(game, "FORT_HEXES"), chance.shuffled(game, FORT_COLORS), strict=True))
    for hex, color in FORTS[game]:
        markers.mark(game, hex, f"{color} fort")


def _abandon_forts(game: State) -> None:
    past = game.phase.tiles[-2]
    for hex, _ in FORTS[game]:
        markers.unmark(game, hex, f"{past} fort")
    FORTS[game] = tuple((hex, color) for hex, color in FORTS[game] if color != past)


def _open_walden(game: State) -> None:
    (city,) = board.tile_on(game, game.rules.constants["WALDEN_HEX"]).cities
    stations.put_neutral(game, city)


def printed_bonus(tile: Tile) -> int:
    """What an edge of the map adds to a run from east to west."""
    return sum(int(icon.name) for icon in tile.design.icons)


def _ends(game: State, label: str) -> dict[Hex, int]:
    return {hex: printed_bonus(laid.tile) for hex, laid in game.laid.items() if laid.tile.label == label}


def _bonuses(game: State, operator: Operator, train: Train, usual: Sequence[Bonus]) -> list[Bonus]:
    for_fort = FORT_BONUS * (2 if holder(game, cards.FORT_SUPPLY) is operator else 1)
    east, west = _ends(game, "E"), _ends(game, "W")
    bonuses = [*usual, *(Bonus(for_fort, hex, over="track") for hex, _ in FORTS[game])]
    bonuses += [Bonus(amount, hex, west) for hex, amount in east.items()]
    bonuses += [Bonus(amount, hex, east) for hex, amount in west.items()]
    if holder(game, cards.CAMPING) is operator:
        bonuses.append(Bonus(CAMPING_BONUS, hexes_in(game, "YELLOWSTONE_HEXES")))
    return bonuses


def _teapot_dome_bonus(game: State, operator: Operator, train: Train, stop: Stop) -> int:
    """A boom city earns more for each of the player's own oil tokens next to it."""
    if not (stop.is_city and stop.printed.boom) or game.owner[operator] is not player_with(game, cards.TEAPOT_DOME):
        return 0
    return TEAPOT_DOME_BONUS * sum(
        stop.hex in game.neighbors[hex]
        for developer, hex, _ in development.WORKS[game]
        if game.owner[developer] is game.owner[operator]
        if development.is_oil(game, developer) and not development.is_wildcat(developer)
    )


def _purple_is_private(game: State, route: Route, usual: str | None) -> str | None:
    for stop in (route.stops[0], route.stops[-1]):
        if stop.laid.tile.color == "purple" and stop.hex.id not in game.charter[route.operator].homes:
            return f"only the railroad whose home it is may run to {stop.hex}"
    return usual


def _pay_refinery(game: State, action: RunRoutes) -> None:
    casper = game.rules.constants["CASPER_HEX"]
    visits = sum(any(stop.hex.id == casper for stop in route.stops) for route in routes.TAKINGS[game].routes)
    if visits and (owner := holder(game, cards.REFINERY)):
        money.pay(game, BANK, REFINERY_INCOME * visits, owner)
        game.tell(events.CompanyPaid(owner, cards.card(game, cards.REFINERY), REFINERY_INCOME * visits))
