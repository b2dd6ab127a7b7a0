"""Loans, dividends, and how share prices move."""

from convert18.kit import (
    Cell,
    Corporation,
    Direction,
    Entity,
    Operator,
    Player,
    RoundTable,
    Rulebook,
    State,
    certificates,
    ending,
    market,
    payouts,
    standard,
    trading,
)
from convert18.mechanics import dividends, loans, treasury_shares
from convert18.mechanics.dividends import is_minor

LOAN_VALUE = 50
LOAN_FEE = 5
_INTEREST = 5
_LOAN_LIMITS = {"minor": 2, "major": 5, "national": 100}

_BEARING_INTEREST = RoundTable[Entity, int](0)  # The loans that were held when the operating round began.


def loan_rules(book: Rulebook) -> None:
    supply = sum(_LOAN_LIMITS[each.type or ""] for each in book.setup.corporations)
    loans.offer_loans(book, loans.LoanTerms(LOAN_VALUE, supply, LOAN_FEE))
    book.replace(loans.limit, lambda game, corporation: _LOAN_LIMITS[game.charter[corporation].type or ""])
    book.replace(loans.rate, lambda game: _INTEREST)
    book.replace(loans.interest_due, lambda game, borrower: _INTEREST * _BEARING_INTEREST[game, borrower])
    book.adjust(ending.worth, _less_loans)


def fix_interest(game: State) -> None:
    for borrower, count in loans.HELD.items(game):
        _BEARING_INTEREST[game, borrower] = count


def _less_loans(game: State, player: Player, worth: int) -> int:
    """Each loan counts as a step down the market."""
    for borrower, count in loans.HELD.items(game):
        if isinstance(borrower, Corporation) and (shares := certificates.shares_held(game, player, borrower)):
            worth -= shares * (game.price[borrower].price - market.cell_after(game, borrower, "left", count).price)
    return worth


def settle_loans(game: State, reason: str) -> None:
    for corporation in game.corporations:
        if count := loans.write_off(game, corporation):
            market.move(game, corporation, "left", count)


def market_rules(book: Rulebook) -> None:
    book.set(sold_out_top_row_movement="down_right")
    book.replace(market.next_cell, _next_cell)
    book.replace(trading.redeemable, treasury_shares.affordable_in_market)
    dividends.half_pay(book)
    dividends.minors_split_revenue(book)
    book.replace(payouts.price_moves, _price_moves)


def _next_cell(game: State, corporation: Operator, cell: Cell, direction: Direction) -> Cell:
    """A minor's price goes no further right than the cells that mark its maximum."""
    if direction == "right" and "max_price" in cell.types and is_minor(game, corporation):
        return game.rules.market.at(cell.row - 1, cell.column) or cell
    return standard(market.next_cell)(game, corporation, cell, direction)


def _price_moves(game: State, operator: Operator, paid_out: int) -> dividends.Moves:
    if paid_out <= 0:
        return [("left", 1)]
    return [("right", 1)] if is_minor(game, operator) or paid_out >= game.price[operator].price else []
