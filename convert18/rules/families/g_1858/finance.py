"""Dividends in whole amounts for each share, with the income of absorbed railways; issuing and redeeming shares."""

from convert18.kit import (
    Action,
    Bundle,
    Operator,
    Rulebook,
    RunRoutes,
    State,
    as_operator,
    issues,
    market,
    operating_round,
    payouts,
    routes,
    trading,
)
from convert18.mechanics import dividends, treasury_shares
from convert18.rules.families.g_1858 import railways

_YIELD_TO_RISE = 10  # The price rises if it is at most this many times the dividend of a share.


def add_to(book: Rulebook) -> None:
    book.keep_standard("Dividend", "IssueShares")
    book.after(operating_round.begin_operating, _add_railway_income)  # For when no train runs.
    book.after_taking(RunRoutes, _add_railway_income_to_run)
    book.replace(payouts.dividend_kinds, lambda game, operator: ("payout", "half", "withhold"))
    book.replace(payouts.withheld, _withheld)
    book.replace(payouts.price_moves, _price_moves)
    book.before(payouts.settle, _tell_railway_income)
    book.after(payouts.settle, _close_railways)
    book.replace(trading.issuable, treasury_shares.issuable_after_second_run)
    book.replace(trading.redeemable, treasury_shares.affordable_in_market)
    book.replace(issues.issue, _issue)


def _add_railway_income(game: State, operator: Operator) -> None:
    if income := sum(game.terms[company].revenue for company in railways.held_by(game, operator)):
        takings = routes.TAKINGS[game]
        routes.TAKINGS[game] = takings._replace(extra_revenue=takings.extra_revenue + income)


def _add_railway_income_to_run(game: State, run: Action) -> None:
    _add_railway_income(game, as_operator(run.entity))


def _tell_railway_income(game: State, operator: Operator, kind: str) -> None:
    for company in railways.held_by(game, operator):
        game.note("{} adds {:$} to the revenue of {}", company, game.terms[company].revenue, operator)


def _withheld(game: State, operator: Operator, kind: str, revenue: int) -> int:
    offered = {"payout": revenue, "half": revenue // 2}.get(kind, 0)
    return revenue - offered + offered % game.charter[operator].total_shares


def _price_moves(game: State, operator: Operator, paid_out: int) -> dividends.Moves:
    if not paid_out:
        return [("left", 1)]
    per_share = paid_out // game.charter[operator].total_shares
    return [("right", 1)] if per_share * _YIELD_TO_RISE >= game.price[operator].price else []


def _close_railways(game: State, operator: Operator, kind: str) -> None:
    for company in railways.held_by(game, operator):
        railways.close(game, company)


def _issue(game: State, bundle: Bundle) -> None:
    trading.sell(game, bundle)
    market.move(game, bundle.corporation, "left")
