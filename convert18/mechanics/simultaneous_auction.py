"""An auction of all the companies at once. None is sold until everyone has passed."""

from collections.abc import Iterator

from convert18.kit import (
    Bid,
    Bidding,
    Company,
    Entity,
    StandingBid,
    State,
    WaterfallAuctionStep,
    auction,
    override,
)

__all__ = ["SimultaneousAuctionStep"]

_PRICE_CUT = 10  # Off each company that has no bid, each time that everyone passes.


class SimultaneousAuctionStep(WaterfallAuctionStep):
    """A subclass says what happens in `all_passed`."""

    @override
    def contested(self, game: State) -> list[StandingBid]:
        return []

    @override
    def may_buy(self, game: State, lot: Entity) -> bool:
        return False

    @override
    def min_bid(self, game: State, lot: Entity) -> int:
        """Unlike in the waterfall, a first bid need not exceed the price."""
        return Bidding.min_bid(self, game, lot)

    def uncommitted(self, game: State, bidder: Entity, lot: Entity) -> int:
        """What a player would have left after winning all the other lots in which they lead."""
        leads = (auction.highest_bid(game, other) for other in auction.LOTS[game] if other is not lot)
        return game.cash[bidder] - sum(bid.price for bid in leads if bid and bid.bidder is bidder)

    @override
    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        """A bid that could not be paid would leave the auction with no way to end, so it is never listed."""
        for bid in super().list_bid(game, bidder):
            means = self.uncommitted(game, bidder, bid.lot)
            if prices := range(bid.price, means + 1, bid.price_step):
                bid.max_price = prices[-1]
                yield bid

    def sell_to_highest_bidders(self, game: State) -> None:
        for lot in auction.LOTS[game]:
            if best := auction.highest_bid(game, lot):
                self.award(game, best.bidder, lot, best.price)

    def mark_down(self, game: State, company: Company) -> None:
        auction.mark_down(game, company, _PRICE_CUT)
