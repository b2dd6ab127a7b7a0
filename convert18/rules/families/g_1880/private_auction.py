"""The private companies are auctioned in order, and count for nothing once they are sold."""

from convert18.kit import (
    Rulebook,
    StandingBid,
    State,
    auction,
    companies,
    company_sales,
    override,
    turns,
)
from convert18.mechanics import auctions
from convert18.mechanics.priority import order_after_auction

_LAST_MARKED_DOWN = "P1"


def add_to(book: Rulebook) -> None:
    book.use_steps(SelectionAuction=PrivateAuctionStep)
    book.before(
        company_sales.sell_to_player, lambda game, company, player, price: companies.amend(game, company, value=0)
    )
    order_after_auction(book, "least_cash")


class PrivateAuctionStep(auctions.SelectionAuctionStep):
    """If all pass, the lot is marked down. Once the first companies have gone, those that are owned pay instead."""

    @override
    def all_passed(self, game: State) -> None:
        lots = auction.LOTS[game]
        if game.rules.companies[_LAST_MARKED_DOWN] not in lots:
            companies.pay_revenues(game)
        else:
            auction.mark_down(game, lots[0])
            if game.terms[lots[0]].min_bid <= 0:
                self.award(game, lots[0], StandingBid(turns.current(game), lots[0], 0))
                turns.advance(game)  # After a gift, the site lets the next opener bid last.
        self.offer_next(game)
