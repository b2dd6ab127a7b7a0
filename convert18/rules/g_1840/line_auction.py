"""The auction of lines. A company wins at most one, and each gets one more chance to buy and assign trams."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Bid,
    Corporation,
    Entity,
    Merge,
    Offers,
    Operator,
    Pass,
    Round,
    RoundVar,
    StandingBid,
    State,
    Step,
    as_operator,
    auction,
    events,
    money,
    override,
    turns,
)
from convert18.mechanics.auctions import ON_THE_BLOCK, OpenAuction
from convert18.rules.g_1840 import lines, rounds, trams

_OPENING_BID = 20

_WINNERS = RoundVar[frozenset[Entity]](frozenset())
_TO_BUY = RoundVar[tuple[Entity, ...]](())
_TO_ASSIGN = RoundVar[tuple[Entity, ...]](())


def steps() -> list[Step]:
    return [LateAssignStep(), LateBuyStep(), LineAuctionStep()]


class LineAuctionRound(Round):
    title = label = "Line auction"

    @override
    def participants(self, game: State) -> Sequence[Entity]:
        return [each for each in rounds.companies_in_order(game) if len(lines.LINES[game, each]) < lines.MOST_LINES]


class LineAuctionStep(OpenAuction):
    """A company names a line, which game files call a merge, and must then open the bidding."""

    task = "put a line up for auction, or bid"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        if not ON_THE_BLOCK[game]:
            return (Merge, Pass)
        return (Bid, Pass) if auction.BIDS[game] else (Bid,)

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        return _OPENING_BID

    @override
    def seating(self, game: State) -> Sequence[Entity]:
        return [each for each in game.order if each not in game.passed]

    def list_merge(self, game: State, bidder: Entity) -> Iterator[Merge]:
        return self.workable(game, (Merge(bidder, line) for line in lines.on_offer(game)))

    def on_merge(self, game: State, action: Merge) -> None:
        if action.corporation not in lines.on_offer(game):
            raise IllegalAction("that is not a line on offer")
        if game.cash[action.entity] < _OPENING_BID:
            raise IllegalAction(f"{action.entity} could not bid {money.as_text(game, _OPENING_BID)}")
        game.note("{} puts line {} up for auction", action.entity, action.corporation)
        ON_THE_BLOCK[game] = action.corporation

    @override
    def on_bid(self, game: State, bid: Bid) -> None:
        if bid.lot is ON_THE_BLOCK[game] and not auction.BIDS[game]:
            self.open_with(game, bid)
        else:
            self.raise_bid(game, bid)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        if ON_THE_BLOCK[game]:
            self.drop_out(game, action.entity)
        else:
            game.tell(events.Passed(action.entity))
            self.retire(game, action.entity)

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner and isinstance(lot, Corporation)
        game.tell(events.AuctionWon(winner.bidder, lot, winner.price))
        money.pay(game, winner.bidder, winner.price)
        lines.acquire(game, winner.bidder, lot)
        _WINNERS[game] |= {winner.bidder}
        _TO_BUY[game] += (winner.bidder,)
        self.retire(game, winner.bidder)

    def retire(self, game: State, bidder: Entity) -> None:
        turns.note_pass(game, bidder)
        if turns.everyone_passed(game):
            _TO_BUY[game] += tuple(each for each in game.order if each not in _WINNERS[game])
            lines.restock(game)
            self.finish(game)
            return
        while turns.current(game) in game.passed:
            turns.advance(game)


class LateBuyStep(trams.BuyTramStep):
    @override
    def is_active(self, game: State) -> bool:
        return bool(_TO_BUY[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return _TO_BUY[game][0]

    @override
    def operator(self, game: State) -> Operator:
        return as_operator(self.actor(game))

    @override
    def finish(self, game: State) -> None:
        _TO_ASSIGN[game] += _TO_BUY[game][:1]
        _TO_BUY[game] = _TO_BUY[game][1:]


class LateAssignStep(trams.AssignTramsStep):
    @override
    def is_active(self, game: State) -> bool:
        return bool(_TO_ASSIGN[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return _TO_ASSIGN[game][0]

    @override
    def finish(self, game: State) -> None:
        _TO_ASSIGN[game] = _TO_ASSIGN[game][1:]
