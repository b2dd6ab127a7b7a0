"""Buying trains, and the infrastructure that is bought like them but neither runs nor counts towards the limit."""

from collections.abc import Iterator, Sequence
from functools import partial

from convert18.errors import IllegalAction
from convert18.kit import (
    DEPOT,
    Bundle,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    DiscardTrain,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    Rulebook,
    SellShares,
    State,
    Step,
    TakeLoan,
    Train,
    TrainModel,
    TurnVar,
    as_operator,
    buying,
    certificates,
    depot,
    emergency,
    money,
    operators,
    override,
    trading,
    trains,
)
from convert18.mechanics import issuing, loans
from convert18.rules.g_1866 import finance, regions

_RELEASED = GameVar[tuple[str, ...]](())  # The kinds of infrastructure that are for sale.
_HAS_BORROWED = TurnVar(False)  # For a train that it has yet to buy.
_INFRASTRUCTURE_LIMIT = {regions.FIVE_SHARE: 1, regions.TEN_SHARE: 2}


def add_to(book: Rulebook) -> None:
    for name in book.setup.constants["INFRASTRUCTURE_TRAINS"]:
        book.on_event(f"infrastructure_{name.lower()}", partial(_release, name))

    book.replace(trains.counted, lambda game, operator: len(_engines(game, operator)))
    book.adjust(trains.runnable, lambda game, operator, idle: [each for each in idle if not _is_works(game, each)])
    book.adjust(trains.must_discard, lambda game, operator, usual: usual and regions.is_public(game, operator))
    book.forbid(DiscardTrain, lambda game, action: "infrastructure is kept" if _is_works(game, action.train) else None)
    book.replace(buying.buys_trains, regions.is_public)
    book.replace(buying.must_buy_train, lambda game, operator: not _engines(game, operator))
    book.replace(buying.may_buy, _may_buy)
    book.replace(emergency.emergency_issuable, _emergency_issuable)


def _release(name: str, game: State) -> None:
    _RELEASED[game] += (name,)


def _is_works(game: State, train: Train) -> bool:
    return train.symbol in game.rules.constants["INFRASTRUCTURE_TRAINS"]


def _engines(game: State, operator: Operator) -> list[Train]:
    return [train for train in game.trains[operator] if not _is_works(game, train)]


def _may_buy(game: State, buyer: Operator, train: Train) -> bool:
    may_trade = "can_buy_trains" in game.phase.status and not _HAS_BORROWED[game]
    return not _is_works(game, train) and (may_trade or game.train_owner[train] is DEPOT)


def _lacking(game: State, operator: Operator) -> int:
    """How far an operator with no train is from affording one."""
    return 0 if _engines(game, operator) else max(0, depot.min_price(game) - game.cash[operator])


def _emergency_issuable(game: State, corporation: Corporation) -> list[Bundle]:
    lacking, price = _lacking(game, corporation), game.price[corporation].price
    blocks = trading.issuable(game, corporation)
    return [block for block in blocks if certificates.price_of(game, block) - price < lacking] if lacking else []


class FirstTrainStep(BuyTrainStep):
    """A new corporation may buy a local train before it first builds."""

    task = "buy a local train"
    window = None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and regions.is_public(game, entity) and entity not in game.last_run:
            if game.upcoming[0].symbol == game.rules.constants["LOCAL_TRAIN"] and self.can_buy(
                game, as_operator(entity)
            ):
                return (BuyTrain, Pass)
        return ()

    @override
    def list_buy_train(self, game: State, buyer: Operator) -> Iterator[BuyTrain]:
        train = game.upcoming[0]
        if train.front.price <= game.cash[buyer]:
            yield BuyTrain(buyer, train.front.price, train, train.symbol)

    @override
    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        train = game.upcoming[0]  # Game files name the first of its kind, whichever is next.
        if (action.train.symbol, action.variant or train.symbol, action.price) != (
            *[train.symbol] * 2,
            train.front.price,
        ):
            raise IllegalAction(f"only a new {train.symbol} train may be bought now, at its printed price")
        buying.complete_purchase(game, as_operator(action.entity), train, DEPOT, action.price)
        self.finish(game)


class FinancedTrainStep(issuing.EmergencyIssueStep):
    """A corporation with no train may issue shares, and must take all its loans before its president helps."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        if entity is self.actor(game) and isinstance(entity, Corporation) and _lacking(game, entity):
            if loans.can_take(game, entity):
                yield TakeLoan
            if emergency.emergency_issuable(game, entity):
                yield SellShares

    @override
    def payment_objection(self, game: State, buyer: Operator, action: BuyTrain, model: TrainModel) -> str | None:
        if action.price > game.cash[buyer] and not _engines(game, buyer) and loans.can_take(game, buyer):
            return f"the president may not help while {buyer} can take loans"
        return super().payment_objection(game, buyer, action, model)

    @override
    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        super().on_buy_train(game, action)
        _HAS_BORROWED[game] = False

    def list_take_loan(self, game: State, borrower: Entity) -> list[TakeLoan]:
        return [TakeLoan(borrower, finance.next_loan(game))]

    def on_take_loan(self, game: State, action: TakeLoan) -> None:
        finance.take_numbered(game, action.entity, action.loan)
        _HAS_BORROWED[game] = True

    @override
    def issue(self, game: State, bundle: Bundle, allowed: Sequence[Bundle]) -> None:
        super().issue(game, bundle, allowed)
        operators.reorder_remaining_operators(game)


class InfrastructureStep(Step):
    """One of each kind at most, on credit if need be."""

    task = "buy infrastructure"

    def stock(self, game: State) -> list[Train]:
        return depot.one_of_each(game, [train for train in game.upcoming if train.symbol in _RELEASED[game]])

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(entity, Operator):
            owned = sum(_is_works(game, train) for train in game.trains[entity])
            if owned < _INFRASTRUCTURE_LIMIT.get(regions.kind(game, entity) or "", 0):
                if any(train.front.price <= loans.borrowing_power(game, entity) for train in self.stock(game)):
                    return (BuyTrain, Pass)
        return ()

    def list_buy_train(self, game: State, buyer: Operator) -> list[BuyTrain]:
        owned = {train.symbol for train in game.trains[buyer]}
        return [
            BuyTrain(buyer, train.front.price, train, train.symbol)
            for train in self.stock(game)
            if train.symbol not in owned and train.front.price <= loans.borrowing_power(game, buyer)
        ]

    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        buyer, train = as_operator(action.entity), action.train
        if all((each.train, each.price) != (train, action.price) for each in self.list_buy_train(game, buyer)):
            raise IllegalAction(f"{buyer} cannot buy {train} as infrastructure for {money.as_text(game, action.price)}")
        loans.borrow_up_to(game, buyer, action.price)
        money.pay(game, buyer, action.price)
        depot.give(game, train, buyer)
        game.note("{} buys {} infrastructure for {:$}", buyer, train, action.price)
