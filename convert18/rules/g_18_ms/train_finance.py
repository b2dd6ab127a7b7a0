"""Paying for trains: a president may help with a permanent one for a fee, and borrows in place of going bankrupt."""

from collections.abc import Iterator

from convert18.kit import (
    BANK,
    BuyTrain,
    BuyTrainStep,
    Entity,
    Operator,
    Rulebook,
    State,
    Train,
    TrainModel,
    buying,
    certificates,
    depot,
    events,
    money,
    override,
    phases,
    schedule,
    trains,
)
from convert18.rules.g_18_ms.timetable import next_phase

_FEE = 50  # For the president's help, and for a loan.
_INTEREST_PERCENT = 50


def add_to(book: Rulebook) -> None:
    book.use_steps(BuyTrain=_BuyTrainStep)
    book.before(schedule.begin_round, _charge_interest)
    book.replace(buying.take_from_president, _with_a_fee)
    book.after_taking(BuyTrain, _begin_late_phase)


def _charge_interest(game: State, name: str, number: int) -> None:
    if (name, number) == ("operating", 1):
        for player in game.players:
            if game.cash[player] < 0:
                interest = money.percent_of(-game.cash[player], _INTEREST_PERCENT)
                money.force_payment(game, player, interest)
                game.note("{}'s debt grows by {:$}", player, interest)


def _president(game: State, operator: Operator) -> Entity:
    president = game.owner[operator]
    assert president
    return president


def _most_with_help(game: State, buyer: Operator, train: Train) -> int:
    """A corporation that has a train can be helped to a permanent one, if it pays half itself."""
    cash = game.cash[buyer]
    if not game.trains[buyer] or "+" in train.symbol:
        return cash
    return cash + max(0, min(cash + 1, game.cash[_president(game, buyer)] - _FEE))


def _with_a_fee(game: State, buyer: Operator, amount: int) -> None:
    president = _president(game, buyer)
    fee = _FEE if game.trains[buyer] or amount > game.cash[president] else 0
    money.force_payment(game, president, amount, buyer)
    money.force_payment(game, president, fee, BANK)
    game.tell(events.PresidentContributed(president, buyer, amount))
    if fee:
        game.note("{} pays a fee of {:$} for contributing", president, fee)


def _begin_late_phase(game: State, action: BuyTrain) -> None:
    """The first 6 train and the first diesel each begin one, unless bought through a company."""
    name = trains.model(game, action.train).name
    phase = "D" if name.endswith("D") else name
    if isinstance(action.entity, Operator) and phase in ("6", "D") and not phases.has_reached(game, phase):
        next_phase(game)


class _BuyTrainStep(BuyTrainStep):
    def needs_loan(self, game: State, buyer: Operator, price: int) -> bool:
        cash = game.cash[buyer]
        return price > cash + max(0, game.cash[_president(game, buyer)]) and buying.must_buy_train(game, buyer)

    def loan_objection(self, game: State, buyer: Operator) -> str | None:
        president = _president(game, buyer)
        if not self.needs_loan(game, buyer, depot.min_price(game)):
            return f"{president} may not borrow while a cheaper train can be paid for"
        for corporation in game.corporations:
            if not all(
                self.bundle_objection(game, each) for each in certificates.bundles(game, president, corporation)
            ):
                return f"{president} must sell shares before borrowing"
        return None

    @override
    def bargain(self, game: State, buyer: Operator, train: Train, model: TrainModel) -> BuyTrain:
        usual = super().bargain(game, buyer, train, model)
        if game.trains[buyer]:
            usual.max_price = min(
                buying.spend_range(game, buyer, train, game.cash[buyer])[1], _most_with_help(game, buyer, train)
            )
        return usual

    @override
    def list_buy_train(self, game: State, buyer: Operator) -> Iterator[BuyTrain]:
        """The site crashes on a loan, so one is listed only where there is no other way on."""
        purchases = list(super().list_buy_train(game, buyer))
        return iter([each for each in purchases if not self.needs_loan(game, buyer, each.price)] or purchases)

    @override
    def payment_objection(self, game: State, buyer: Operator, action: BuyTrain, model: TrainModel) -> str | None:
        if action.price <= _most_with_help(game, buyer, action.train):
            return None
        if self.needs_loan(game, buyer, action.price):
            return self.loan_objection(game, buyer)
        return super().payment_objection(game, buyer, action, model)
