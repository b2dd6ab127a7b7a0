"""A railway's money: half its capital when it floats, half at its destination, and loans for the rest."""

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    BuyCompany,
    BuyCompanyStep,
    BuyTrainStep,
    Corporation,
    Dividend,
    Entity,
    GameTable,
    Hex,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    TakeLoan,
    TokenStep,
    TrackStep,
    TurnVar,
    as_operator,
    buying,
    certificates,
    depot,
    events,
    faults,
    money,
    opening,
    operators,
    override,
    payouts,
    reach,
    schedule,
    standard,
    trading,
    trains,
    turns,
)
from convert18.mechanics import loans, moves
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.track import DestinationConnection
from convert18.rules.g_18_uruguay.parties import NATIONALISED, is_railway, state_railway, the_trust

HAS_BORROWED = TurnVar(False)
_DESTINATION = GameTable[Entity, Hex | None](None)  # Until it has been reached.
_HALF = 5  # Of the shares.
_INTEREST = 10  # On each loan, after each operating round.


def add_to(book: Rulebook) -> None:
    moves.use(book, DestinationConnection)
    book.use_steps(DestinationBonus=DestinationStep, TakeLoanBuyCompany=CompanyPurchaseStep)
    book.after(opening.set_up, _note_destinations)
    book.replace(operators.float_corporation, _capitalise)
    show_figures(book, _show_destinations)

    constants = book.setup.constants
    loans.offer_loans(book, loans.LoanTerms(constants["LOAN_VALUE"], constants["NUMBER_OF_LOANS"]))
    book.replace(loans.limit, _one_for_each_players_share)
    book.replace(loans.can_take, lambda game, borrower: loans.in_bank(game) > 0)  # Forced loans know no limit.
    book.replace(loans.rate, lambda game: 0 if NATIONALISED[game] else _INTEREST)
    book.round("operating").prepend(LoanStep())
    book.after(schedule.after_operating_round, _pay_interest)
    book.adjust(trading.gain_objection, _no_limits_on_the_overdrawn)

    book.forbid(Dividend, _debtors_withhold)
    book.after(payouts.settle, _repay_after_nationalisation)


def excess_loans(game: State, corporation: Corporation) -> int:
    """How far a corporation is over its limit."""
    return max(loans.HELD[game, corporation] - loans.limit(game, corporation), 0)


def affordable_loans(game: State, borrower: Entity, payer: Entity) -> int:
    return min(loans.HELD[game, borrower], game.cash[payer] // loans.terms(game).value)


def repay(game: State, borrower: Entity, count: int, payer: Entity) -> None:
    """A loan that is repaid does not return to the bank."""
    if count:
        amount = count * loans.terms(game).value
        money.pay(game, payer, amount)
        loans.HELD[game, borrower] -= count
        game.note("{} repays {:$} of the loans of {}", payer, amount, borrower)


def repay_from_treasury(game: State, borrower: Entity) -> None:
    repay(game, borrower, affordable_loans(game, borrower, borrower), borrower)


def _note_destinations(game: State) -> None:
    for card in game.rules.setup.corporations:
        for name in card.destination_coordinates or ():
            _DESTINATION[game, game.rules.corporations[card.sym]] = game.rules.hexes[name]


def _show_destinations(game: State) -> Figures:
    return ((each, "Destination", str(hex)) for each in game.corporations if (hex := _DESTINATION[game, each]))


def _capitalise(game: State, corporation: Corporation) -> None:
    """Half, and a first loan. After the nationalisation, all at once."""
    if NATIONALISED[game] or corporation is the_trust(game):
        if corporation is state_railway(game):
            faults.SITE_FAULT[game] = f"it looks for a destination of {corporation} when that floats"
        _DESTINATION[game, corporation] = None
        standard(operators.float_corporation)(game, corporation)
        return
    capital = _HALF * game.par[corporation].price
    game.tell(events.Floated(corporation, capital))
    money.pay(game, BANK, capital, corporation)
    if loans.can_take(game, corporation):
        loans.take(game, corporation)


def _one_for_each_players_share(game: State, corporation: Corporation) -> int:
    if corporation is the_trust(game):
        return loans.terms(game).supply
    return certificates.as_shares(game, corporation, sum(certificates.player_stakes(game, corporation).values()))


def _pay_interest(game: State) -> None:
    """A railway borrows what it lacks, and owes nothing on those loans until the next round."""
    for borrower in game.order:
        if is_railway(borrower) and borrower not in game.closed:
            owed = loans.rate(game) * loans.HELD[game, borrower]
            loans.borrow_up_to(game, borrower, owed)
            if 0 < owed <= game.cash[borrower]:
                money.pay(game, borrower, owed)
                game.tell(events.InterestPaid(borrower, owed))


def _no_limits_on_the_overdrawn(
    game: State, buyer: Entity, bundle: Bundle, by_exchange: bool, usual: str | None
) -> str | None:
    """Anyone may buy from the market the shares of a railway that is over its limit of loans."""
    return None if usual and bundle.holder is POOL and excess_loans(game, bundle.corporation) else usual


def _debtors_withhold(game: State, dividend: Dividend) -> str | None:
    if dividend.kind != "withhold" and NATIONALISED[game] and loans.HELD[game, dividend.entity] and not game.trusting:
        return "since the nationalisation, a corporation with loans must withhold"
    return None


def _repay_after_nationalisation(game: State, operator: Operator, kind: str) -> None:
    if NATIONALISED[game]:
        repay_from_treasury(game, operator)


class DestinationStep(Step):
    """Before and after a railway's track. The site takes its action unasked, and game files record that."""

    task = "check for its destination"
    is_automatic = True

    def is_connected(self, game: State, railway: Operator) -> bool:
        destination = _DESTINATION[game, railway]
        from_there = reach.traced(game, railway, starts=game.laid[destination].stops[:1] if destination else ())
        return game.placed.get(game.tokens[railway][0]) in from_there.stops

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DestinationConnection, Pass) if entity is self.actor(game) and _DESTINATION[game, entity] else ()

    def list_destination_connection(self, game: State, railway: Corporation) -> list[DestinationConnection]:
        return [DestinationConnection(railway, (railway,))] if self.is_connected(game, railway) else []

    def list_pass(self, game: State, railway: Operator) -> list[Pass]:
        return [] if self.is_connected(game, railway) else [Pass(railway)]

    def on_destination_connection(self, game: State, action: DestinationConnection) -> None:
        for railway in action.corporations or ():
            if self.is_connected(game, railway):
                capital = _HALF * game.par[railway].price
                money.pay(game, BANK, capital, railway)
                game.note("{} has reached its destination, and receives {:$}", railway, capital)
                _DESTINATION[game, railway] = None
            elif not game.trusting:
                raise IllegalAction(f"{railway} has no destination to which its home is connected")
        self.finish(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.note("{} claims no destination", action.entity)
        self.finish(game)


class CompanyPurchaseStep(BuyCompanyStep):
    """It holds up the start of a railway's turn and its end, while there is a company that it could pay for."""

    blocks = True

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        may_buy = entity is self.actor(game) and is_railway(entity) and self.can_buy_any(game, entity)
        return (BuyCompany, Pass) if may_buy else ()


class LoanStep(Step):
    """A railway may borrow once in a turn, while it buys or builds, and again for a train that it must have."""

    blocks = False

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if (
            entity is not game.operator
            or not is_railway(entity)
            or NATIONALISED[game]
            or loans.available(game, entity) <= 0
        ):
            return ()
        step = turns.waiting_step(game)
        if HAS_BORROWED[game]:
            may_borrow = isinstance(step, BuyTrainStep) and self.lacks_train_money(game, as_operator(entity))
        else:
            may_borrow = isinstance(step, BuyCompanyStep | TrackStep | TokenStep | BuyTrainStep)
        return (TakeLoan,) if may_borrow else ()

    def lacks_train_money(self, game: State, railway: Operator) -> bool:
        prices = (trains.model(game, train).price for train in depot.on_offer(game))
        return buying.must_buy_train(game, railway) and game.cash[railway] < min(prices)

    def list_take_loan(self, game: State, railway: Entity) -> list[TakeLoan]:
        return [TakeLoan(railway, loans.TAKEN[game])]

    def on_take_loan(self, game: State, action: TakeLoan) -> None:
        loans.take(game, action.entity)
        HAS_BORROWED[game] = True
