"""The companies are auctioned in order. One for which nobody bids leaves the game. The richest player has priority."""

from collections.abc import Sequence

from convert18.kit import (
    Bid,
    Company,
    Entity,
    Offers,
    Pass,
    RoundVar,
    Rulebook,
    StandingBid,
    State,
    auction,
    companies,
    company_sales,
    events,
    faults,
    override,
    schedule,
    turns,
)
from convert18.mechanics import auctions

_DECLINED = RoundVar(0)  # How many have not opened the bidding. They may still join it.


def add_to(book: Rulebook) -> None:
    book.use_steps(SingleItemAuction=InOrderAuctionStep)
    book.after(schedule.reorder_players, _richest_first)


class InOrderAuctionStep(auctions.OpenAuction):
    @override
    def begin_round(self, game: State) -> None:
        auction.LOTS[game] = game.companies
        self.open_auction(game, game.companies[0])

    @override
    def seating(self, game: State) -> Sequence[Entity]:
        return turns.all_from_current(game)

    @override
    def actor(self, game: State) -> Entity | None:
        return auctions.BIDDERS[game][_DECLINED[game]] if _DECLINED[game] else super().actor(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid, Pass) if auction.LOTS[game] and entity is self.actor(game) else ()

    @override
    def on_bid(self, game: State, bid: Bid) -> None:
        _DECLINED[game] = 0
        super().on_bid(game, bid)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if auction.BIDS[game]:
            self.drop_out(game, action.entity)
            return
        game.tell(events.Passed(action.entity))
        _DECLINED[game] += 1
        if _DECLINED[game] == len(auctions.BIDDERS[game]):
            auctions.call_off(game)
            self.award(game, auction.LOTS[game][0], None)

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert isinstance(lot, Company)
        if winner:
            company_sales.sell_to_player(game, lot, winner.bidder, winner.price)
            turns.give_turn_to(game, winner.bidder)
            turns.advance(game)
        else:
            if not _DECLINED[game]:
                faults.SITE_FAULT[game] = "it crashes when nobody can afford a company"
            companies.close(game, lot)
        auction.LOTS[game], _DECLINED[game] = auction.LOTS[game][1:], 0
        if auction.LOTS[game]:
            self.open_auction(game, auction.LOTS[game][0])


def _richest_first(game: State) -> None:
    """A tie goes by the usual priority."""
    if game.round.kind != "stock":
        game.players = tuple(schedule.player_order(game, "most_cash_keep_order"))
        game.note("{} is the richest, and so leads", game.players[0])
