"""A corporation may own one Pullman, outside its train limit, and one locomotive works. It buys them with trains."""

from convert18.errors import IllegalAction
from convert18.kit import (
    DEPOT,
    BuyCompany,
    BuyTrain,
    Corporation,
    DiscardTrain,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Stop,
    Train,
    as_operator,
    buying,
    companies,
    override,
    routes,
    trains,
)
from convert18.mechanics import attached_trains
from convert18.rules.families.g_1858 import fleet

_PULLMAN, _WORKS = "Pullman", "locoworks"
_PULLMAN_FARE = 10  # For each city or offboard that pays.


def add_to(book: Rulebook) -> None:
    book.use_steps(Route=attached_trains.AttachingRouteStep, BuyTrain=EquipmentStep)
    attached_trains.offer(book, attached_trains.Attachment(_PULLMAN, _hosts, lambda model: model, by_id=True))
    book.adjust(routes.stop_bonus, _pullman_fare)
    book.replace(trains.counted, lambda game, operator: len(_engines(game, operator)))
    book.adjust(trains.runnable, lambda game, operator, usual: [each for each in usual if each.symbol != _PULLMAN])
    book.adjust(trains.has_room, lambda game, operator, usual: usual or not _has_pullman(game, operator))
    book.replace(buying.may_buy, _may_buy)
    book.forbid(DiscardTrain, lambda game, action: "a Pullman is kept" if action.train.symbol == _PULLMAN else None)


def _engines(game: State, operator: Operator) -> list[Train]:
    return [train for train in game.trains[operator] if train.symbol != _PULLMAN]


def _has_pullman(game: State, operator: Operator) -> bool:
    return any(train.symbol == _PULLMAN for train in game.trains[operator])


def _hosts(game: State, operator: Operator) -> list[Train]:
    broad = [train for train in _engines(game, operator) if trains.model(game, train).gauge == "broad"]
    return broad if _has_pullman(game, operator) else []


def _pullman_fare(game: State, operator: Operator, train: Train, stop: Stop, usual: int) -> int:
    if stop.kind == "town" or not attached_trains.is_attached(game, _PULLMAN, train):
        return usual
    fare = _PULLMAN_FARE * trains.model(game, train).multiplier
    return usual + (fare // 2 if train in game.obsolete else fare)


def _may_buy(game: State, buyer: Operator, train: Train) -> bool:
    if train.symbol == _PULLMAN:
        return game.train_owner[train] is DEPOT and not _has_pullman(game, buyer)
    return trains.counted(game, buyer) < trains.limit(game, buyer)


def _works_on_offer(game: State, buyer: Operator) -> list[BuyCompany]:
    """Those of a corporation that has closed are for sale again, though they no longer give a discount."""
    works = [game.rules.companies[card.sym] for card in game.rules.setup.companies if card.type == _WORKS]
    if "loco_works" not in game.phase.status or any(game.owner[each] is buyer for each in works):
        return []
    unsold = (BuyCompany(buyer, game.terms[each].value, each) for each in works if game.owner[each] is None)
    return [purchase for purchase in unsold if purchase.price <= game.cash[buyer]]


class EquipmentStep(fleet.OptionalTrainStep):
    task = "buy trains or locomotive works"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        yield from super().offers(game, entity)
        if entity is self.operator(game) and isinstance(entity, Corporation) and _works_on_offer(game, entity):
            yield from (BuyCompany, Pass)

    def list_buy_company(self, game: State, buyer: Operator) -> list[BuyCompany]:
        return list(self.workable(game, _works_on_offer(game, buyer)))

    def on_buy_company(self, game: State, action: BuyCompany) -> None:
        buyer = as_operator(action.entity)
        if action not in _works_on_offer(game, buyer):
            raise IllegalAction("only locomotive works can be bought, at their face value")
        game.closed -= {action.company}
        companies.sell_to_operator(game, action.company, buyer, action.price)
        self.refuse_dead_end(game, buyer)

    @override
    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        super().on_buy_train(game, action)
        if self in game.done:
            self.finish(game)  # As on the site, to spend all on a Pullman and have no train lowers the price twice.
