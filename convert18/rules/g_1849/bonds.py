"""An optional rule: a corporation may have one bond. Its president makes up any interest that it cannot pay."""

from collections.abc import Iterable

from convert18.kit import (
    Action,
    EmergencySelling,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    PayoffLoan,
    Player,
    Rulebook,
    SellShares,
    State,
    Step,
    TakeLoan,
    as_operator,
    certificates,
    closing,
    ending,
    events,
    market,
    money,
    override,
)
from convert18.mechanics import loans, moves
from convert18.mechanics.moves.debts import PayoffDebt

_ON_OFFER = GameVar(False)
_BOND = 0  # Game files give every bond this number.
_OFF_EACH_SHARE = 100  # In the score, if the corporation has a bond.


def add_to(book: Rulebook) -> None:
    constants = book.setup.constants
    loans.offer_loans(book, loans.LoanTerms(constants["LOAN_VALUE"], len(book.setup.corporations)))
    book.replace(loans.limit, lambda game, corporation: constants["MAXIMUM_LOANS"])
    book.replace(loans.rate, lambda game: constants["INTEREST_RATE"])
    book.on_event("bonds", _put_on_offer)
    moves.use(book, PayoffDebt)
    book.use_steps(Bond=BondStep, BondInterestPayment=InterestStep, EmergencyMoneyRaising=OverdraftStep)
    book.after(closing.close, lambda game, operator: loans.restock(game, loans.write_off(game, operator)))
    book.adjust(ending.worth, _less_bonds)


def _put_on_offer(game: State) -> None:
    _ON_OFFER[game] = True


def _less_bonds(game: State, player: Player, usual: int) -> int:
    shares = (certificates.shares_held(game, player, each) for each in game.corporations if loans.HELD[game, each])
    return usual - _OFF_EACH_SHARE * sum(shares)


class BondStep(Step):
    """To issue lowers the share price, and to repay raises it."""

    task = "issue or repay its bond"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not _ON_OFFER[game]:
            return ()
        if loans.can_take(game, entity):
            return (TakeLoan, Pass)
        return (PayoffLoan, Pass) if loans.can_repay(game, entity) else ()

    def list_take_loan(self, game: State, corporation: Entity) -> list[TakeLoan]:
        return [TakeLoan(corporation, _BOND)]

    def list_payoff_loan(self, game: State, corporation: Entity) -> list[PayoffLoan]:
        return [PayoffLoan(corporation, _BOND)]

    def on_take_loan(self, game: State, action: TakeLoan) -> None:
        loans.take(game, action.entity)
        market.move(game, as_operator(action.entity), "left")
        self.finish(game)

    def on_payoff_loan(self, game: State, action: PayoffLoan) -> None:
        loans.repay(game, action.entity)
        market.move(game, as_operator(action.entity), "right")
        self.finish(game)


class InterestStep(Step):
    """It never waits. The interest is paid even if that leaves the treasury with less than nothing."""

    @override
    def skip(self, game: State) -> None:
        operator = as_operator(self.actor(game))
        if interest := loans.HELD[game, operator] * loans.rate(game):
            money.force_payment(game, operator, interest)
            game.tell(events.InterestPaid(operator, interest))
        self.finish(game)


class OverdraftStep(EmergencySelling):
    """The game waits for the corporation, but it is the president who sells and pays."""

    task = "have its president make up the interest"

    @override
    def is_active(self, game: State) -> bool:
        return self.actor(game) is not None

    @override
    def actor(self, game: State) -> Operator | None:
        return next((each for each in game.corporations if game.cash[each] < 0), None)

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return filter(None, [game.owner[as_operator(self.actor(game))]])

    @override
    def waits(self, game: State) -> bool:
        return True

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity not in self.candidates(game):
            return ()
        return (SellShares,) if self.shortfall(game, entity) > 0 else (PayoffDebt,)

    @override
    def why_not_offered(self, game: State, action: Action) -> str | None:
        return f"it is for the president of {action.entity} to pay what that owes"

    @override
    def shortfall(self, game: State, seller: Entity) -> int:
        return -game.cash[as_operator(self.actor(game))] - game.cash[seller]

    def on_payoff_debt(self, game: State, action: PayoffDebt) -> None:
        debtor = as_operator(self.actor(game))
        debt = -game.cash[debtor]
        money.pay(game, action.entity, debt, debtor)
        game.tell(events.PresidentContributed(action.entity, debtor, debt))
