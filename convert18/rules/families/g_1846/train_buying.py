"""Buying trains. A corporation with none issues shares first, and only then turns to its president."""

from collections.abc import Iterable, Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    DEPOT,
    Action,
    Bankrupt,
    Bundle,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    Entity,
    Offers,
    Operator,
    Rulebook,
    SellShares,
    State,
    Train,
    TrainModel,
    TurnVar,
    buying,
    certificates,
    closing,
    depot,
    emergency,
    money,
    override,
    ownership,
    rule,
    turns,
)
from convert18.mechanics import issuing

LAST_ISSUE = TurnVar[int | None](None)  # How much more an emergency issue raised than the next smaller would have.

_LOWEST_OPEN_PRICE = 10


def rules(book: Rulebook) -> None:
    book.use_steps(BuyTrain=TrainStep)
    book.adjust(buying.may_buy, _if_its_owner_can_spare_it)
    book.adjust(buying.spend_range, _within_the_treasury)
    book.forbid(BuyTrain, _help_objection)


@rule
def best_price(game: State, buyer: Operator, model: TrainModel) -> int:
    """The price by which the choice between a train's sides goes."""
    return model.price


@rule
def means(game: State, buyer: Operator) -> int:
    """The cash by which the choice between a train's sides goes."""
    president = game.owner[buyer]
    return game.cash[buyer] + (game.cash[president] if president and _president_helps(game, buyer) else 0)


def _president_helps(game: State, operator: Operator) -> bool:
    """Only once the corporation has issued all that it can, and still cannot pay for any train."""
    return (
        buying.president_may_pay(game, operator)
        and game.cash[operator] < depot.min_price(game)
        and not buying.must_issue_first(game, operator)
    )


def _help_objection(game: State, action: BuyTrain) -> str | None:
    """The site holds a purchase through a company to the standard rule alone."""
    buyer = action.entity
    if isinstance(buyer, Operator) and action.price > game.cash[buyer] and not _president_helps(game, buyer):
        return f"{buyer} cannot pay {money.as_text(game, action.price)}"
    return None


def _within_the_treasury(
    game: State, buyer: Operator, train: Train, budget: int, usual: tuple[int, int]
) -> tuple[int, int]:
    return usual if _president_helps(game, buyer) else (usual[0], min(usual[1], game.cash[buyer]))


def _if_its_owner_can_spare_it(game: State, buyer: Operator, train: Train, allowed: bool) -> bool:
    """Issued money buys only new trains. With two players, a corporation keeps its last once the depot is empty."""
    seller = game.train_owner[train]
    if not isinstance(seller, Operator):
        return allowed
    irreplaceable = len(game.players) == 2 and len(game.trains[seller]) == 1 and not depot.on_offer(game)
    return allowed and LAST_ISSUE[game] is None and not irreplaceable and not ownership.in_receivership(game, seller)


def _least_to_spend(game: State, buyer: Operator) -> int:
    sale, issue, president = buying.LAST_SALE[game], LAST_ISSUE[game], game.owner[buyer]
    if sale is not None and president:
        return game.cash[buyer] + game.cash[president] - sale + 1
    return 0 if issue is None else game.cash[buyer] - issue + 1


class TrainStep(BuyTrainStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = self.operator(game)
        if ownership.in_receivership(game, operator):
            return ()
        if entity is operator and isinstance(operator, Corporation) and buying.must_buy_train(game, operator):
            return (BuyTrain, SellShares) if emergency.emergency_issuable(game, operator) else (BuyTrain,)
        return super().offers(game, entity)

    @override
    def skip(self, game: State) -> None:
        """A corporation in receivership buys the cheapest train if it has none and can pay.

        The step stays open, since buying an independent may yet bring the cash for a train.
        """
        buyer = self.operator(game)
        if ownership.in_receivership(game, buyer) and not game.trains[buyer] and (train := depot.cheapest(game)):
            model = min(depot.sides(game, train), key=lambda model: model.price)
            if model.price <= game.cash[buyer]:
                self.on_buy_train(game, BuyTrain(buyer, model.price, train, model.name))

    @override
    def models(self, game: State, buyer: Operator, train: Train) -> Sequence[TrainModel]:
        """Whoever can afford just the cheaper side takes that, and money raised must be needed."""
        if game.train_owner[train] is not DEPOT:
            return super().models(game, buyer, train)
        sides = sorted(depot.sides(game, train), key=lambda model: model.price)
        if buying.must_issue_first(game, buyer):
            sides = [model for model in sides if best_price(game, buyer, model) <= game.cash[buyer]]
        if len(sides) < 2:
            return sides
        cheaper, dearer = (best_price(game, buyer, model) for model in sides)
        if cheaper <= means(game, buyer) < dearer or ownership.in_receivership(game, buyer):
            return sides[:1]
        return [model for model in sides if model.price >= _least_to_spend(game, buyer)]

    # Raising the money

    @override
    def bundle_objection(self, game: State, bundle: Bundle) -> str | None:
        corporation = bundle.corporation
        if corporation is self.actor(game) and game.price[corporation].price == _LOWEST_OPEN_PRICE:
            return "the sale would close the corporation"
        if ownership.in_receivership(game, corporation) and not game.trusting:
            return "shares of a corporation in receivership cannot be sold"
        return super().bundle_objection(game, bundle)

    @override
    def choices(self, game: State, entity: Entity, kind: type[Action]) -> Iterable[Action]:
        if kind is not SellShares:
            return super().choices(game, entity, kind)
        return (sale for sale in self.ways_to_raise(game, entity) if not self.strands(game, sale))

    def ways_to_raise(self, game: State, seller: Entity) -> Iterator[SellShares]:
        if isinstance(seller, Corporation):
            yield from (SellShares(seller, bundle) for bundle in emergency.emergency_issuable(game, seller))
        elif _president_helps(game, self.operator(game)):
            yield from self.list_sell_shares(game, seller)

    def strands(self, game: State, sale: SellShares) -> bool:
        """Whether it leaves too much for one train or bankruptcy, and too little for the next train."""
        trial = game.copy()
        self.on_sell_shares(trial, sale)
        closing.close_worthless(trial)
        turns.reconsider(trial)
        return not any(isinstance(move, BuyTrain | SellShares | Bankrupt) for move in trial.round.moves(trial))

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        if not isinstance(action.entity, Corporation):
            super().on_sell_shares(game, action)
            return
        allowed = emergency.emergency_issuable(game, action.entity)
        if action.shares not in allowed:
            raise IllegalAction(f"{action.entity} cannot issue those shares at that price")
        proceeds = [0, *(certificates.price_of(game, bundle) for bundle in allowed)]
        rank = allowed.index(action.shares)
        LAST_ISSUE[game] = proceeds[rank + 1] - proceeds[rank]
        issuing.issue_in_emergency(game, action.shares)
