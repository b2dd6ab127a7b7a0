"""Issuing shares, how the price moves, and corporations that close."""

from convert18.kit import (
    Bundle,
    Direction,
    Operator,
    Rulebook,
    SellShares,
    State,
    closing,
    depot,
    override,
    payouts,
    trading,
)
from convert18.mechanics import dividends, early_sales, issuing, reopening
from convert18.mechanics.dividends import Moves


def add_to(book: Rulebook) -> None:
    early_sales.no_sales_in_first_stock_round(book)
    book.adjust(trading.price_drop, _only_presidents_move_a_low_price)

    book.use_steps(IssueShares=RepeatedIssueStep)
    issuing.off_market_price(book, as_buying_power=False)
    book.after(payouts.settle, _shut_window)

    dividends.half_pay(book)
    book.replace(payouts.price_moves, _price_moves)

    reopening.closed_corporations_reopen(book, hold_home=False)
    book.before(closing.close, _scrap_trains)
    book.after(closing.close, reopening.reopen_in_stock_round)


def _only_presidents_move_a_low_price(
    game: State, bundle: Bundle, by_president: bool, usual: tuple[Direction, int]
) -> tuple[Direction, int]:
    return (
        usual if by_president or game.price[bundle.corporation].type not in ("only_president", "close") else ("left", 0)
    )


def _price_moves(game: State, operator: Operator, paid_out: int) -> Moves:
    cell = game.price[operator]
    if 2 * paid_out < cell.price:
        return [("left", 1)]
    return [("right", dividends.multiples_of_price(3 if cell.type == "pays_bonus_3" else 2)(paid_out, cell.price))]


def _shut_window(game: State, operator: Operator, kind: str) -> None:
    issuing.WINDOW_SHUT[game] = True


def _scrap_trains(game: State, operator: Operator) -> None:
    for train in game.trains[operator]:
        depot.remove(game, train)


class RepeatedIssueStep(issuing.AnyTimeIssueStep):
    """Until its dividend, a corporation may issue as often as it likes. Redeeming ends that."""

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        super().on_sell_shares(game, action)
        issuing.WINDOW_SHUT[game] = False
