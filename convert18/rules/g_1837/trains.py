"""Buying trains: one may be surrendered to make room, and a president may help with any, at any price."""

from collections.abc import Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    DEPOT,
    Bundle,
    BuyTrain,
    BuyTrainStep,
    Entity,
    Offers,
    Operator,
    Pass,
    Route,
    Rulebook,
    ScrapTrain,
    State,
    Train,
    TurnVar,
    buying,
    certificates,
    depot,
    money,
    override,
    routes,
    trains,
)
from convert18.rules.families.g_1837 import goods
from convert18.rules.families.g_1837.railways import is_minor
from convert18.rules.g_1837.bankruptcy import bank_finances

_OWES_REPLACEMENT = TurnVar(False)  # The railway has surrendered a train, and must buy another.


def train_rules(book: Rulebook) -> None:
    book.use_steps(BuyTrain=BuyOrSurrender)
    book.adjust(trains.limit, _hungarian_minors_keep_two)
    book.adjust(buying.must_buy_train, lambda game, operator, usual: usual and not is_minor(game, operator))
    book.adjust(buying.president_may_pay, _president_may_pay)
    book.replace(buying.spend_range, _spend_range)
    book.adjust(routes.route_objection, _express_needs_two_cities)


class BuyOrSurrender(BuyTrainStep):
    """A railway at its limit may pay half a train's price to be rid of it, and must then buy another."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        kinds, operator = list(super().offers(game, entity)), self.operator(game)
        if entity is operator and _surrenderable(game, operator):
            kinds += [ScrapTrain, Pass]
        if _OWES_REPLACEMENT[game] or buying.must_buy_train(game, operator):
            return [kind for kind in kinds if kind is not Pass]
        return kinds

    @override
    def is_spent(self, game: State, buyer: Operator) -> bool:
        return super().is_spent(game, buyer) and not _surrenderable(game, buyer)

    @override
    def other_trains(self, game: State, buyer: Operator) -> list[Train]:
        others = () if bank_finances(game, buyer) else depot.held_by_others(game, buyer)
        return [each for each in others if buying.may_buy(game, buyer, each) and game.cash[game.train_owner[each]] >= 0]

    @override
    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        super().on_buy_train(game, action)
        _OWES_REPLACEMENT[game] = False
        game.has_run |= {action.train}  # It must not run for an heir in the same round.

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        if objection := super().sale_objection(game, seller, bundle):
            return objection
        operator = self.operator(game)
        spare = game.cash[operator] + game.cash[seller] + certificates.price_of(game, bundle)
        dearest = max(train.front.price for train in depot.on_offer(game))
        if spare - certificates.unit_price(game, bundle) <= dearest or self.other_trains(game, operator):
            return None
        return "no train could take up all that the sale would raise"

    def list_scrap_train(self, game: State, operator: Operator) -> Iterator[ScrapTrain]:
        kinds = depot.one_of_each(game, _surrenderable(game, operator))
        return self.workable(game, [ScrapTrain(operator, train) for train in kinds])

    def on_scrap_train(self, game: State, action: ScrapTrain) -> None:
        operator, train = self.operator(game), action.train
        if train not in (game.trains[operator] if game.trusting else _surrenderable(game, operator)):
            raise IllegalAction(f"{operator} cannot surrender train {train}")
        money.pay(game, operator, _surrender_fee(train))
        game.note("{} pays {:$} to surrender a {} train", operator, _surrender_fee(train), train.symbol)
        depot.discard(game, train)
        _OWES_REPLACEMENT[game] = True
        if not game.trusting and not any(self.list_buy_train(game, operator)):
            raise IllegalAction(f"{operator} could not buy a train in its place")


def _surrender_fee(train: Train) -> int:
    return train.front.price // 2


def _surrenderable(game: State, operator: Operator) -> list[Train]:
    if trains.has_room(game, operator):
        return []
    replacement = 1 if goods.may_buy_across(game) else depot.min_price(game)
    return [train for train in game.trains[operator] if _surrender_fee(train) + replacement <= game.cash[operator]]


def _hungarian_minors_keep_two(game: State, operator: Operator, usual: int) -> int:
    return 2 if operator.id[:-1] == "UG" else usual


def _president_may_pay(game: State, operator: Operator, must_buy: bool) -> bool:
    if not must_buy or _OWES_REPLACEMENT[game] or bank_finances(game, operator):
        return False
    return goods.may_buy_across(game) or any(each.front.price > game.cash[operator] for each in depot.on_offer(game))


def _spend_range(game: State, buyer: Operator, train: Train, budget: int) -> tuple[int, int]:
    """Once the president has sold shares, the train must take up all but the last one's price."""
    together, last_sale = budget + game.cash.get(game.owner[buyer] or DEPOT, 0), buying.LAST_SALE[game]
    return 1 if last_sale is None else together - last_sale, together


def _express_needs_two_cities(game: State, route: Route, objection: str | None) -> str | None:
    if route.model.name.endswith("E") and sum([stop.is_city for stop in route.stops]) < 2:
        return "an express train must visit two cities"
    return objection
