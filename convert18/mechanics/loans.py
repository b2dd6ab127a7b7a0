"""Loans that corporations take from the bank: borrowing, interest and repayment.

All loans of a title are alike, so only their number is kept. A title whose share prices move with its loans listens to
`take` and `repay`.
"""

from typing import NamedTuple

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Corporation,
    Entity,
    GameTable,
    GameVar,
    Purpose,
    Rulebook,
    State,
    events,
    money,
    rule,
    snapshot,
)
from convert18.mechanics.figures import Figures, show_figures

__all__ = [
    "HELD",
    "TAKEN",
    "LoanTerms",
    "available",
    "borrow_up_to",
    "borrowing_power",
    "can_repay",
    "can_take",
    "in_bank",
    "interest_due",
    "limit",
    "offer_loans",
    "on_credit",
    "pay_back",
    "pay_interest",
    "rate",
    "repay",
    "repay_all_affordable",
    "restock",
    "take",
    "terms",
    "transfer",
    "write_off",
]

HELD = GameTable[Entity, int](0)  # How many loans each borrower has.
TAKEN = GameVar(0)  # Out of the bank's supply, whether or not anyone still owes them.


class LoanTerms(NamedTuple):
    """The figures of a title's loans."""

    value: int = 0  # What it costs to repay one.
    supply: int = 0
    fee: int = 0  # Kept back when one is taken.

    @property
    def proceeds(self) -> int:
        return self.value - self.fee


def offer_loans(book: Rulebook, on_offer: LoanTerms) -> None:
    """The title also replaces `limit` and `interest_due`."""
    book.replace(terms, lambda game: on_offer)
    book.replace(snapshot.loan_count, lambda game, operator: HELD[game, operator])
    show_figures(book, _show_loans)


def _show_loans(game: State) -> Figures:
    for corporation in filter(game.price.__contains__, game.corporations):
        yield corporation, "Loans", f"{HELD[game, corporation]}/{limit(game, corporation)}"
    yield BANK, "Loans left", str(in_bank(game))
    if each_loan := rate(game):
        yield BANK, "Interest", f"{money.as_text(game, each_loan)} a loan"


def on_credit(book: Rulebook, purpose: Purpose) -> None:
    """Payments for one purpose take loans as they need them."""

    def budget(game: State, payer: Entity, wanted: Purpose, usual: int) -> int:
        return borrowing_power(game, payer) if wanted == purpose else usual

    def funds(game: State, payer: Entity, wanted: Purpose, usual: int) -> int:
        return usual + max(available(game, payer), 0) * terms(game).proceeds if wanted == purpose else usual

    def borrow(game: State, payer: Entity, amount: int, wanted: Purpose) -> None:
        if wanted == purpose:
            borrow_up_to(game, payer, amount)

    book.adjust(money.budget, budget)
    book.adjust(money.funds, funds)
    book.after(money.raise_cash, borrow)


@rule
def terms(game: State) -> LoanTerms:
    """What a loan is worth, and how many the bank has."""
    return LoanTerms()


@rule
def limit(game: State, corporation: Corporation) -> int:
    """How many loans a corporation may hold."""
    return game.charter[corporation].total_shares


@rule
def rate(game: State) -> int:
    """The interest on one loan, as players are shown it."""
    return 0


@rule
def interest_due(game: State, borrower: Entity) -> int:
    """What a borrower must pay in this turn."""
    return 0


def in_bank(game: State) -> int:
    """How many loans are left to take."""
    return terms(game).supply - TAKEN[game]


def available(game: State, borrower: Entity) -> int:
    """How many more loans an entity could take. It is negative for one that is over its limit."""
    if not isinstance(borrower, Corporation):
        return 0
    return min(limit(game, borrower) - HELD[game, borrower], in_bank(game))


@rule
def can_take(game: State, borrower: Entity) -> bool:
    """Whether an entity may take one more loan."""
    return available(game, borrower) > 0


def can_repay(game: State, borrower: Entity) -> bool:
    """Whether a borrower has a loan, and the cash to repay it."""
    return HELD[game, borrower] > 0 and game.cash[borrower] >= terms(game).value


@rule
def borrowing_power(game: State, borrower: Entity) -> int:
    """Cash and the proceeds of all the loans that could be taken, less those over the limit."""
    return game.cash[borrower] + available(game, borrower) * terms(game).proceeds


@rule
def take(game: State, borrower: Entity) -> None:
    """Borrow once."""
    if not can_take(game, borrower):
        raise IllegalAction(f"{borrower} cannot take another loan")
    HELD[game, borrower] += 1
    TAKEN[game] += 1
    money.pay(game, BANK, terms(game).proceeds, borrower)
    game.tell(events.LoanTaken(borrower, terms(game).proceeds))


@rule
def repay(game: State, borrower: Entity) -> None:
    """Repay one loan."""
    pay_back(game, borrower)


def pay_back(game: State, borrower: Entity) -> None:
    """Repay one loan, without whatever the title adds to `repay`."""
    if not HELD[game, borrower]:
        raise IllegalAction(f"{borrower} has no loan to repay")
    money.pay(game, borrower, terms(game).value)
    HELD[game, borrower] -= 1
    TAKEN[game] -= 1
    game.tell(events.LoanRepaid(borrower, terms(game).value))


def repay_all_affordable(game: State, borrower: Entity) -> None:
    """Repay loans for as long as the cash lasts."""
    while can_repay(game, borrower):
        repay(game, borrower)


def borrow_up_to(game: State, borrower: Entity, amount: int) -> None:
    """Take loans until the borrower has an amount in cash, or can take no more."""
    while game.cash[borrower] < amount and can_take(game, borrower):
        take(game, borrower)


def transfer(game: State, giver: Entity, taker: Entity) -> int:
    """Pass all loans on, whatever the taker's limit, and say how many they were."""
    count = write_off(game, giver)
    HELD[game, taker] += count
    return count


def write_off(game: State, borrower: Entity) -> int:
    """Cancel all loans, and say how many they were. They stay out of the supply until `restock`."""
    count = HELD[game, borrower]
    HELD[game, borrower] = 0
    return count


def restock(game: State, count: int) -> None:
    """Return loans to the bank."""
    TAKEN[game] -= count


@rule
def pay_interest(game: State, borrower: Entity) -> int:
    """Pay the interest, borrowing if need be. If it cannot be paid in full, pay nothing and return what is owed."""
    while (owed := interest_due(game, borrower)) > game.cash[borrower]:
        if available(game, borrower) <= 0:
            return owed
        take(game, borrower)
    if owed > 0:
        money.pay(game, borrower, owed)
        game.tell(events.InterestPaid(borrower, owed))
    return 0
