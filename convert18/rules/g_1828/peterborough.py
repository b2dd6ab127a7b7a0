"""The Cobourg & Peterborough: a private company that lays a tile and runs over it, until a corporation buys it."""

from collections.abc import Sequence

from convert18.kit import (
    Company,
    CompanyTokenStep,
    Entity,
    Hex,
    Minor,
    Operator,
    Pass,
    Route,
    Rulebook,
    State,
    Stop,
    abilities,
    board,
    closing,
    companies,
    construction,
    depot,
    money,
    opening,
    override,
    reach,
    routes,
    stations,
    tokens,
    trains,
    upgrades,
)
from convert18.mechanics import company_minors, dividends
from convert18.rules.g_1828 import homes


def minor_railway(book: Rulebook) -> None:
    book.after(opening.set_up, _equip)
    company_minors.minors_come_with_companies(book)
    book.round("initial").on_end(_stop_revenue)
    book.adjust(upgrades.blocker, _own_hex_is_open)
    book.adjust(reach.can_run, _has_laid_track)
    book.adjust(routes.route_stations, _stops_of_new_tile)
    book.replace(routes.site_finds, _site_finds)
    dividends.minors_split_revenue(book)
    book.adjust(companies.for_sale, lambda game, buyer, usual: [] if isinstance(buyer, Minor) else usual)
    book.after(companies.sell_to_operator, _absorb)
    book.use_steps(SpecialToken=_CompanyTokenStep)
    book.after(companies.close_all, _close)


def _minor_of(game: State, company: Entity) -> Minor | None:
    return game.rules.minors.get(company.id)


def _home(game: State, minor: Minor) -> Stop:
    return board.tile_on(game, game.charter[minor].homes[0]).cities[0]


def _equip(game: State) -> None:
    for minor in game.minors:
        train = game.upcoming[1]
        trains.amend(game, train, rusts_on=())
        depot.give(game, train, minor)
        game.unbuyable |= {train}
        stations.place(game, game.tokens[minor][0], _home(game, minor))


def _stop_revenue(game: State) -> None:
    for company in game.companies:
        for ability in abilities.usable(game, company, "revenue_change", times=("auction_end",)):
            companies.amend(game, company, revenue=ability.revenue)


def _own_hex_is_open(game: State, hex: Hex, layer: Entity, blocker: Entity | None) -> Entity | None:
    return None if blocker and _minor_of(game, blocker) is layer else blocker


def _has_laid_track(game: State, operator: Operator, usual: bool) -> bool:
    return usual and (not isinstance(operator, Minor) or bool(construction.LAID_HEXES[game]))


def _stops_of_new_tile(game: State, operator: Operator, usual: Sequence[Stop]) -> Sequence[Stop]:
    """Its route needs no station, but a stop on the tile just laid or, for plain track, at an end of that track."""
    if not isinstance(operator, Minor):
        return usual
    if game.operator is not operator or not construction.LAID_HEXES[game]:
        return ()
    laid = game.laid[construction.LAID_HEXES[game][0]]
    if laid.stops:
        return laid.stops
    legs = list(laid.legs)
    for leg in legs:
        if not isinstance(leg.node, Stop):
            legs += [onward for onward in reach.legs_after(game, leg, None) if onward not in legs]
    return list(dict.fromkeys(leg.node for leg in legs if isinstance(leg.node, Stop)))


def _site_finds(game: State, route: Route) -> bool:
    """It reads such a route back only from the minor's station, or from a city on the new tile."""
    if not isinstance(route.operator, Minor):
        return True
    hexes = (_home(game, route.operator).hex, *construction.LAID_HEXES[game])
    return any(stop.is_city and stop.hex in hexes for stop in route.stops)


def _absorb(game: State, company: Company, buyer: Entity, price: int) -> None:
    """The buyer gets its cash, and may replace its station as this turn's. Otherwise that blocks the city."""
    minor = _minor_of(game, company)
    if minor is None or not isinstance(buyer, Operator):
        return
    game.note("{} receives {:$} from the treasury of {}", buyer, game.cash[minor], company)
    money.surrender_cash(game, minor, buyer)
    closing.close(game, minor)
    companies.amend(game, company, revenue=game.rules.printed.terms[company].revenue)
    home = _home(game, minor)
    power = abilities.new(company, "token", hexes=(home.hex.id,), price=0, teleport_price=0, from_owner=True)
    abilities.grant(game, power)
    if abilities.usable(game, company, "token"):
        if tokens.TOKENED[game]:
            abilities.remove(game, power)
            homes.block(game, home)
        else:
            tokens.TELEPORTED[game] = company


class _CompanyTokenStep(CompanyTokenStep):
    @override
    def on_pass(self, game: State, action: Pass) -> None:
        super().on_pass(game, action)
        if minor := _minor_of(game, action.entity):
            homes.block(game, _home(game, minor))
            self.finish(game)


def _close(game: State) -> None:
    for minor in game.minors:
        closing.close(game, minor)
        homes.block(game, _home(game, minor))
