"""The opening auction, in which players choose what to put up and the bank's seed money makes up low bids."""

from convert18.engine import companies, turns
from convert18.engine.entities import Company, Entity
from convert18.engine.state import State
from convert18.engine.steps.auction import LOTS, StandingBid
from convert18.engine.variables import RoundVar
from convert18.mechanics.auctions import SelectionAuctionStep

_SEED_MONEY_SPENT = RoundVar(0)


class PrivateAuctionStep(SelectionAuctionStep):
    def offer_next(self, game: State) -> None:
        """The next player chooses."""

    def opening_bid(self, game: State, lot: Entity) -> int:
        assert isinstance(lot, Company)
        seed_money: int = game.rules.constants["SEED_MONEY"] - _SEED_MONEY_SPENT[game]
        return max(0, game.terms[lot].value - seed_money)

    def next_selector(self, game: State) -> None:
        """Even a player who can afford nothing takes a turn."""
        turns.advance(game)
        while game.order[game.position] in game.passed:
            turns.advance(game)

    def hand_over(self, game: State, company: Company, winner: StandingBid) -> None:
        _SEED_MONEY_SPENT[game] += max(0, game.terms[company].value - winner.price)
        super().hand_over(game, company, winner)

    def all_passed(self, game: State) -> None:
        for company in LOTS[game]:
            companies.close(game, company)
        LOTS[game] = ()
        turns.advance(game)
