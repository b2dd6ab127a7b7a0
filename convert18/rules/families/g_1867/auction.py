"""The opening auction: the companies come up cheapest first, and the price of one that draws no bid falls."""

from collections.abc import Iterator

from convert18.kit import (
    Bid,
    Company,
    Entity,
    Pass,
    RoundVar,
    StandingBid,
    State,
    auction,
    events,
    override,
    turns,
)
from convert18.mechanics.auctions import BIDDERS, SelectionAuctionStep

YELLOW_PHASE_BLOCKER = "3"  # Listed as a company, but it only keeps track off some hexes.

_DECLINED = RoundVar(0)  # How many have declined to open the bidding. They may still join it.
_FALLING = RoundVar(False)  # The first to accept the price buys.


def real_companies(game: State) -> list[Company]:
    return [company for company in game.companies if company.id != YELLOW_PHASE_BLOCKER]


class FallingPriceAuctionStep(SelectionAuctionStep):
    @override
    def begin_round(self, game: State) -> None:
        auction.LOTS[game] = tuple(sorted(real_companies(game), key=lambda company: game.terms[company].value))
        self.offer_next(game)

    @override
    def actor(self, game: State) -> Entity | None:
        return BIDDERS[game][_DECLINED[game]] if _DECLINED[game] else super().actor(game)

    @override
    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        return (bid.at_price(bid.price) if _FALLING[game] else bid for bid in super().list_bid(game, bidder))

    @override
    def on_bid(self, game: State, bid: Bid) -> None:
        _DECLINED[game] = 0
        if _FALLING[game]:
            BIDDERS[game] = (bid.entity,)
        self.raise_bid(game, bid)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        company = auction.LOTS[game][0]
        if _FALLING[game] or auction.highest_bid(game, company):
            self.drop_out(game, action.entity)
            return
        game.tell(events.Passed(action.entity))
        _DECLINED[game] += 1
        if _DECLINED[game] == len(BIDDERS[game]):
            self.cut_price(game, company)

    def cut_price(self, game: State, company: Company) -> None:
        _DECLINED[game], _FALLING[game] = 0, True
        auction.mark_down(game, company)

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert isinstance(lot, Company)
        if winner is None:
            self.cut_price(game, lot)
            if game.terms[lot].min_bid > 0:
                self.open_auction(game, lot)
                return
            winner = StandingBid(turns.current(game), lot, 0)
        self.hand_over(game, lot, winner)
        auction.LOTS[game], _FALLING[game] = auction.LOTS[game][1:], False
        turns.give_turn_to(game, winner.bidder)
        turns.advance(game)
        self.offer_next(game)
