"""The Bank of England has no president. Each loan raises its price, and it pays for its stations in every round."""

from typing import Any

from convert18.errors import IllegalAction, UnplayableTitle
from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    BuyCompany,
    BuyCompanyStep,
    Cell,
    Corporation,
    Direction,
    Dividend,
    DividendStep,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    StockTurnStep,
    TakeLoan,
    TrackStep,
    TrainModel,
    TurnVar,
    as_operator,
    certificates,
    events,
    market,
    money,
    opening,
    operators,
    override,
    payouts,
    presidency,
    routes,
    stations,
    stock_round,
    turns,
)
from convert18.mechanics import loans

_LOANS = loans.LoanTerms(value=100, supply=20)
_MOST_LOANS = 5
_DROP_FOR_A_LOAN = 2
_BASE_PAYOUT = "G1848::Step::Dividend::BOE_BASE_PAYOUT"

_HAS_BORROWED = TurnVar(False)


def add_to(book: Rulebook) -> None:
    if _BASE_PAYOUT not in book.setup.constants:
        raise UnplayableTitle(
            "its file was written by an older release and lacks the bank's dividends, so import it again"
        )
    book.after(opening.set_up, _open_the_bank)
    book.use_steps(BuySellParShares=TradingStep)
    book.adjust(presidency.contenders, lambda game, corporation, usual: {} if is_the_bank(game, corporation) else usual)
    book.adjust(
        certificates.pool_limit, lambda game, corporation, usual: 100 if is_the_bank(game, corporation) else usual
    )
    book.adjust(stock_round.is_sold_out, lambda game, corporation, usual: usual and not is_the_bank(game, corporation))
    book.adjust(market.next_cell, _keep_off_the_banks_row)

    book.adjust(
        operators.operating_order, lambda game, usual: sorted(usual, key=lambda each: not is_the_bank(game, each))
    )
    book.round("operating").only_if(TrackStep, lambda game, entity: not is_the_bank(game, entity))
    book.keep_standard("Dividend")
    book.round("operating").insert_before(DividendStep, BankDividendStep())
    book.replace(payouts.treasury_stake, lambda game, corporation: 0)

    loans.offer_loans(book, _LOANS)
    book.replace(
        loans.limit, lambda game, corporation: _LOANS.supply if is_the_bank(game, corporation) else _MOST_LOANS
    )
    book.adjust(
        loans.can_take, lambda game, borrower, usual: usual and game.phase.index > 0 and not is_the_bank(game, borrower)
    )
    book.use_steps(TakeLoanBuyCompany=FinanceStep, BlockingLoan=LastLoanStep)


def is_the_bank(game: State, entity: Entity) -> bool:
    """Whether an entity is the Bank of England."""
    return isinstance(entity, Corporation) and game.charter[entity].type == "bank"


def the_bank(game: State) -> Corporation:
    """The Bank of England."""
    return next(each for each in game.corporations if is_the_bank(game, each))


def _open_the_bank(game: State) -> None:
    bank, constants = the_bank(game), game.rules.constants
    certificates.hand_over(game, certificates.in_ipo(game, bank), bank, POOL)
    game.owner[bank] = POOL
    game.started |= {bank}
    game.floated |= {bank}
    row = game.rules.market.rows[constants["BOE_ROW"]]
    market.set_par(game, bank, next(cell for cell in row if cell and cell.price == constants["BOE_STARTING_PRICE"]))
    money.pay(game, BANK, constants["BOE_STARTING_CASH"], bank)
    game.tell(events.Floated(bank, constants["BOE_STARTING_CASH"]))


def _keep_off_the_banks_row(game: State, corporation: Operator, cell: Cell, direction: Direction, usual: Cell) -> Cell:
    return cell if usual.row == game.rules.constants["BOE_ROW"] != cell.row else usual


class TradingStep(StockTurnStep):
    """The bank's shares may be sold in any round, and a few at a time."""

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        if is_the_bank(game, bundle.corporation) and bundle.holder is seller and self.order_allows_sale(game):
            return None
        return super().sale_objection(game, seller, bundle)


class BankDividendStep(Step):
    """The site takes its action unasked, and game files record that."""

    task = "pay its dividend"
    is_automatic = True

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Dividend,) if entity is self.actor(game) and is_the_bank(game, entity) else ()

    def list_dividend(self, game: State, bank: Entity) -> list[Dividend]:
        return [Dividend(bank, "payout")]

    def on_dividend(self, game: State, action: Dividend) -> None:
        if action.kind != "payout":
            raise IllegalAction(f"{action.entity} always pays out")
        bank = the_bank(game)
        revenue = game.rules.constants[_BASE_PAYOUT][game.phase.name]
        revenue += sum(routes.stop_revenue(game, city, TrainModel()) for city in stations.cities_of(game, bank))
        game.tell(events.DividendDeclared(bank, action.kind, revenue, 0))
        payouts.pay_shareholders(game, bank, revenue)
        turns.end_turn(game)


def lend(game: State, corporation: Operator, extra_drop: int = 0) -> None:
    """One loan, which is never repaid. The bank counts all that it has made as its own."""
    bank = the_bank(game)
    money.pay(game, bank, _LOANS.value, corporation)
    game.tell(events.LoanTaken(corporation, _LOANS.value))
    loans.TAKEN[game] += 1
    for party in (corporation, bank):
        loans.HELD[game, party] += 1
    market.move(game, corporation, "left", _DROP_FOR_A_LOAN + extra_drop)
    market.move(game, bank, "right")


def may_borrow(game: State, corporation: Entity) -> bool:
    """Whether it may take this turn's one loan."""
    return not _HAS_BORROWED[game] and loans.can_take(game, corporation)


class Borrowing(Step):
    def list_take_loan(self, game: State, corporation: Entity) -> list[TakeLoan]:
        return [TakeLoan(corporation, loans.TAKEN[game])]

    def on_take_loan(self, game: State, action: TakeLoan) -> None:
        lend(game, as_operator(action.entity))
        _HAS_BORROWED[game] = True


class FinanceStep(Borrowing, BuyCompanyStep):
    """A loan or a private company, at any time. The turn's end waits even if the loan has been taken."""

    task = "take a loan or buy private companies"

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.holds_turn, self.blocks = self.blocks, False  # It is never skipped, so it may yet come to wait.

    @override
    def waits(self, game: State) -> bool:
        corporation = turns.current(game)
        if not self.holds_turn or corporation in game.closed or is_the_bank(game, corporation):
            return False
        return loans.can_take(game, corporation) or self.can_buy_any(game, corporation)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and entity not in game.closed and not is_the_bank(game, entity):
            if may_borrow(game, entity):
                yield TakeLoan
            if self.can_buy_any(game, entity):
                yield BuyCompany
            if self.waits(game):
                yield Pass


class LastLoanStep(Borrowing):
    """A corporation with no train is about to fall into receivership. The site does not let it decline the loan."""

    task = "take a loan"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not may_borrow(game, entity):
            return ()
        corporation = as_operator(entity)
        return (TakeLoan,) if game.price[corporation].column == 1 and not game.trains[corporation] else ()
