"""18Neb: towns that grow into cities, a cattle market, and local railways that run the trains that have rusted."""

from collections.abc import Sequence

from convert18.kit import (
    Bonus,
    BuyCompanyStep,
    Company,
    DividendStep,
    Entity,
    Operator,
    Phase,
    Route,
    Rulebook,
    State,
    Stop,
    Train,
    auction,
    companies,
    company_steps,
    opening,
    override,
    phases,
    routes,
    trains,
    turns,
)
from convert18.mechanics import company_prices, dividends, priority, reopening
from convert18.mechanics.simultaneous_auction import SimultaneousAuctionStep
from convert18.rules.g_18_neb import cattle, stock, track, train_buying

FINGERPRINT = "577fa9bf7dfc308a"

_BRIDGE_COMPANY, _CREDIT_COMPANY = "P2", "P5"


def rules(book: Rulebook) -> None:
    book.use_steps(BidAuction=_AuctionStep, BuyCompany=BuyCompanyStep, Dividend=DividendStep)
    priority.order_after_auction(book, "most_cash")
    company_prices.within_half_of_face_value(book)
    book.after(opening.set_up, _limit_company_prices)
    book.after(phases.begin, _free_bridge_price)
    book.adjust(companies.for_sale, _bridge_company_sells_early)
    book.replace(company_steps.can_buy_company, _in_any_phase)
    book.after(companies.close_all, _stop_revenues)

    stock.share_rules(book)
    track.track_rules(book)
    train_buying.purchase_rules(book)
    cattle.cattle_market(book)
    reopening.closed_corporations_reopen(book)
    priority.cheapest_operates_first(book)
    dividends.half_pay(book)
    dividends.price_follows_dividend(book, dividends.multiples_of_price(1))

    book.replace(routes.route_objection, _one_chicago)
    book.adjust(routes.route_bonuses, _east_west_bonus)


class _AuctionStep(SimultaneousAuctionStep):
    """When all pass, each company with a bid is sold. The rest get cheaper, and go to the next player once free."""

    @override
    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        return self.uncommitted(game, bidder, lot)

    @override
    def all_passed(self, game: State) -> None:
        self.sell_to_highest_bidders(game)
        turns.advance(game)
        for lot in auction.LOTS[game]:
            self.mark_down(game, lot)
            if game.terms[lot].min_bid <= 0:
                self.award(game, turns.current(game), lot, 0)


def _limit_company_prices(game: State) -> None:
    bridge, credit = game.rules.companies[_BRIDGE_COMPANY], game.rules.companies[_CREDIT_COMPANY]
    companies.amend(game, bridge, min_price=game.terms[bridge].value, max_price=game.terms[bridge].value)
    companies.amend(game, credit, max_price=game.terms[credit].value)


def _free_bridge_price(game: State, phase: Phase) -> None:
    bridge = game.rules.companies[_BRIDGE_COMPANY]
    least, most = company_prices.within_half(game.terms[bridge].value)
    companies.amend(game, bridge, min_price=least, max_price=most)


def _bridge_company_sells_early(game: State, buyer: Entity, for_sale: list[Company]) -> list[Company]:
    if "can_buy_morison_bridging" in game.phase.status:
        return [company for company in for_sale if company.id == _BRIDGE_COMPANY]
    return for_sale if "can_buy_companies" in game.phase.status else []


def _in_any_phase(game: State, buyer: Entity, waits: bool) -> bool:
    return any(game.terms[company].min_price <= game.cash[buyer] for company in companies.for_sale(game, buyer))


def _stop_revenues(game: State) -> None:
    """Those that outlast the others earn nothing more."""
    for company in game.companies:
        companies.amend(game, company, revenue=0)


def _one_chicago(game: State, route: Route) -> str | None:
    chicago = set(game.rules.constants["CHICAGO_HEXES"])
    if chicago == {route.stops[0].hex.id, route.stops[-1].hex.id}:
        if chicago <= {stop.hex.id for stop in routes.paid_stops(game, route)}:
            return "only one half of Chicago may pay"
    return None


def _east_west_bonus(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    """The best stop of a route from east to west pays again."""
    model, laid_tiles = trains.model(game, train), [laid for laid in game.laid.values() if laid.stops]

    def best(stops: Sequence[Stop]) -> int:
        return max([routes.stop_revenue(game, stop, model) for stop in stops])

    ends = ([laid.hex for laid in laid_tiles if laid.tile.label == label] for label in "EW")
    at_most = best([stop for laid in laid_tiles for stop in laid.stops])
    return [*others, Bonus(at_most, *ends, worth=lambda route, paid: best(paid))]
