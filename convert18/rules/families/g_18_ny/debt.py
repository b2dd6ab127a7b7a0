"""Loans move the share price, and fall due as soon as they can be paid or are over the limit. Insolvency follows."""

from collections.abc import Iterable, Iterator, Sequence

from convert18.kit import (
    BANK,
    POOL,
    Bankrupt,
    BankruptStep,
    Bundle,
    Company,
    Corporation,
    Direction,
    EmergencySelling,
    Entity,
    Offers,
    Operator,
    Player,
    Rulebook,
    SellShares,
    State,
    Step,
    TakeLoan,
    TurnVar,
    as_operator,
    bankruptcy,
    certificates,
    closing,
    companies,
    depot,
    emergency,
    ending,
    events,
    faults,
    market,
    money,
    operating_round,
    override,
    payouts,
    presidency,
    trading,
    turns,
)
from convert18.mechanics import dividends, loans
from convert18.mechanics.moves.debts import PayoffDebt

_LOAN = loans.LoanTerms(value=50, supply=102)
_INTEREST = 5  # On each loan. At the end, each loan also takes this off each share.

_HAS_PAID_INTEREST = TurnVar(False)  # A loan that is taken later in the turn has its interest kept back.


def debt_rules(book: Rulebook) -> None:
    dividends.half_pay(book)
    dividends.minors_split_revenue(book)
    book.replace(payouts.price_moves, _price_moves)

    loans.offer_loans(book, _LOAN)
    book.adjust(loans.terms, lambda game, usual: usual._replace(fee=_INTEREST) if _HAS_PAID_INTEREST[game] else usual)
    book.replace(loans.limit, _shares_with_players)
    book.replace(loans.rate, lambda game: _INTEREST)
    book.replace(loans.interest_due, lambda game, borrower: _INTEREST * loans.HELD[game, borrower])
    book.after(loans.take, lambda game, borrower: market.move(game, as_operator(borrower), "left"))
    book.before(closing.close, _write_off_debts)
    book.adjust(companies.price_range, _debtors_pay_no_premium)
    book.adjust(ending.worth, _less_loans)
    book.adjust(operating_round.sits_out, lambda game, operator, usual: usual or game.owner[operator] is POOL)


def _price_moves(game: State, operator: Operator, paid_out: int) -> Sequence[tuple[Direction, int]]:
    """A minor's whole revenue counts."""
    amount, price = paid_out * (2 if dividends.is_minor(game, operator) else 1), game.price[operator].price
    return [("right", 1)] if amount >= price else [("left", 1)] if 2 * amount < price else []


def _shares_with_players(game: State, corporation: Corporation) -> int:
    return certificates.as_shares(game, corporation, sum(certificates.player_stakes(game, corporation).values()))


def _write_off_debts(game: State, operator: Operator) -> None:
    loans.restock(game, loans.write_off(game, operator))
    if game.cash[operator] < 0:
        faults.SITE_FAULT[game] = f"it fails when {operator} closes while it is overdrawn"
        game.note("The bank writes off the {:$} that {} owes", -game.cash[operator], operator)
        money.pay(game, BANK, -game.cash[operator], operator)


def _debtors_pay_no_premium(game: State, company: Company, buyer: Entity, usual: tuple[int, int]) -> tuple[int, int]:
    least, most = usual
    return least, min(most, game.terms[company].value) if loans.HELD[game, buyer] else most


def _less_loans(game: State, player: Player, usual: int) -> int:
    debtors = ((each, count) for each, count in loans.HELD.items(game) if isinstance(each, Corporation))
    return usual - _INTEREST * sum(count * certificates.shares_held(game, player, each) for each, count in debtors)


class ServiceLoansStep(Step):
    """Interest and repayments are made even if that leaves the treasury short."""

    @override
    def skip(self, game: State) -> None:
        debtor = turns.current(game)
        assert isinstance(debtor, Corporation)
        _HAS_PAID_INTEREST[game] = True
        if unpaid := loans.pay_interest(game, debtor):
            money.force_payment(game, debtor, unpaid)
            game.tell(events.InterestPaid(debtor, unpaid))
        while loans.can_repay(game, debtor) or loans.HELD[game, debtor] > loans.limit(game, debtor):
            money.force_payment(game, debtor, _LOAN.value)
            game.tell(events.LoanRepaid(debtor, _LOAN.value))
            loans.HELD[game, debtor] -= 1
            loans.restock(game, 1)
            market.move(game, debtor, "right")
        self.finish(game)


def _is_overdrawn(game: State) -> bool:
    return game.operator is not None and game.cash[game.operator] < 0


class CashCrisisStep(EmergencySelling):
    """A corporation that is overdrawn issues shares or borrows, or its president makes good the rest."""

    task = "raise what it owes"

    @override
    def is_active(self, game: State) -> bool:
        return _is_overdrawn(game)

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        debtor = turns.current(game)
        return filter(None, (debtor, game.owner[debtor]))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        debtor = turns.current(game)
        if entity is debtor:
            return (SellShares, TakeLoan) if loans.can_take(game, debtor) else (SellShares,)
        if entity is game.owner[debtor]:
            return (SellShares,) if self.shortfall(game, entity) > 0 else (PayoffDebt,)
        return ()

    @override
    def shortfall(self, game: State, seller: Entity) -> int:
        debtor = turns.current(game)
        return -game.cash[debtor] - (0 if seller is debtor else game.cash[seller])

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        sales = super().list_sell_shares(game, seller)
        if not isinstance(seller, Corporation):
            return sales
        return (sale for sale in sales if sale.shares in emergency.emergency_issuable(game, seller))

    def list_take_loan(self, game: State, debtor: Entity) -> list[TakeLoan]:
        return [TakeLoan(debtor, 0)]

    def on_take_loan(self, game: State, action: TakeLoan) -> None:
        loans.take(game, action.entity)

    def on_payoff_debt(self, game: State, action: PayoffDebt) -> None:
        debtor = as_operator(turns.current(game))
        game.tell(events.PresidentContributed(action.entity, debtor, -game.cash[debtor]))
        money.pay(game, action.entity, -game.cash[debtor], debtor)


class InsolvencyStep(BankruptStep):
    """All a bankrupt's shares go to the market. A corporation that is left with no president misses its turns."""

    @override
    def objection(self, game: State, operator: Operator) -> str | None:
        president = game.owner[operator]
        if not isinstance(president, Player) or not (game.trusting or _is_overdrawn(game)):
            return super().objection(game, operator)
        if not game.trusting and bankruptcy.emergency_funds(game, president, operator) >= depot.min_price(game):
            return f"{president} can raise what {operator} owes"
        return None

    @override
    def on_bankrupt(self, game: State, action: Bankrupt) -> None:
        operator, president = self.parties(game, action)
        _give_up_holdings(game, president)
        game.tell(events.PresidentContributed(president, operator, game.cash[president]))
        money.pay(game, president, game.cash[president], operator)
        closing.close_worthless(game)
        bankruptcy.declare_bankrupt(game, president)
        if operating_round.sits_out(game, operator):
            if game.cash[operator] < 0:
                faults.SITE_FAULT[game] = f"it waits for {operator}, which has no president, to pay its debt"
                game.note("The bank writes off the {:$} that {} owes", -game.cash[operator], operator)
                money.pay(game, BANK, -game.cash[operator], operator)
            game.round.abandon_turn(game)


def _give_up_holdings(game: State, player: Entity) -> None:
    held = [each for each in market.by_share_price(game, game.corporations) if certificates.held(game, player, each)]
    bankruptcy.sell_largest_blocks(game, player, held)
    for corporation in held:
        if rest := certificates.held(game, player, corporation):
            trading.transfer(game, Bundle.of(player, *rest), POOL)
            if game.owner[corporation] is player and game.price[corporation].price > 0:
                presidency.appoint(game, corporation, POOL)
    for company in game.privates[player]:
        companies.give(game, company, BANK)
