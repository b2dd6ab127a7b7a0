"""Government loans: one a turn, up to one for each share that players hold. Interest falls due after the run.

The site settles interest and forced repayments only after an action, so a step that it skips puts them off.
"""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Action,
    Bankrupt,
    BankruptStep,
    BuyTrainStep,
    Corporation,
    Dividend,
    DividendStep,
    EmergencySelling,
    Entity,
    GameTable,
    Offers,
    Operator,
    Pass,
    PayoffLoan,
    Player,
    Purpose,
    RouteStep,
    Rulebook,
    SellShares,
    State,
    Step,
    TakeLoan,
    TurnVar,
    as_operator,
    bankruptcy,
    certificates,
    ending,
    events,
    money,
    override,
    payouts,
    refuse_if,
    routes,
    snapshot,
    turns,
)
from convert18.mechanics.figures import Figures, show_figures

LOANS = GameTable[Entity, tuple[int, ...]](())  # By the numbers that game files give them.
HAS_PAID_INTEREST = TurnVar(False)
_HAS_DEALT = TurnVar(False)  # The operator has taken or repaid a loan in this turn.
_JUST_RESCUED = TurnVar[Operator | None](None)  # Its president has paid for it, and no action has followed.
VALUE, _INTEREST, _SUPPLY = 100, 10, 110


def government_loans(book: Rulebook) -> None:
    book.use_steps(Loan=LoanStep, CashCrisis=CashCrisisStep, Bankrupt=DebtorBankruptStep, Dividend=NetDividendStep)
    book.replace(snapshot.loan_count, lambda game, operator: len(LOANS[game, operator]))
    book.adjust(money.budget, _with_a_loan)
    book.after(turns.before_skipping, _collect)
    book.adjust(ending.worth, _less_loans)
    show_figures(book, _show_loans)


def _show_loans(game: State) -> Figures:
    return ((each, "Loans", str(len(held))) for each, held in LOANS.items(game) if held)


def repay(game: State, corporation: Operator, count: int) -> None:
    """The newest loans go. The president pays what the treasury cannot, and may be left in debt."""
    if count > 0:
        LOANS[game, corporation] = LOANS[game, corporation][:-count]
        _call_on_president(game, corporation, count * VALUE - game.cash[corporation])
        for _ in range(count):
            money.pay(game, corporation, VALUE)
            game.tell(events.LoanRepaid(corporation, VALUE))


def _call_on_president(game: State, corporation: Operator, amount: int) -> None:
    if amount > 0 and (president := game.owner[corporation]):
        money.force_payment(game, president, amount, corporation)
        game.tell(events.PresidentContributed(president, corporation, amount))
        _JUST_RESCUED[game] = corporation


def _is_past(game: State, kind: type[Step]) -> bool:
    return game.round.step(kind) in game.done


def _room(game: State, corporation: Corporation) -> int:
    """How many more loans it may hold. It is negative once players have sold too many shares."""
    with_players = sum(certificates.player_stakes(game, corporation).values())
    return with_players // game.charter[corporation].share_percent - len(LOANS[game, corporation])


def _can_borrow(game: State, corporation: Corporation) -> bool:
    return not _HAS_DEALT[game] and "no_loans" not in game.phase.status and _room(game, corporation) > 0


def _proceeds(game: State) -> int:
    return VALUE - _INTEREST if HAS_PAID_INTEREST[game] else VALUE


def _with_a_loan(game: State, entity: Entity, purpose: Purpose, budget: int) -> int:
    if purpose in ("station", "company") and isinstance(entity, Corporation) and _can_borrow(game, entity):
        return budget + _proceeds(game)
    return budget


def _less_loans(game: State, player: Player, worth: int) -> int:
    """Each loan takes 10 off each share."""
    for corporation, loans in LOANS.items(game):
        if isinstance(corporation, Corporation):
            worth -= certificates.percent_held(game, player, corporation) * len(loans)
    return worth


def _collect(game: State, action: Action) -> None:
    corporation = game.operator
    if isinstance(corporation, Corporation) and corporation not in game.closed:
        _JUST_RESCUED[game] = None
        if not HAS_PAID_INTEREST[game] and _is_past(game, RouteStep):
            HAS_PAID_INTEREST[game] = True
            _collect_interest(game, corporation)
        if _is_past(game, BuyTrainStep) and (excess := -_room(game, corporation)) > 0:
            _HAS_DEALT[game] = True
            repay(game, corporation, excess)


def _collect_interest(game: State, corporation: Corporation) -> None:
    """From the treasury in tens, then from the run, and then from the president."""
    owed, takings = _INTEREST * len(LOANS[game, corporation]), routes.TAKINGS[game]
    lacking = max(0, owed - game.cash[corporation] // _INTEREST * _INTEREST)
    if from_run := min(lacking, takings.revenue):
        routes.TAKINGS[game] = takings._replace(forfeit=takings.forfeit + from_run)
        game.note("{} gives up {:$} of its revenue as interest", corporation, from_run)
    _call_on_president(game, corporation, lacking - from_run)
    if paid := owed - from_run:
        money.pay(game, corporation, paid)
        game.tell(events.InterestPaid(corporation, paid))


class LoanStep(Step):
    """Open all through a turn. Loans are repaid after trains are bought, and only then does play wait."""

    task = "take or repay loans"
    blocks = False

    @override
    def waits(self, game: State) -> bool:
        return _is_past(game, BuyTrainStep) and any(self.offers(game, turns.current(game)))

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if not isinstance(entity, Corporation) or entity is not game.operator or entity is not self.actor(game):
            return ()
        kinds: list[type[Action]] = [TakeLoan] if _can_borrow(game, entity) else []
        if not _is_past(game, BuyTrainStep) or entity in game.closed:
            return kinds
        if LOANS[game, entity] and (game.cash[entity] >= VALUE or _room(game, entity) < 0):
            kinds.append(PayoffLoan)
        return (*kinds, Pass) if kinds else ()

    def list_take_loan(self, game: State, corporation: Entity) -> list[TakeLoan]:
        return [TakeLoan(corporation, min(_in_bank(game)))]

    def on_take_loan(self, game: State, action: TakeLoan) -> None:
        if action.loan not in _in_bank(game) and not game.trusting:
            raise IllegalAction(f"the bank has no loan {action.loan}; its next is {min(_in_bank(game))}")
        LOANS[game, action.entity] += (action.loan,)
        _HAS_DEALT[game] = True
        money.pay(game, BANK, _proceeds(game), action.entity)
        game.tell(events.LoanTaken(action.entity, _proceeds(game)))

    def list_payoff_loan(self, game: State, corporation: Entity) -> Iterator[PayoffLoan]:
        if game.cash[corporation] >= VALUE:
            yield PayoffLoan(corporation, LOANS[game, corporation][0])

    def on_payoff_loan(self, game: State, action: PayoffLoan) -> None:
        held = LOANS[game, action.entity]
        if action.loan not in held:
            raise IllegalAction(f"the loans of {action.entity} are numbered {', '.join(map(str, held))}")
        LOANS[game, action.entity] = tuple(loan for loan in held if loan != action.loan)
        _HAS_DEALT[game] = True
        money.pay(game, action.entity, VALUE)
        game.tell(events.LoanRepaid(action.entity, VALUE))


def _in_bank(game: State) -> set[int]:
    return set(range(_SUPPLY)).difference(*(held for _, held in LOANS.items(game)))


class NetDividendStep(DividendStep):
    """The president is asked after any run, even if interest has taken all that it earned."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and routes.TAKINGS[game].routes:
            if len(payouts.dividend_kinds(game, as_operator(entity))) > 1:
                return (Dividend,)
        return ()


def _debtor(game: State) -> Entity | None:
    """A bankrupt holds play up too, so that nothing more happens before the game ends."""
    return next((each for each in game.players if game.cash[each] < 0 or each in game.bankrupt), None)


class CashCrisisStep(EmergencySelling):
    """A president who has paid more than they had sells shares."""

    task = "sell shares to pay a debt"

    @override
    def is_active(self, game: State) -> bool:
        return _debtor(game) is not None

    @override
    def actor(self, game: State) -> Entity | None:
        return _debtor(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (SellShares,) if entity is _debtor(game) else ()

    @override
    def shortfall(self, game: State, seller: Entity) -> int:
        return -game.cash[seller]

    @override
    def must_keep_presidency(self, game: State, corporation: Corporation) -> bool:
        """The site guards it only for the first sale."""
        return corporation is _JUST_RESCUED[game]


class DebtorBankruptStep(BankruptStep):
    """A debt that sales cannot cover is bankruptcy too."""

    @override
    def actor(self, game: State) -> Entity | None:
        return _debtor(game) or super().actor(game)

    @override
    def objection(self, game: State, operator: Operator) -> str | None:
        if (debtor := _debtor(game)) is None:
            return super().objection(game, operator)
        return f"{debtor} can raise the money" if bankruptcy.liquidity(game, debtor) >= 0 else None

    @override
    def on_bankrupt(self, game: State, action: Bankrupt) -> None:
        operator = as_operator(game.operator)
        refuse_if(self.objection(game, operator))
        player = _debtor(game) or game.owner[operator]
        assert player
        bankruptcy.wind_up(game, player, operator)
        bankruptcy.declare_bankrupt(game, player)
