"""The auction with which most maps open: the players put up one company at a time."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Bid,
    Company,
    Entity,
    Offers,
    Pass,
    StandingBid,
    State,
    auction,
    certificates,
    companies,
    company_sales,
    events,
    override,
    turns,
)
from convert18.mechanics.auctions import ON_THE_BLOCK, OpenAuction


class UpwardsAuctionStep(OpenAuction):
    """If nobody opens, the cheapest company's price falls. When that comes to nothing, the next player gets it."""

    @override
    def begin_round(self, game: State) -> None:
        unsold = (company for company in game.companies if company not in game.closed)
        auction.LOTS[game] = tuple(sorted(unsold, key=lambda company: game.terms[company].value))

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        return auction.LOTS[game]

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Bid, Pass) if auction.LOTS[game] and entity is self.actor(game) else ()

    @override
    def list_bid(self, game: State, bidder: Entity) -> Iterator[Bid]:
        return iter(()) if _is_at_limit(game, bidder) else super().list_bid(game, bidder)

    @override
    def on_bid(self, game: State, bid: Bid) -> None:
        if _is_at_limit(game, bid.entity) and not game.trusting:
            raise IllegalAction(f"{bid.entity} is at the certificate limit, and must pass")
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
            turns.advance_to_unpassed(game)

    def reopen(self, game: State, after: Entity) -> None:
        """Everyone who may bid is asked again."""
        turns.clear_passes(game)
        for player in game.order:
            if player not in self.seating(game):
                turns.note_pass(game, player)
        turns.give_turn_to(game, after)
        turns.advance_to_unpassed(game)

    def all_passed(self, game: State) -> None:
        self.reopen(game, turns.current(game))
        cheapest = auction.LOTS[game][0]
        terms = game.terms[cheapest]
        companies.amend(game, cheapest, discount=min(terms.value, terms.discount + auction.PRICE_CUT))
        if price := game.terms[cheapest].min_bid:
            game.tell(events.PriceCut(cheapest, price))
        else:
            self.award(game, cheapest, StandingBid(turns.current(game), cheapest, 0))

    @override
    def award(self, game: State, lot: Entity, winner: StandingBid | None) -> None:
        assert winner and isinstance(lot, Company)
        auction.LOTS[game] = tuple(other for other in auction.LOTS[game] if other is not lot)
        company_sales.sell_to_player(game, lot, winner.bidder, winner.price)
        self.reopen(game, winner.bidder)


class ConsecutiveAuctionStep(UpwardsAuctionStep):
    """The companies go in order."""

    @override
    def auctionable(self, game: State, player: Entity) -> Sequence[Entity]:
        return auction.LOTS[game][:1]


def _is_at_limit(game: State, player: Entity) -> bool:
    return certificates.certificate_count(game, player) >= certificates.certificate_limit(game, player)
