"""The auction of the minors. If nobody bids for one, its price falls until somebody buys it."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Bid,
    Entity,
    Minor,
    Offers,
    Pass,
    RoundVar,
    StandingBid,
    State,
    auction,
    events,
    money,
    override,
    stations,
    turns,
)
from convert18.mechanics import auctions
from convert18.mechanics.auctions import ON_THE_BLOCK, OPENER

_OPENING_BID = 100
_PRICE_CUT = 10

_PRICE = RoundVar(_OPENING_BID)  # Of the minor on the block, while it has no bid.


class DutchAuctionStep(auctions.OpenAuction):
    """The players choose a minor by turns. A bid of nothing puts it up without bidding."""

    task = "bid for a minor"

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        return [minor for minor in game.minors if game.owner[minor] is None]

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        return _PRICE[game]

    @override
    def max_bid(self, game: State, bidder: Entity, lot: Entity) -> int:
        return min(game.cash[bidder], _PRICE[game]) if _PRICE[game] < _OPENING_BID else game.cash[bidder]

    @override
    def actor(self, game: State) -> Entity | None:
        return super().actor(game) if auction.BIDS[game] else turns.current(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not self.auctionable(game, entity):
            return ()
        return (Bid, Pass) if ON_THE_BLOCK[game] else (Bid,)

    @override
    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        yield from super().list_bid(game, bidder)
        if not ON_THE_BLOCK[game]:
            yield from (Bid(bidder, 0, minor=minor) for minor in game.minors if game.owner[minor] is None)

    @override
    def on_bid(self, game: State, bid: Bid) -> None:
        lot = ON_THE_BLOCK[game]
        if lot is None and bid.price == 0 and bid.lot in self.auctionable(game, bid.entity):
            game.note("{} puts {} up for auction with no bid", bid.entity, bid.lot)
            ON_THE_BLOCK[game], OPENER[game] = bid.lot, bid.entity
            self.ask_next(game)
        elif lot is None or auction.BIDS[game]:
            super().on_bid(game, bid)
        elif bid.lot is not lot:
            raise IllegalAction(f"the auction is for {lot}")
        else:  # Those who have declined to open may bid now. Below the opening bid, the first taker has it.
            self.place_bid(game, bid)
            auctions.BIDDERS[game] = game.order if bid.price >= _OPENING_BID else (bid.entity,)
            self.drop_those_outbid(game, lot)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if auction.BIDS[game]:
            self.drop_out(game, action.entity)
        else:
            game.tell(events.Passed(action.entity))
            self.ask_next(game)

    def ask_next(self, game: State) -> None:
        """Ask the next player who can pay, lowering the price each time round. In the end it goes to its chooser."""
        lot, chooser = ON_THE_BLOCK[game], OPENER[game]
        assert lot and chooser
        while True:
            turns.advance(game)
            if turns.current(game) is chooser:
                _PRICE[game] -= _PRICE_CUT
                game.note("The price of {} falls to {:$}", lot, _PRICE[game])
            if not _PRICE[game]:
                auctions.call_off(game)
                self.award(game, lot, StandingBid(chooser, lot, 0))
                return
            if game.cash[turns.current(game)] >= _PRICE[game]:
                return

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner and isinstance(lot, Minor)
        game.tell(events.AuctionWon(winner.bidder, lot, winner.price))
        money.pay(game, winner.bidder, winner.price)
        game.owner[lot] = winner.bidder
        game.floated |= {lot}
        stations.place_home_token(game, lot)
        _PRICE[game] = _OPENING_BID
        turns.give_turn_to(game, OPENER[game])
        turns.advance(game)
