"""Auctions of one lot at a time, in which the bidders go round until all but one have passed."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Bid,
    Bidding,
    Company,
    Corporation,
    Entity,
    Offers,
    Pass,
    RoundVar,
    StandingBid,
    State,
    StockTurnStep,
    auction,
    companies,
    company_sales,
    events,
    override,
    schedule,
    trading,
    turns,
)

__all__ = [
    "BIDDERS",
    "ON_THE_BLOCK",
    "OPENER",
    "OpenAuction",
    "SelectionAuctionStep",
    "StockTurnWithBids",
    "call_off",
    "next_bidder",
]

ON_THE_BLOCK = RoundVar[Entity | None](None)  # The lot that is being auctioned.
BIDDERS = RoundVar[tuple[Entity, ...]](())  # Those who are still in the auction.
OPENER = RoundVar[Entity | None](None)  # Who put it up.
_CHEAPEST = RoundVar[Company | None](None)


def next_bidder(game: State) -> Entity | None:
    """Whose turn it is to bid, while an auction is open."""
    lot, bidders = ON_THE_BLOCK[game], BIDDERS[game]
    if lot is None or not bidders:
        return None
    best = auction.highest_bid(game, lot)
    return bidders[(bidders.index(best.bidder) + 1) % len(bidders)] if best else bidders[0]


def call_off(game: State) -> None:
    """Close the open auction, with nothing awarded."""
    ON_THE_BLOCK[game], BIDDERS[game], auction.BIDS[game] = None, (), ()


class OpenAuction(Bidding):
    """The bidding on one lot. A subclass says when one opens, and what winning does."""

    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        """The auction has closed, with no winner if everyone passed."""
        raise NotImplementedError

    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        """What a player may put up while no auction is open."""
        return ()

    def seating(self, game: State) -> Sequence[Entity]:
        """Who may join an auction, in order."""
        return game.order

    @override
    def actor(self, game: State) -> Entity | None:
        return next_bidder(game) or super().actor(game)

    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        lot = ON_THE_BLOCK[game]
        for each in (lot,) if lot else self.auctionable(game, bidder):
            yield from self.bid_range(game, bidder, each)

    def on_bid(self, game: State, bid: Bid) -> None:
        if ON_THE_BLOCK[game]:
            self.raise_bid(game, bid)
        elif bid.lot in self.auctionable(game, bid.entity):
            self.open_with(game, bid)
        else:
            raise IllegalAction(f"{bid.lot} cannot be put up for auction")

    def open_auction(self, game: State, lot: Entity) -> None:
        ON_THE_BLOCK[game], BIDDERS[game] = lot, tuple(self.seating(game))
        self.drop_those_outbid(game, lot)

    def open_with(self, game: State, bid: Bid) -> None:
        """Put a lot up for auction by bidding on it."""
        self.place_bid(game, bid)
        OPENER[game] = bid.entity
        self.open_auction(game, bid.lot)

    def raise_bid(self, game: State, bid: Bid) -> None:
        lot = ON_THE_BLOCK[game]
        if bid.lot is not lot:
            raise IllegalAction(f"the auction is for {lot}")
        self.place_bid(game, bid)
        self.drop_those_outbid(game, bid.lot)

    def stays_in(self, game: State, lot: Entity) -> Entity | None:
        """Who stays in the auction even if they could not make the next bid."""
        best = auction.highest_bid(game, lot)
        return best.bidder if best else None

    def drop_those_outbid(self, game: State, lot: Entity) -> None:
        exempt, least = self.stays_in(game, lot), self.min_bid(game, lot)
        for bidder in BIDDERS[game]:
            if bidder is not exempt and self.max_bid(game, bidder, lot) < least:
                game.note("{} cannot bid {:$} for {}", bidder, least, lot)
                self._withdraw(game, bidder, lot)
        self.close_if_decided(game, lot)

    def drop_out(self, game: State, bidder: Entity) -> None:
        lot = ON_THE_BLOCK[game]
        assert lot
        game.tell(events.DroppedOut(bidder, lot))
        self._withdraw(game, bidder, lot)
        self.close_if_decided(game, lot)

    def _withdraw(self, game: State, bidder: Entity, lot: Entity) -> None:
        BIDDERS[game] = tuple(other for other in BIDDERS[game] if other is not bidder)
        auction.withdraw_bid(game, bidder, lot)

    def close_if_decided(self, game: State, lot: Entity) -> None:
        winner = auction.highest_bid(game, lot)
        if len(BIDDERS[game]) <= (1 if winner else 0):
            call_off(game)
            self.award(game, lot, winner)


class SelectionAuctionStep(OpenAuction):
    """The companies are auctioned one by one. If nobody bids for the first, its price falls."""

    @override
    def begin_round(self, game: State) -> None:
        auction.LOTS[game] = lots = tuple(auction.opening_lots(game))
        _CHEAPEST[game], OPENER[game] = next(iter(lots), None), turns.current(game)
        self.offer_next(game)

    def offer_next(self, game: State) -> None:
        """Put the next company up. A title in which the players choose one leaves this empty."""
        if auction.LOTS[game]:
            self.open_auction(game, auction.LOTS[game][0])

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        return auction.LOTS[game]

    @override
    def seating(self, game: State) -> Sequence[Entity]:
        return turns.all_from_current(game)

    @override
    def stays_in(self, game: State, lot: Entity) -> Entity | None:
        """The site has the player whose turn it is to open pass, even one who cannot afford to bid."""
        return super().stays_in(game, lot) or OPENER[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid, Pass) if auction.LOTS[game] and entity is self.actor(game) else ()

    @override
    def on_bid(self, game: State, bid: Bid) -> None:
        turns.withdraw_pass(game, bid.entity)
        super().on_bid(game, bid)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if ON_THE_BLOCK[game]:
            self.drop_out(game, action.entity)
            return
        game.tell(events.Passed(action.entity))
        turns.note_pass(game, action.entity)
        if turns.everyone_passed(game):
            self.all_passed(game)
        else:
            self.next_selector(game)

    def next_selector(self, game: State) -> None:
        """Move on to the next player who has not passed and can afford a bid."""
        while not turns.everyone_passed(game):
            turns.advance(game)
            player = turns.current(game)
            if all(self.max_bid(game, player, lot) < self.min_bid(game, lot) for lot in auction.LOTS[game]):
                turns.note_pass(game, player)
            if player not in game.passed:
                return

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert isinstance(lot, Company)
        if winner is None:
            self.all_passed(game)
            return
        auction.LOTS[game] = tuple(other for other in auction.LOTS[game] if other is not lot)
        self.hand_over(game, lot, winner)
        turns.give_turn_to(game, OPENER[game])
        turns.clear_passes(game)
        self.next_selector(game)
        OPENER[game] = turns.current(game)
        self.offer_next(game)

    def hand_over(self, game: State, company: Company, winner: StandingBid) -> None:
        company_sales.sell_to_player(game, company, winner.bidder, winner.price)

    def all_passed(self, game: State) -> None:
        turns.clear_passes(game)
        cheapest = _CHEAPEST[game]
        if cheapest is None or cheapest not in auction.LOTS[game]:
            companies.pay_revenues(game)
            schedule.after_operating_set(game)
            self.open_auction(game, auction.LOTS[game][0])
            return
        auction.mark_down(game, cheapest)
        if game.terms[cheapest].min_bid > 0:
            self.open_auction(game, cheapest)
        else:
            self.award(game, cheapest, StandingBid(turns.current(game), cheapest, 0))


class StockTurnWithBids(OpenAuction, StockTurnStep):
    """In place of a purchase, a player may put an unstarted corporation up for auction.

    A subclass gives `opening_bid` and `award`, which must end the turn or leave something to wait for.
    """

    task = "buy or sell shares, or bid"

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        return [corporation for corporation in game.corporations if corporation not in game.started]

    @override
    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        if isinstance(lot, Corporation) and trading.gain_objection(
            game, bidder, self.founding_bundle(game, lot), False
        ):
            return 0
        return game.cash[bidder]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if ON_THE_BLOCK[game]:
            return (Bid, Pass) if entity is self.actor(game) else ()
        return super().offers(game, entity)

    @override
    def open_kinds(self, game: State, player: Entity) -> Offers:
        yield from super().open_kinds(game, player)
        if not self.has_bought(game) and self.can_bid_any(game, player):
            yield Bid

    def can_bid_any(self, game: State, player: Entity) -> bool:
        return next(self.list_bid(game, player), None) is not None

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if ON_THE_BLOCK[game]:
            self.drop_out(game, action.entity)
        else:
            super().on_pass(game, action)
