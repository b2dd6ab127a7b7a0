"""Dividends, trains, and the bankruptcy of a corporation whose price falls to nothing."""

from convert18.kit import (
    Operator,
    Rulebook,
    State,
    closing,
    faults,
    operating_round,
    payouts,
    routes,
    turns,
)
from convert18.mechanics import dividends, insolvency, treasury_trains


def add_to(book: Rulebook) -> None:
    book.keep_standard("Dividend")
    book.replace(payouts.treasury_stake, lambda game, corporation: 0)
    dividends.price_follows_dividend(book, _price_steps)
    book.after(payouts.settle, _close_if_worthless)
    book.after(operating_round.end_operating, _notice_lost_dividend)

    book.set(must_buy_train="never")
    treasury_trains.presidents_never_pay(book)
    book.after(operating_round.begin_operating, _ready_trains)


def _price_steps(paid_out: int, price: int) -> int:
    if not paid_out:
        return -1
    return 0 if paid_out <= price // 2 else min(max(paid_out // price, 1), 4)


def _close_if_worthless(game: State, operator: Operator, kind: str) -> None:
    """If it could still buy a train, or has run a leased one, the site begins the next turn a step too soon."""
    if game.price[operator].type == "close":
        turns.reconsider(game)
        closing.close(game, operator)
        leased = any(insolvency.is_leased(game, route.train) for route in game.last_run[operator].takings.routes)
        if leased and game.operator is operator:
            game.round.abandon_turn(game)


def _notice_lost_dividend(game: State, operator: Operator) -> None:
    if routes.TAKINGS[game].routes:
        faults.SITE_FAULT[game] = "it skips the dividend of the corporation that follows a bankrupt one"


def _ready_trains(game: State, operator: Operator) -> None:
    """Even a train that has run for another in this round may run."""
    game.has_run = game.has_run.difference(game.trains[operator])
