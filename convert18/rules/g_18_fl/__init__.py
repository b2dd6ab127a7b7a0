"""18FL: corporations of five shares or ten, stations and hotels priced by distance, a port and a hurricane."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Assign,
    AssignStep,
    Bonus,
    BuyTrainStep,
    Cell,
    Corporation,
    Direction,
    DividendStep,
    OperatingRound,
    Operator,
    Route,
    Rulebook,
    State,
    TrackStep,
    Train,
    board,
    companies,
    laying,
    markers,
    market,
    money,
    opening,
    override,
    presumed_routes,
    reach,
    routes,
    stations,
    trains,
    turns,
)
from convert18.mechanics import bonuses, conversion, dividends, rationed_trains
from convert18.rules.g_18_fl import starting, tokens

FINGERPRINT = "3fd93829109e8185"

_TRACK_COMPANY = "TR"
_PORT_BONUS = 20
_KEYS = ("M26", "M24")


def rules(book: Rulebook) -> None:
    book.use_rounds(Operating=OperatingRound)
    book.use_steps(BuyCert=starting.SealedBidStep, BuySellParShares=starting.SizingStockStep)
    book.use_steps(Assign=_PortStep, Track=TrackStep, Dividend=DividendStep, BuyTrain=BuyTrainStep)
    book.replace(laying.waits_for_track, _or_while_track_company_is_open)
    rationed_trains.one_of_each_kind(book, but_for=_is_unlimited)
    book.after(opening.set_up, _place_homes)
    tokens.stations_and_hotels(book)

    conversion.five_shares_to_ten(book)
    book.after(conversion.convert, _fund_new_shares)
    dividends.price_follows_dividend(book, dividends.multiples_of_price(2))
    book.adjust(market.next_cell, _cap_five_share_price)

    bonuses.one_stop_a_hex(book)
    book.adjust(routes.route_objection, _express_needs_two_cities)
    book.replace(routes.route_bonuses, _port_bonus)
    book.on_event("close_port", _close_port)
    book.on_event("hurricane", _wreck_the_keys)


def _place_homes(game: State) -> None:
    for corporation in game.corporations:
        stations.place_home_token(game, corporation)


def _fund_new_shares(game: State, corporation: Corporation) -> None:
    if corporation in game.floated:
        amount = 5 * game.price[corporation].price
        money.pay(game, BANK, amount, corporation)
        game.note("{} receives {:$} for its new shares", corporation, amount)


def _cap_five_share_price(game: State, operator: Operator, cell: Cell, direction: Direction, beyond: Cell) -> Cell:
    capped = direction == "right" and "max_price" in cell.types and game.charter[operator].type == conversion.SMALL
    return cell if capped else beyond


def _or_while_track_company_is_open(game: State, operator: Operator, waits: bool) -> bool:
    """Whoever owns it."""
    return waits or game.rules.companies[_TRACK_COMPANY] not in game.closed


def _is_unlimited(game: State, train: Train) -> bool:
    return train.unlimited and trains.model(game, train) is train.front


class _PortStep(AssignStep):
    """The company closes, and the port is for whichever corporation play is waiting for."""

    @override
    def on_assign(self, game: State, action: Assign) -> None:
        beneficiary = turns.acting_afresh(game)
        assert beneficiary
        super().on_assign(game, action)
        markers.mark(game, beneficiary, tokens.PORT_COMPANY)
        companies.close(game, game.rules.companies[tokens.PORT_COMPANY])


def _express_needs_two_cities(game: State, route: Route, objection: str | None) -> str | None:
    if objection is None and tokens.is_express(route.model) and sum(stop.kind != "town" for stop in route.stops) < 2:
        return "an express must call at two stops that pay it"
    return objection


def _port_bonus(game: State, operator: Operator, train: Train) -> Sequence[Bonus]:
    if not markers.is_marked(game, operator, tokens.PORT_COMPANY):
        return ()
    ports = (game.rules.hexes[name] for name in game.rules.constants["STEAMBOAT_HEXES"])
    return [Bonus(_PORT_BONUS, hex) for hex in ports if markers.is_marked(game, hex, tokens.PORT_COMPANY)]


def _close_port(game: State) -> None:
    game.markers.clear()
    for name in game.rules.constants["STEAMBOAT_HEXES"]:
        board.remove_icons(game, game.rules.hexes[name], "port")


def _wreck_the_keys(game: State) -> None:
    """The tiles and the hotel leave the game. The site goes on believing in the routes that they gave."""
    presumed_routes.PRESUMED_ROUTE[game] |= {
        each for each in game.corporations if each in game.last_run and reach.can_run(game, each)
    }
    for name in _KEYS:
        hex = game.rules.hexes[name]
        board.replace_tile(game, game.rules.printed.laid[hex])
        tokens.HOTELS[game, hex] = None
