"""A waterfall in rows of companies of one value. The last one without a bid in the first row may be bought."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Bid,
    Company,
    Entity,
    Pass,
    RoundVar,
    Rulebook,
    StandingBid,
    State,
    WaterfallAuctionStep,
    auction,
    chance,
    companies,
    events,
    opening,
    override,
    turns,
)
from convert18.mechanics import priority

_GOOD_PRESIDENCIES = {"GT", "NW", "OSH"}
_CONTESTED = RoundVar[Company | None](None)
_IS_CLEARING = RoundVar(False)  # Everyone has passed, so the bids in all rows are being settled.


def auction_by_rows(book: Rulebook) -> None:
    book.use_steps(WaterfallAuction=_RowsStep)
    book.keep_standard("CompanyPendingPar")
    book.after(opening.set_up, _leave_out_presidencies)
    book.adjust(auction.opening_lots, lambda game, usual: [each for each in usual if each not in game.closed])
    priority.order_after_auction(book, "after_last_to_act")


def _presidencies(game: State) -> list[Company]:
    """The dearest row."""
    dearest = max(game.terms[company].value for company in game.companies)
    return [company for company in game.companies if game.terms[company].value == dearest]


def _leave_out_presidencies(game: State) -> None:
    """One more than there are players stays."""
    row, keeps_a_good_one = _presidencies(game), "ensure_good_privates" in game.rules.setup.optional_rules
    while True:
        left_out = chance.shuffled(game, row)[: -1 - len(game.players)]
        if not (keeps_a_good_one and _GOOD_PRESIDENCIES.issubset(each.id for each in left_out)):
            break
    for company in left_out:
        game.note("{} is left out of this game", company)
        companies.close(game, company)


def _rest_of_row_is_bid_on(game: State, lot: Company) -> bool:
    row = (each for each in auction.LOTS[game] if game.terms[each].value == game.terms[lot].value)
    return all(each is lot or auction.bids_on(game, each) for each in row)


class _RowsStep(WaterfallAuctionStep):
    @override
    def contested(self, game: State) -> list[StandingBid]:
        lot = _CONTESTED[game]
        return auction.bids_on(game, lot) if lot else []

    @override
    def may_buy(self, game: State, lot: Entity) -> bool:
        assert isinstance(lot, Company)
        is_in_first_row = game.terms[lot].value == game.terms[auction.LOTS[game][0]].value
        return is_in_first_row and not auction.bids_on(game, lot) and _rest_of_row_is_bid_on(game, lot)

    @override
    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        contested = _CONTESTED[game]
        for lot in (contested,) if contested else auction.LOTS[game]:
            for bid in self.bid_range(game, bidder, lot):
                yield bid.at_price(bid.price) if self.may_buy(game, lot) else bid

    @override
    def on_bid(self, game: State, bid: Bid) -> None:
        lot, contested = bid.lot, _CONTESTED[game]
        if contested:
            if lot is not contested:
                raise IllegalAction(f"the bidding on {contested} must be settled first")
            turns.withdraw_pass(game, bid.entity)
            self.place_bid(game, bid)
            return
        super().on_bid(game, bid)
        if lot in _presidencies(game):  # Only the highest bid for one of these stands.
            for beaten in auction.bids_on(game, lot)[:-1]:
                auction.withdraw_bid(game, beaten.bidder, lot)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if lot := _CONTESTED[game]:
            game.tell(events.DroppedOut(action.entity, lot))
            auction.withdraw_bid(game, action.entity, lot)
            self.settle(game)
            return
        game.tell(events.Passed(action.entity))
        turns.note_pass(game, action.entity)
        if turns.everyone_passed(game):
            _IS_CLEARING[game] = True
            self.settle(game)
        turns.advance(game)

    @override
    def settle(self, game: State) -> None:
        _CONTESTED[game], is_clearing = None, _IS_CLEARING[game]
        for lot in auction.LOTS[game]:
            bids = auction.bids_on(game, lot)
            if not is_clearing and not (bids and _rest_of_row_is_bid_on(game, lot)):
                return
            if len(bids) > 1:
                _CONTESTED[game] = lot
                return
            if bids:
                self.award(game, bids[0].bidder, lot, bids[0].price)
        if is_clearing:
            _IS_CLEARING[game] = False
            companies.pay_revenues(game)
            turns.clear_passes(game)
