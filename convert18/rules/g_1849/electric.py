"""An optional rule: a corporation that buys a permit may own electric trains, which run any distance on broad gauge."""

from convert18.errors import IllegalAction
from convert18.kit import (
    Choose,
    Entity,
    GameVar,
    Link,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    Stop,
    Train,
    TrainModel,
    buying,
    depot,
    markers,
    money,
    override,
    routes,
    trains,
)
from convert18.mechanics import gauges

_TRAIN, _PERMIT = "E", "E-Token"
_PERMIT_PRICES = (1100, 800, 550)  # It falls a step once one has been sold, and a step in the next phase.
_ON_SALE_SINCE = GameVar[int | None](None)  # The index of a phase.
_ANY_SOLD = GameVar(False)


def add_to(book: Rulebook) -> None:
    book.on_event("e_tokens", _put_on_sale)
    book.use_steps(BuyEToken=PermitStep)
    book.replace(buying.may_buy, _may_buy)
    book.replace(depot.cheapest, _cheapest_for_operator)
    book.adjust(routes.may_use_link, _may_use_link)
    book.adjust(routes.stop_revenue, _double_great_cities)


def _put_on_sale(game: State) -> None:
    _ON_SALE_SINCE[game] = game.phase.index


def _may_buy(game: State, buyer: Operator | None, train: Train) -> bool:
    return train.symbol != _TRAIN or (buyer is not None and markers.is_marked(game, buyer, _PERMIT))


def _cheapest_for_operator(game: State) -> Train | None:
    allowed = (train for train in depot.on_offer(game) if _may_buy(game, game.operator, train))
    return min(allowed, key=lambda train: trains.model(game, train).price, default=None)


def _may_use_link(game: State, link: Link, model: TrainModel, usual: bool) -> bool:
    return usual and not (model.name == _TRAIN and "narrow" in gauges.under(link))


def _double_great_cities(game: State, stop: Stop, model: TrainModel, usual: int) -> int:
    return 2 * usual if model.name == _TRAIN and stop.hex.id in game.rules.constants["DOUBLE_FOR_E_TRAIN"] else usual


def _price(game: State) -> int:
    return _PERMIT_PRICES[_ANY_SOLD[game] + (game.phase.index != _ON_SALE_SINCE[game])]


class PermitStep(Step):
    task = "buy a permit for electric trains"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or _ON_SALE_SINCE[game] is None or markers.is_marked(game, entity, _PERMIT):
            return ()
        return (Choose, Pass) if game.cash[entity] >= _price(game) else ()

    def list_choose(self, game: State, buyer: Entity) -> list[Choose]:
        return [Choose(buyer, f"Buy {_PERMIT} for {money.as_text(game, _price(game))}")]

    def on_choose(self, game: State, action: Choose) -> None:
        buyer, price = action.entity, _price(game)
        (offer,) = self.list_choose(game, buyer)
        if action.choice not in (offer.choice, [offer.choice]):
            raise IllegalAction(f"the choice is {offer.choice}")
        money.pay(game, buyer, price)
        game.note("{} pays {:$} for a permit for electric trains", buyer, price)
        markers.mark(game, buyer, _PERMIT)
        _ANY_SOLD[game] = True
