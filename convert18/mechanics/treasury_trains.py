"""Trains that only the treasury pays for, so that a corporation may be left with none."""

from convert18.kit import (
    DEPOT,
    BuyTrain,
    BuyTrainStep,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Train,
    TrainModel,
    buying,
    money,
    override,
    ownership,
)

__all__ = ["TreasuryTrainStep", "last_trains_are_kept", "presidents_never_pay"]


def presidents_never_pay(book: Rulebook) -> None:
    """The operating round needs a `TreasuryTrainStep`. A corporation in receivership buys only from the depot."""

    def may_buy(game: State, buyer: Operator, train: Train, usual: bool) -> bool:
        return usual and (game.train_owner[train] is DEPOT or not ownership.in_receivership(game, buyer))

    book.set(ebuy_can_sell_shares=False, ebuy_from_others="never")
    book.replace(buying.president_may_pay, lambda game, operator: False)
    book.adjust(buying.may_buy, may_buy)


def last_trains_are_kept(book: Rulebook) -> None:
    """A corporation sells its last train only to one that has none. A receiver sells none, and buys just one."""

    def may_buy(game: State, buyer: Operator, train: Train, usual: bool) -> bool:
        seller = game.train_owner[train]
        if not isinstance(seller, Operator):
            return usual
        can_spare = len(game.trains[seller]) > 1 or not game.trains[buyer]
        return usual and can_spare and not ownership.in_receivership(game, seller)

    def buys(game: State, operator: Operator, usual: bool) -> bool:
        return usual and not (game.trains[operator] and ownership.in_receivership(game, operator))

    book.adjust(buying.may_buy, may_buy)
    book.adjust(buying.buys_trains, buys)


class TreasuryTrainStep(BuyTrainStep):
    """There is no passing for an operator that `must_buy_train`. Prices go by the title's `TRAIN_PRICE_MULTIPLE`."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        kinds = super().offers(game, entity)
        if Pass in kinds and buying.must_buy_train(game, self.operator(game)):
            return (BuyTrain,)
        return kinds

    @override
    def bargain(self, game: State, buyer: Operator, train: Train, model: TrainModel) -> BuyTrain:
        step, most = _price_step(game), super().bargain(game, buyer, train, model).max_price or 0
        return BuyTrain(buyer, step, train, model.name, max_price=most - most % step, price_step=step)

    @override
    def purchase_objection(self, game: State, buyer: Operator, action: BuyTrain) -> str | None:
        if isinstance(game.train_owner.get(action.train), Operator) and action.price % _price_step(game):
            return f"the price of a train is a multiple of {money.as_text(game, _price_step(game))}"
        return super().purchase_objection(game, buyer, action)


def _price_step(game: State) -> int:
    return int(game.rules.constants.get("TRAIN_PRICE_MULTIPLE", 1))
