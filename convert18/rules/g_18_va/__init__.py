"""18VA: passenger and goods trains, ports and coal, and corporations that grow from five shares to ten."""

from convert18.kit import (
    Assign,
    AssignStep,
    BuyShares,
    CompanyTokenStep,
    Corporation,
    DividendStep,
    Hex,
    Operator,
    PlaceToken,
    Rulebook,
    StandingBid,
    State,
    StockRound,
    StockTurnStep,
    TokenStep,
    auction,
    closing,
    operators,
    override,
    stations,
    stock_round,
    tokens,
    turns,
)
from convert18.mechanics import (
    company_powers,
    company_prices,
    conversion,
    dividends,
    priority,
    reopening,
    treasury_shares,
)
from convert18.mechanics.simultaneous_auction import SimultaneousAuctionStep
from convert18.rules.g_18_va import revenue, train_buying

FINGERPRINT = "f2411a33a138551f"

_SIXTH_SHARE = 4  # The number of its certificate, since the president's counts twice.
_TOKENS_ON_CONVERSION = (100, 100)


def rules(book: Rulebook) -> None:
    book.use_rounds(Stock=StockRound)
    book.use_steps(WaterfallAuction=_AuctionStep, BuySellParShares=StockTurnStep, Dividend=DividendStep)
    book.use_steps(Assign=AssignStep, SpecialToken=CompanyTokenStep, Token=TokenStep)
    company_powers.closed_by(book, Assign, PlaceToken)
    book.replace(
        tokens.waits_for_station, lambda game, operator, waits: waits or train_buying.owns_yards(game, operator)
    )
    book.after_taking(BuyShares, _capitalize_on_sixth_share)
    priority.order_after_auction(book, "most_cash")
    company_prices.within_half_of_face_value(book)
    revenue.route_rules(book)
    train_buying.purchase_rules(book)

    dividends.price_follows_dividend(book, dividends.multiples_of_price(1))
    treasury_shares.market_shares_pay_the_corporation(book)
    book.adjust(stock_round.is_sold_out, lambda game, each, sold_out: sold_out and not conversion.is_small(game, each))

    conversion.five_shares_to_ten(book)
    book.after(conversion.convert, _equip_ten_share_corporation)
    reopening.closed_corporations_reopen(book)
    book.after(reopening.reopen, _convert_if_overdue)
    book.after(closing.close, _clear_markers_from_map)


class _AuctionStep(SimultaneousAuctionStep):
    """Nothing is sold until every company has a bid. The next player must bid for one whose price falls to nothing."""

    @override
    def all_passed(self, game: State) -> None:
        unwanted = [lot for lot in auction.LOTS[game] if not auction.bids_on(game, lot)]
        if not unwanted:
            self.sell_to_highest_bidders(game)
        for lot in unwanted:
            self.mark_down(game, lot)
            if game.terms[lot].min_bid <= 0:
                turns.advance(game)
                auction.BIDS[game] += (StandingBid(turns.current(game), lot, 0),)
                game.note("{} must bid nothing for {}", turns.current(game), lot)


def _capitalize_on_sixth_share(game: State, action: BuyShares) -> None:
    bundle = action.shares
    if bundle.holder is bundle.corporation and bundle.certs[0].number == _SIXTH_SHARE:
        treasury_shares.capitalize_fully(game, bundle.corporation, 4)


def _equip_ten_share_corporation(game: State, corporation: Corporation) -> None:
    operators.amend(game, corporation, float_percent=game.charter[corporation].president_percent)
    for price in _TOKENS_ON_CONVERSION:
        stations.add_token(game, corporation, price)


def _convert_if_overdue(game: State, corporation: Corporation) -> None:
    if conversion.is_small(game, corporation) and "brown" in game.phase.tiles:
        conversion.convert(game, corporation)


def _clear_markers_from_map(game: State, operator: Operator) -> None:
    """On the site any closure ends the Express Agency's bonus, whoever has it."""
    game.markers = {place: markers for place, markers in game.markers.items() if not isinstance(place, Hex)}
