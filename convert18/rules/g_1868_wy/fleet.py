"""Buying trains, and the permanent train that comes with a private company."""

from collections.abc import Sequence

from convert18.kit import (
    BANK,
    Bundle,
    BuyTrainStep,
    Choose,
    Corporation,
    DiscardTrain,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    SellShares,
    State,
    Train,
    TrainModel,
    bankruptcy,
    buying,
    certificates,
    depot,
    emergency,
    opening,
    override,
    presidency,
    trains,
)
from convert18.rules.g_1868_wy.big_boy import (
    BIG_BOY_MOVED,
    BIG_BOY_TRAIN,
    big_boy_choices,
    could_have_big_boy,
    move_big_boy,
)
from convert18.rules.g_1868_wy.cards import BIG_BOY, holder


def train_purchases(book: Rulebook) -> None:
    """The permanent train of a private company is outside the limit, and no substitute for another."""
    book.use_steps(BuyTrain=PurchaseStep)
    book.after(opening.set_up, _set_extra_train_aside)
    book.adjust(trains.counted, lambda game, operator, count: count - (extra_train(game) in game.trains[operator]))
    book.replace(buying.must_buy_train, lambda game, operator: not trains.counted(game, operator))
    book.forbid(
        DiscardTrain, lambda game, a: "that train is outside the limit" if a.train is extra_train(game) else None
    )
    book.adjust(
        depot.sides, lambda game, train, usual: [trains.model(game, train)] if train in game.discarded else usual
    )
    book.adjust(bankruptcy.emergency_funds, _with_sales_after_issue)


def extra_train(game: State) -> Train:
    return game.rules.printed.upcoming[-1]


def _set_extra_train_aside(game: State) -> None:
    depot.remove(game, extra_train(game))
    game.unbuyable |= {extra_train(game)}


def _with_sales_after_issue(game: State, president: Entity, operator: Operator, usual: int) -> int:
    """The president's shares count even while the corporation has yet to issue its own."""
    if not buying.must_issue_first(game, operator):
        return usual
    for corporation in game.corporations:
        bundles = (each._replace(share_price=None) for each in certificates.bundles(game, president, corporation))
        sales = (each for each in bundles if presidency.can_dump(game, each) and certificates.fits_in_pool(game, each))
        usual += max((certificates.price_of(game, each) for each in sales), default=0)
    return usual


class PurchaseStep(BuyTrainStep):
    """The corporation also issues shares for a train that it must buy, and may move its Big Boy."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        operator = self.operator(game)
        if entity is not operator:
            return
        must_buy = buying.must_buy_train(game, operator)
        if must_buy:
            yield SellShares
        if not (BIG_BOY_TRAIN[game] and BIG_BOY_MOVED[game]) and big_boy_choices(game, operator):
            if holder(game, BIG_BOY) is operator:
                yield Choose
            if not must_buy and could_have_big_boy(game, operator):
                yield Pass

    @override
    def is_spent(self, game: State, buyer: Operator) -> bool:
        return super().is_spent(game, buyer) and not (big_boy_choices(game, buyer) or could_have_big_boy(game, buyer))

    @override
    def models(self, game: State, buyer: Operator, train: Train) -> Sequence[TrainModel]:
        """A president neither helps towards the dearer side if the other is paid for, nor sells more than is needed."""
        sides, cash = super().models(game, buyer, train), game.cash[buyer]
        if len(sides) < 2:
            return sides
        if len(affordable := [side for side in sides if side.price <= cash]) == 1:
            return affordable
        if (last_sale := buying.LAST_SALE[game]) is None:
            return sides
        return [side for side in sides if side.price > cash + game.cash[game.owner[buyer] or BANK] - last_sale]

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        if isinstance(seller, Corporation):
            if all(each.percent != bundle.percent for each in emergency.emergency_issuable(game, seller)):
                return f"{seller} cannot issue that much now"
            if not all(cert.buyable for cert in bundle.certs):
                return "that certificate is held back"
        return super().sale_objection(game, seller, bundle)

    def list_choose(self, game: State, operator: Operator) -> list[Choose]:
        return big_boy_choices(game, operator)

    def on_choose(self, game: State, action: Choose) -> None:
        move_big_boy(game, action)
        BIG_BOY_MOVED[game] = True
