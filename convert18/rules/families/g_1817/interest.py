"""Loans: their rate rises with the number that are out, and each moves the borrower's share price."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Corporation,
    Direction,
    Entity,
    Offers,
    Operator,
    Pass,
    PayoffLoan,
    RoundVar,
    Rulebook,
    State,
    Step,
    TakeLoan,
    TurnVar,
    as_operator,
    events,
    market,
    money,
    override,
    ownership,
    rule,
    turns,
)
from convert18.mechanics import loans
from convert18.rules.families.g_1817.zones import liquidate

LOAN_VALUE = 100
RATE = RoundVar(0)  # The interest on one loan, fixed when an operating round begins.
INTEREST_SETTLED = TurnVar(False)
_BORROWED_AFTER_INTEREST = TurnVar(False)


def printed_rates(book: Rulebook) -> list[int]:
    """For each loan of the supply, the rate once it has been taken."""
    constants = book.setup.constants
    rates = range(constants["MIN_LOAN"], constants["MAX_LOAN"] + 1, constants["LOAN_INTEREST_INCREMENTS"])
    return [rate for rate in rates for _ in range(constants["LOANS_PER_INCREMENT"])]


def lend_at(book: Rulebook, rates: Sequence[int]) -> None:
    loans.offer_loans(book, loans.LoanTerms(LOAN_VALUE, len(rates)))
    book.replace(going_rate, lambda game: rates[max(loans.TAKEN[game] - 1, 0)])
    book.replace(loans.rate, lambda game: RATE[game] or going_rate(game))
    book.replace(loans.interest_due, lambda game, borrower: RATE[game] * loans.HELD[game, borrower])
    book.replace(money.buying_power, loans.borrowing_power)
    book.after(loans.take, lambda game, borrower: move_price(game, borrower, "left", 1))
    book.after(loans.repay, lambda game, borrower: move_price(game, borrower, "right", 1))


@rule
def going_rate(game: State) -> int:
    """The interest on one loan, by how many are out."""
    return 0


@rule
def price_steps_per_loan(game: State) -> int:
    """How far a loan moves the borrower's share price."""
    return 1


def move_price(game: State, borrower: Entity, direction: Direction, loan_count: int) -> None:
    market.move(game, as_operator(borrower), direction, loan_count * price_steps_per_loan(game))


@rule
def settle_interest(game: State, corporation: Operator) -> None:
    """A corporation that cannot pay is liquidated, and its president owes the rest."""
    if owed := loans.pay_interest(game, corporation):
        president = ownership.player_behind(game, corporation)
        assert president
        liquidate(game, corporation, "cannot pay its interest")
        game.note("{} takes the {:$} in the treasury of {}", president, game.cash[corporation], corporation)
        money.surrender_cash(game, corporation, president)
        money.force_payment(game, president, owed)
        game.tell(events.InterestPaid(president, owed))


@rule
def can_repay(game: State, corporation: Entity) -> bool:
    """Whether a corporation may repay a loan at this point of its turn."""
    return INTEREST_SETTLED[game] and not _BORROWED_AFTER_INTEREST[game] and loans.can_repay(game, corporation)


class LoanHandling(Step):
    """Game files number the loans, but any number of the supply stands for the next."""

    def list_take_loan(self, game: State, borrower: Entity) -> list[TakeLoan]:
        return [TakeLoan(borrower, 0)]

    def list_payoff_loan(self, game: State, borrower: Entity) -> list[PayoffLoan]:
        return [PayoffLoan(borrower, 0)]

    def borrower(self, game: State, action: TakeLoan | PayoffLoan) -> Corporation:
        if not 0 <= action.loan < loans.terms(game).supply:
            raise IllegalAction(f"there is no loan {action.loan}")
        assert isinstance(action.entity, Corporation)
        return action.entity

    def on_take_loan(self, game: State, action: TakeLoan) -> None:
        loans.take(game, self.borrower(game, action))


class LoanStep(LoanHandling):
    """Loans may be taken all through a turn. After the interest, play waits: first repay any, then take any."""

    task = "repay or take loans"
    blocks = False

    @override
    def waits(self, game: State) -> bool:
        if not INTEREST_SETTLED[game]:
            return False
        corporation = turns.current(game)
        return can_repay(game, corporation) or loans.can_take(game, corporation)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game):
            if self.waits(game):
                yield Pass
            if loans.can_take(game, entity):
                yield TakeLoan
            if can_repay(game, entity):
                yield PayoffLoan

    @override
    def on_take_loan(self, game: State, action: TakeLoan) -> None:
        _BORROWED_AFTER_INTEREST[game] = INTEREST_SETTLED[game]
        super().on_take_loan(game, action)

    def on_payoff_loan(self, game: State, action: PayoffLoan) -> None:
        loans.repay(game, self.borrower(game, action))
