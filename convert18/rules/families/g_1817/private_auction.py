"""The opening auction, in which players choose what to put up and the bank's seed money makes up low bids."""

from convert18.kit import Company, Entity, RoundVar, StandingBid, State, auction, companies, override, rule, turns
from convert18.mechanics.auctions import SelectionAuctionStep

_SEED_MONEY_SPENT = RoundVar(0)


@rule
def opening_bid(game: State, company: Company) -> int:
    """A company's value, less the seed money that is left."""
    seed_money: int = game.rules.constants["SEED_MONEY"] - _SEED_MONEY_SPENT[game]
    return max(0, game.terms[company].value - seed_money)


class PrivateAuctionStep(SelectionAuctionStep):
    @override
    def offer_next(self, game: State) -> None:
        """The next player chooses."""

    @override
    def opening_bid(self, game: State, lot: Entity) -> int:
        assert isinstance(lot, Company)
        return opening_bid(game, lot)

    @override
    def next_selector(self, game: State) -> None:
        """Even a player who can afford nothing takes a turn."""
        turns.advance_to_unpassed(game)

    @override
    def hand_over(self, game: State, company: Company, winner: StandingBid) -> None:
        _SEED_MONEY_SPENT[game] += max(0, game.terms[company].value - winner.price)
        super().hand_over(game, company, winner)

    @override
    def all_passed(self, game: State) -> None:
        for company in auction.LOTS[game]:
            companies.close(game, company)
        auction.LOTS[game] = ()
        turns.advance(game)
