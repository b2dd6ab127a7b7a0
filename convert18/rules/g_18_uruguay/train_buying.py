"""Each card is a train or, for the trust, a ship. Until the nationalisation, loans pay for a forced purchase."""

from collections.abc import Sequence

from convert18.kit import (
    DEPOT,
    BankruptStep,
    BuyTrain,
    BuyTrainStep,
    Entity,
    Minor,
    Offers,
    Operator,
    Pass,
    Purpose,
    Rulebook,
    SellShares,
    State,
    Train,
    TrainModel,
    as_operator,
    bankruptcy,
    buying,
    depot,
    money,
    override,
    refuse_if,
    trains,
    turns,
)
from convert18.mechanics import loans
from convert18.rules.g_18_uruguay import finance
from convert18.rules.g_18_uruguay.parties import NATIONALISED, is_railway, state_railway, the_trust

_UNOBTAINABLE = 999  # What the site takes a card to cost that has no side for the buyer.


def add_to(book: Rulebook) -> None:
    book.use_steps(BuyTrain=TrainStep, Bankrupt=BankruptcyStep)
    book.adjust(
        depot.sides, lambda game, train, usual: [trains.model(game, train)] if train in game.discarded else usual
    )
    book.replace(buying.may_buy, _may_buy)
    book.adjust(
        buying.face_value_only,
        lambda game, buyer, train, usual: state_railway(game) in (buyer, game.train_owner[train]),
    )
    book.adjust(buying.president_may_pay, _only_where_loans_do_not)
    book.adjust(money.funds, _with_forced_loans)


def state_train(game: State) -> Train:
    """The one that the state railway is given."""
    return min(game.rules.trains.values(), key=lambda train: train.front.price)


def _suits(game: State, buyer: Operator, model: TrainModel) -> bool:
    return model.name.startswith("Ship") == (buyer is the_trust(game))


def _may_buy(game: State, buyer: Operator, train: Train) -> bool:
    """The state railway's train, once discarded, is only for a railway with no cash or no other way out."""
    if game.train_owner[train] is DEPOT:
        return train is not state_train(game) or game.cash[buyer] == 0 or _is_stranded(game, buyer)
    is_for_sale = train is not state_train(game) and _suits(game, buyer, trains.model(game, train))
    return is_for_sale and is_railway(buyer) and game.cash[buyer] > 0


def _is_stranded(game: State, buyer: Operator) -> bool:
    """While so cheap a train is in the depot, the president may neither help nor go bankrupt."""
    others = (
        model for train in depot.on_offer(game) if train is not state_train(game) for model in depot.sides(game, train)
    )
    return buying.must_buy_train(game, buyer) and all(
        model.price > game.cash[buyer] for model in others if _suits(game, buyer, model)
    )


def _only_where_loans_do_not(game: State, operator: Operator, must_buy: bool) -> bool:
    if not must_buy or operator is the_trust(game):
        return must_buy
    return NATIONALISED[game] and game.cash[operator] < depot.min_price(game)


def _is_forced_to_borrow(game: State, buyer: Entity) -> bool:
    return is_railway(buyer) and not NATIONALISED[game] and buying.must_buy_train(game, as_operator(buyer))


def _with_forced_loans(game: State, buyer: Entity, purpose: Purpose, usual: int) -> int:
    if purpose == "train" and _is_forced_to_borrow(game, buyer):
        return usual + loans.in_bank(game) * loans.terms(game).value
    return usual


class TrainStep(BuyTrainStep):
    """It waits for every corporation, even one that can buy nothing."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        buyer = self.operator(game)
        if entity is game.owner[buyer]:
            return (SellShares,) if game.trusting or buying.president_may_pay(game, buyer) else ()
        if entity is not buyer or isinstance(buyer, Minor):
            return ()
        return (BuyTrain,) if buying.must_buy_train(game, buyer) else (BuyTrain, Pass)

    @override
    def models(self, game: State, buyer: Operator, train: Train) -> Sequence[TrainModel]:
        return [model for model in super().models(game, buyer, train) if _suits(game, buyer, model)]

    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        if action.price > game.cash[buyer] and _is_forced_to_borrow(game, buyer):
            refuse_if(self.purchase_objection(game, buyer, action))
            loans.borrow_up_to(game, buyer, action.price)
            finance.HAS_BORROWED[game] = True
        super().buy(game, buyer, action)


class BankruptcyStep(BankruptStep):
    """Only a president who has to pay can go bankrupt, and the price that counts is that of the buyer's side."""

    @override
    def objection(self, game: State, operator: Operator) -> str | None:
        president, cheapest = game.owner[operator], depot.cheapest(game)
        is_due = isinstance(turns.waiting_step(game), BuyTrainStep) and buying.president_may_pay(game, operator)
        if president is None or cheapest is None or not (is_due or game.trusting):
            return "only a train for which the president must pay can cause bankruptcy"
        prices = (model.price for model in depot.sides(game, cheapest) if _suits(game, operator, model))
        funds, price = bankruptcy.emergency_funds(game, president, operator), min(prices, default=_UNOBTAINABLE)
        if funds >= price:
            return f"{money.as_text(game, funds)} can be raised, and a train costs {money.as_text(game, price)}"
        return None
