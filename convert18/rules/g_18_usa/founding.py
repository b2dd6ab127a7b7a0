"""Starting a corporation: bids have no ceiling, any companies may go in, and the home's subsidy helps to pay."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Assign,
    Bid,
    Cell,
    Company,
    Corporation,
    Entity,
    Hex,
    HomeTokenStep,
    Offers,
    PlaceToken,
    Rulebook,
    ScrapTrain,
    StandingBid,
    State,
    TurnVar,
    auction,
    companies,
    depot,
    markers,
    money,
    override,
    stations,
    stock_turn,
)
from convert18.rules.families.g_1817 import founding, stock
from convert18.rules.g_18_usa import areas, privates, subsidies, track
from convert18.rules.g_18_usa.trains import Scrapping

_HIGHEST_START = 200
_AWAITING_HOME = TurnVar[StandingBid | None](None)  # It won before its corporation had a home.
_UNPAID = TurnVar(0)  # The part of the bid that companies may yet stand for.


def founding_rules(book: Rulebook) -> None:
    book.after(founding.use_on_founding, _use_company)
    book.before(founding.open_for_business, _settle_in)


def _home(game: State, corporation: Corporation) -> Hex:
    return stations.cities_of(game, corporation)[0].hex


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


def _cash_subsidy(game: State, lot: Entity | None) -> int:
    """What the home adds to a bid. Until there is a home, it is the most that any could."""
    if isinstance(lot, Corporation) and stations.cities_of(game, lot):
        return sum([game.terms[company].value for company in game.privates[lot]])
    return max((subsidies.cash_on(game, hex) for hex, _ in subsidies.UNCLAIMED.items(game)), default=0)


class HomeStep(HomeTokenStep):
    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        corporation = stations.PENDING[game][0].token.owner
        assert isinstance(corporation, Corporation)
        super().on_place_token(game, action)
        subsidies.claim(game, corporation, action.city.hex)
        if winner := _AWAITING_HOME[game]:
            _AWAITING_HOME[game] = None
            game.round.step(StockStep).award(game, corporation, winner)


class StockStep(stock.StockStep, Scrapping):
    @override
    def bid_step(self, game: State) -> int:
        return 1

    @override
    def min_bid(self, game: State, lot: Entity) -> int:
        best = auction.highest_bid(game, lot)
        return best.price + 1 if best else self.least_bid

    @override
    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        return self.bidding_power(game, bidder) + _cash_subsidy(game, lot)

    @override
    def bidding_power(self, game: State, bidder: Entity) -> int:
        return 0 if self.is_at_limit(game, bidder) else self.means(game, bidder)

    @override
    def can_bid_any(self, game: State, player: Entity) -> bool:
        enough = self.means(game, player) + _cash_subsidy(game, None) >= self.least_bid
        return enough and not self.is_at_limit(game, player)

    @override
    def payable(self, game: State, bidder: Entity, amount: int) -> bool:
        return True

    @override
    def payable_spans(self, game: State, bidder: Entity, prices: range) -> list[tuple[int, int]]:
        return [(prices[0], prices[-1])]

    @override
    def open_with(self, game: State, bid: Bid) -> None:
        """A bid that counts on a subsidy must take a home that has it."""
        super().open_with(game, bid)
        pending = stations.PENDING[game][0]
        lacking = bid.price - self.means(game, bid.entity)
        hexes = tuple(hex for hex in pending.hexes if subsidies.cash_on(game, hex) >= lacking)
        stations.PENDING[game] = (pending._replace(hexes=hexes),)

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        if stations.PENDING[game]:
            _AWAITING_HOME[game] = winner
        else:
            super().award(game, lot, winner)

    @override
    def starting_cell(self, game: State, bid: int) -> Cell:
        return super().starting_cell(game, min(bid, 2 * _HIGHEST_START))

    @override
    def fund(self, game: State, corporation: Corporation, winner: StandingBid) -> None:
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

    @override
    def subsidiaries(self, game: State, corporation: Corporation) -> Sequence[Company]:
        return game.privates[game.owner[corporation] or corporation]

    @override
    def on_assign(self, game: State, action: Assign) -> None:
        """Companies give no change, so their value beyond the bid is lost."""
        value = game.terms[action.target].value if isinstance(action.target, Company) else 0
        money.force_payment(game, action.entity, max(0, value - _UNPAID[game]))
        _UNPAID[game] = max(0, _UNPAID[game] - value)
        super().on_assign(game, action)

    @override
    def corporate_kinds(self, game: State, corporation: Corporation) -> Offers:
        yield from super().corporate_kinds(game, corporation)
        if not stock_turn.TRADES[game]:
            yield from self.scrapping(game, corporation)

    @override
    def on_scrap_train(self, game: State, action: ScrapTrain) -> None:
        super().on_scrap_train(game, action)
        stock.CORPORATE_ACTION[game] = action
