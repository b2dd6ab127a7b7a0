"""Buying trains. Nobody sells shares or goes bankrupt for one, and only a president's own corporations trade them."""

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
    depot,
    money,
    override,
    trains,
)


def purchase_rules(book: Rulebook) -> None:
    book.use_steps(BuyTrain=BuyTramStep)
    book.replace(buying.president_may_pay, has_no_train)
    book.replace(buying.spend_range, _spend_range)
    book.adjust(buying.may_buy, _only_from_a_sister)
    book.forbid(BuyTrain, _odd_price)


def _price_step(game: State) -> int:
    return int(game.rules.constants["TRAIN_PRICE_MULTIPLE"])


def _lowest_price(game: State, train: Train) -> int:
    """A fifth of its face value, rounded down."""
    return trains.model(game, train).price // 5 // _price_step(game) * _price_step(game)


def _means(game: State, buyer: Operator) -> int:
    return game.cash[buyer] + (0 if game.trains[buyer] else game.cash[game.owner[buyer] or buyer])


def has_no_train(game: State, entity: Entity) -> bool:
    return isinstance(entity, Operator) and not game.trains[entity]


def _spend_range(game: State, buyer: Operator, train: Train, budget: int) -> tuple[int, int]:
    least = _lowest_price(game, train)
    return least, max(least, budget)


def _only_from_a_sister(game: State, buyer: Operator, train: Train, allowed: bool) -> bool:
    """A second-hand train must also be within the buyer's means."""
    seller = game.train_owner[train]
    if seller is DEPOT:
        return allowed
    return allowed and game.owner[seller] is game.owner[buyer] and _lowest_price(game, train) <= _means(game, buyer)


def _odd_price(game: State, action: BuyTrain) -> str | None:
    step = _price_step(game)
    return f"a train's price is a multiple of {money.as_text(game, step)}" if action.price % step else None


class BuyTramStep(BuyTrainStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        buyer = self.operator(game)
        if entity is not buyer or not self.buyable_trains(game, buyer):
            return ()
        if not game.trains[buyer] and self.depot_trains(game, buyer):
            return (BuyTrain,)
        return (BuyTrain, Pass) if self.can_buy(game, buyer) else ()

    @override
    def depot_trains(self, game: State, buyer: Operator) -> list[Train]:
        return list(depot.on_offer(game)) if _means(game, buyer) >= depot.min_price(game) else []

    @override
    def bargain(self, game: State, buyer: Operator, train: Train, model: TrainModel) -> BuyTrain:
        (least, most), step = _spend_range(game, buyer, train, game.cash[buyer]), _price_step(game)
        return BuyTrain(buyer, least, train, model.name, max_price=most - most % step, price_step=step)

    @override
    def finish(self, game: State) -> None:
        """The president of a corporation that is left with no train gives it all their cash."""
        operator = self.operator(game)
        if not game.trains[operator] and (president := game.owner[operator]) and game.cash[president]:
            buying.take_from_president(game, operator, game.cash[president])
        super().finish(game)
