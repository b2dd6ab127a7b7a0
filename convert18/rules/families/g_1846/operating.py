"""An operating turn: track at a minimum price, issues up to the dividend, and a price that follows the payout."""

from convert18.kit import (
    CompanyTrackStep,
    DividendStep,
    OperatingRound,
    Operator,
    Rulebook,
    State,
    TrackAndTokenStep,
    Work,
    construction,
    payouts,
)
from convert18.mechanics import dividends, issuing

_TRIPLE_JUMP_FROM = 165


def rules(book: Rulebook) -> None:
    dividends.half_pay(book)
    dividends.price_follows_dividend(book, _price_steps)
    book.after(payouts.settle, _end_issues)
    book.adjust(construction.terrain_cost, _at_least_tile_cost)
    book.use_rounds(Operating=OperatingRound)
    book.use_steps(SpecialTrack=CompanyTrackStep, TrackAndToken=TrackAndTokenStep)
    book.use_steps(IssueShares=issuing.AnyTimeIssueStep, Dividend=DividendStep)


def _price_steps(paid_out: int, price: int) -> int:
    if paid_out < price // 2:
        return -1
    return sum(paid_out >= price * times for times in ((1, 2, 3) if price >= _TRIPLE_JUMP_FROM else (1, 2)))


def _at_least_tile_cost(game: State, work: Work, cost: int) -> int:
    return max(cost, game.settings.tile_cost)


def _end_issues(game: State, operator: Operator, kind: str) -> None:
    issuing.WINDOW_SHUT[game] = True
