"""An operating turn: track at a minimum price, issues up to the dividend, and a price that follows the payout."""

from collections.abc import Sequence

from convert18.kit import (
    CompanyTrackStep,
    Entity,
    Offers,
    OperatingRound,
    Operator,
    Rulebook,
    State,
    TrackAndTokenStep,
    Work,
    as_operator,
    construction,
    override,
    ownership,
    payouts,
    routes,
)
from convert18.mechanics import dividends, issuing
from convert18.rules.families.g_1846 import independents

_TRIPLE_JUMP_FROM = 165
_MOST_TRAINS_FOR_TAKEOVER = 3


def rules(book: Rulebook) -> None:
    dividends.half_pay(book)
    dividends.price_follows_dividend(book, _price_steps)
    book.adjust(payouts.dividend_kinds, _receiver_withholds)
    book.adjust(construction.terrain_cost, _at_least_tile_cost)
    book.use_rounds(Operating=OperatingRound)
    book.use_steps(SpecialTrack=CompanyTrackStep, IssueShares=IssueStep, TrackAndToken=BuildStep, Dividend=DividendStep)


def _price_steps(paid_out: int, price: int) -> int:
    if paid_out < price // 2:
        return -1
    return sum(paid_out >= price * times for times in ((1, 2, 3) if price >= _TRIPLE_JUMP_FROM else (1, 2)))


def _receiver_withholds(game: State, operator: Operator, kinds: Sequence[str]) -> Sequence[str]:
    return ("withhold",) if ownership.in_receivership(game, operator) else kinds


def _at_least_tile_cost(game: State, work: Work, cost: int) -> int:
    return max(cost, game.settings.tile_cost)


class IssueStep(issuing.AnyTimeIssueStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return () if ownership.in_receivership(game, entity) else super().offers(game, entity)


class BuildStep(TrackAndTokenStep):
    """It stays open for a corporation that could pay by first issuing shares or buying an independent."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return () if ownership.in_receivership(game, entity) else super().offers(game, entity)

    @override
    def buying_power(self, game: State, entity: Entity) -> int:
        power = super().buying_power(game, entity)
        if game.minors and len(game.trains[as_operator(entity)]) <= _MOST_TRAINS_FOR_TAKEOVER:
            power += independents.cash_within_reach(game, entity)
        return power


class DividendStep(payouts.DividendStep):
    @override
    def skip(self, game: State) -> None:
        """A corporation in receivership that has neither revenue nor a train loses a second step."""
        operator, idle = as_operator(self.actor(game)), not routes.TAKINGS[game].revenue
        super().skip(game)
        if idle and ownership.in_receivership(game, operator) and not game.trains[operator]:
            if game.price[operator].price:
                self.move_price(game, operator, 0)

    @override
    def finish(self, game: State) -> None:
        super().finish(game)
        issuing.WINDOW_SHUT[game] = True
