"""Starting a corporation: bids have no ceiling, any companies may go in, and the home's subsidy helps to pay."""

from convert18.kit import (
    BANK,
    Bid,
    Cell,
    Company,
    Corporation,
    Entity,
    Hex,
    Offers,
    PlaceToken,
    Rulebook,
    ScrapTrain,
    StandingBid,
    State,
    TurnVar,
    companies,
    depot,
    markers,
    money,
    override,
    standard,
    stations,
    stock_turn,
)
from convert18.rules.families.g_1817 import founding, stock
from convert18.rules.families.g_1817.cash_crisis import last_president
from convert18.rules.g_18_usa import areas, privates, subsidies, track
from convert18.rules.g_18_usa.trains import Scrapping

_HIGHEST_START = "G18USA::Step::BuySellParShares::MAX_PAR_PRICE"
_AWAITING_HOME = TurnVar[StandingBid | None](None)  # It won before its corporation had a home.
_UNPAID = TurnVar(0)  # The part of the bid that companies may yet stand for.


def founding_rules(book: Rulebook) -> None:
    book.replace(founding.least_raise, lambda game: 1)
    book.replace(founding.bidding_power, _bidding_power)
    book.replace(founding.is_payable, lambda game, bidder, amount: True)
    book.after(founding.ask_for_home, _only_homes_that_cover_the_bid)
    book.replace(founding.found, _found_once_it_has_a_home)
    book.after_taking(PlaceToken, _claim_subsidy)
    book.replace(founding.starting_cell, _starting_cell)
    book.replace(founding.fund, _fund)
    book.replace(founding.subsidiaries, lambda game, corporation: game.privates[last_president(game, corporation)])
    book.before(founding.use_on_founding, _give_no_change)
    book.after(founding.use_on_founding, _use_company)
    book.before(founding.open_for_business, _settle_in)


def _home(game: State, corporation: Corporation) -> Hex:
    return stations.cities_of(game, corporation)[0].hex


def _cash_subsidy(game: State, lot: Entity | None) -> int:
    """What the home adds to a bid. Until there is a home, it is the most that any could."""
    if isinstance(lot, Corporation) and stations.cities_of(game, lot):
        return sum([game.terms[company].value for company in game.privates[lot]])
    return max((subsidies.cash_on(game, hex) for hex, _ in subsidies.UNCLAIMED.items(game)), default=0)


def _bidding_power(game: State, bidder: Entity, lot: Entity | None) -> int:
    return 0 if founding.is_at_limit(game, bidder) else founding.means(game, bidder) + _cash_subsidy(game, lot)


def _only_homes_that_cover_the_bid(game: State, corporation: Corporation, bid: Bid) -> None:
    pending, lacking = stations.PENDING[game][0], bid.price - founding.means(game, bid.entity)
    hexes = tuple(hex for hex in pending.hexes if subsidies.cash_on(game, hex) >= lacking)
    stations.PENDING[game] = (pending._replace(hexes=hexes),)


def _found_once_it_has_a_home(game: State, corporation: Corporation, winner: StandingBid) -> None:
    if stations.PENDING[game]:
        _AWAITING_HOME[game] = winner
    else:
        standard(founding.found)(game, corporation, winner)


def _claim_subsidy(game: State, action: PlaceToken) -> None:
    if game.round.kind == "stock" and isinstance(action.entity, Corporation):
        subsidies.claim(game, action.entity, action.city.hex)
        if winner := _AWAITING_HOME[game]:
            _AWAITING_HOME[game] = None
            founding.found(game, action.entity, winner)


def _starting_cell(game: State, bid: int) -> Cell:
    return game.rules.market.at_most(min(bid // 2, game.rules.constants[_HIGHEST_START]))


def _fund(game: State, corporation: Corporation, winner: StandingBid) -> None:
    """The corporation gets the price of two shares, and the bank the rest of the bid."""
    _UNPAID[game] = winner.price - _cash_subsidy(game, corporation)
    money.force_payment(game, winner.bidder, _UNPAID[game])
    money.pay(game, BANK, 2 * game.price[corporation].price, corporation)
    for subsidy in game.privates[corporation]:
        if subsidy.id in (subsidies.PLUS_TEN, subsidies.PLUS_TEN_OR_TWENTY):
            markers.mark(game, _home(game, corporation), subsidy.id)
        is_empty = subsidy.id == subsidies.RESOURCE and not game.abilities[subsidy][0].tiles
        if is_empty or not (game.abilities[subsidy] or subsidy in subsidies.blanks_of(game, corporation)):
            companies.close(game, subsidy)


def _give_no_change(game: State, company: Company, corporation: Corporation) -> None:
    """A company's value beyond the bid is lost."""
    value = game.terms[company].value
    money.force_payment(game, last_president(game, corporation), max(0, value - _UNPAID[game]))
    _UNPAID[game] = max(0, _UNPAID[game] - value)


def _use_company(game: State, company: Company, corporation: Corporation) -> None:
    home = _home(game, corporation)
    if company.id == privates.STEEL:
        if home.id in game.rules.constants["METROPOLIS_HEXES"] and game.laid[home].tile.color == "white":
            areas.found_metropolis(game, home)
    elif company.id == privates.BANKRUPT_RAILROAD:
        if subsidies.blanks_of(game, corporation):
            game.note("{} receives a {} train", corporation, game.upcoming[0].symbol)
            depot.give(game, game.upcoming[0], corporation)
    elif company.id != privates.PYRAMID_SCHEME:
        return
    companies.close(game, company)


def _settle_in(game: State, corporation: Corporation) -> None:
    for blank in subsidies.blanks_of(game, corporation):
        companies.close(game, blank)
    money.pay(game, BANK, max(0, -game.cash[corporation]), corporation)
    track.ask_to_turn_denver(game, corporation, _home(game, corporation))


class StockStep(stock.StockStep, Scrapping):
    """A president may also act for a corporation by scrapping its Pullman."""

    @override
    def corporate_kinds(self, game: State, corporation: Corporation) -> Offers:
        yield from super().corporate_kinds(game, corporation)
        if not stock_turn.TRADES[game]:
            yield from self.scrapping(game, corporation)

    @override
    def on_scrap_train(self, game: State, action: ScrapTrain) -> None:
        super().on_scrap_train(game, action)
        stock.CORPORATE_ACTION[game] = action
