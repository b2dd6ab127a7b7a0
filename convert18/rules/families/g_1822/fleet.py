"""Trains: L trains that are turned into 2 trains, the extra trains that companies bring, and one E train each."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    DEPOT,
    Allowance,
    BuyTrain,
    BuyTrainStep,
    DiscardTrain,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Step,
    Train,
    TrainModel,
    as_operator,
    buying,
    depot,
    money,
    override,
    phases,
    reach,
    refuse_if,
    routes,
    rule,
    standard,
    trains,
)
from convert18.mechanics.attached_trains import Attachment
from convert18.rules.families.g_1822.cards import is_major, phase_number

LOCAL, UPGRADED = "L", "2"  # The two sides of the first trains.
PULLMAN = "Pullman car"
UNLIMITED = 99


def train_rules(book: Rulebook) -> None:
    book.replace(trains.counted, lambda game, operator: len(regular_trains(game, operator)))
    book.replace(trains.must_discard, lambda game, operator: bool(surplus(game, operator)))
    book.forbid(DiscardTrain, _unless_surplus)
    book.replace(depot.discard, _discard)
    book.adjust(depot.sides, lambda game, train, both: [trains.model(game, train)] if train in game.discarded else both)

    book.replace(buying.must_buy_train, _if_it_has_no_regular_train)
    book.replace(buying.may_buy, _from_the_depot_at_first)
    book.replace(buying.trade_ins, _upgrades)
    book.forbid(BuyTrain, _second_express)

    book.adjust(trains.runnable, _with_an_engine)
    book.replace(reach.can_run, _has_a_local_or_a_route)


def is_express(model: TrainModel) -> bool:
    return model.name[0] == "E"


def is_local(game: State, model: TrainModel) -> bool:
    return model.name in game.rules.constants["LOCAL_TRAINS"]


def regular_trains(game: State, operator: Operator) -> list[Train]:
    """Those that count towards the limit, and for the duty to own one."""
    extra = game.rules.constants["EXTRA_TRAINS"]
    return [train for train in game.trains[operator] if train.symbol not in extra]


def permanent_trains(game: State, operator: Operator) -> list[Train]:
    permanent = game.rules.constants["EXTRA_TRAIN_PERMANENTS"]
    return [train for train in game.trains[operator] if train.symbol in permanent]


def has_car(game: State, operator: Operator, symbol: str) -> bool:
    return any([train.symbol == symbol for train in game.trains[operator]])


@rule
def surplus(game: State, operator: Operator) -> Sequence[Train]:
    """The trains of which an operator must discard one. It may keep one permanent train, and one car of each kind."""
    regular, owned = regular_trains(game, operator), game.trains[operator]
    if len(owned) > len(regular) + 1:
        if len(permanent := permanent_trains(game, operator)) > 1:
            return permanent
        cars = Counter(train.symbol for train in owned if train not in regular)
        if doubles := [train for train in owned if cars[train.symbol] > 1]:
            return doubles
    return regular if len(regular) > trains.limit(game, operator) else ()


def _unless_surplus(game: State, action: DiscardTrain) -> str | None:
    is_surplus = game.trusting or action.train in surplus(game, as_operator(action.entity))
    return None if is_surplus else f"train {action.train} is not one of those that {action.entity} has too many of"


def _discard(game: State, train: Train) -> None:
    if train.symbol in game.rules.constants["EXTRA_TRAINS"]:
        depot.rust(game, train)
    else:
        standard(depot.discard)(game, train)


def _if_it_has_no_regular_train(game: State, operator: Operator) -> bool:
    return not regular_trains(game, operator) and bool(depot.on_offer(game))


def _from_the_depot_at_first(game: State, buyer: Operator, train: Train) -> bool:
    return "can_buy_trains" in game.phase.status or game.train_owner[train] is DEPOT


@rule
def upgrade_price(game: State) -> int:
    """What it costs to turn an L train over."""
    constants = game.rules.constants
    first: int = constants["UPGRADE_COST_L_TO_2"]
    return first if phase_number(game) < 2 else constants.get("UPGRADE_COST_L_TO_2_PHASE_2", first)


def _upgrades(game: State, buyer: Operator) -> list[BuyTrain]:
    locals_owned = [train for train in game.trains[buyer] if trains.model(game, train).name == LOCAL]
    return [BuyTrain(buyer, upgrade_price(game), train, UPGRADED, train) for train in locals_owned]


def _second_express(game: State, action: BuyTrain) -> str | None:
    express, owned = game.rules.constants["E_TRAIN"], game.trains[as_operator(action.entity)]
    if action.variant == express and any(trains.model(game, train).name == express for train in owned):
        return f"{action.entity} may own only one {express} train"
    return None


def _with_an_engine(game: State, operator: Operator, idle: list[Train]) -> list[Train]:
    """Cars do not run by themselves, and a minor that has only an E train does not run at all."""
    constants = game.rules.constants
    extra, permanent = constants["EXTRA_TRAINS"], constants["EXTRA_TRAIN_PERMANENTS"]
    engines = [train for train in idle if train.symbol not in extra or train.symbol in permanent]
    if is_major(game, operator) or not all([is_express(trains.model(game, train)) for train in engines]):
        return engines
    return []


def _has_a_local_or_a_route(game: State, operator: Operator) -> bool:
    has_local = any([is_local(game, trains.model(game, train)) for train in game.trains[operator]])
    return has_local or standard(reach.can_run)(game, operator)


def through_trains(game: State, operator: Operator) -> list[Train]:
    """The trains that a car can join: all but locals and E trains."""
    models = {train: routes.running_model(game, operator, train) for train in trains.runnable(game, operator)}
    return [train for train, model in models.items() if not is_local(game, model) and not is_express(model)]


def city_distance(model: TrainModel) -> int:
    if isinstance(model.distance, int):
        return model.distance
    return next((row.visit for row in model.distance if "city" in row.kinds), 0)


def _with_any_towns(model: TrainModel) -> TrainModel:
    cities = Allowance(("city", "offboard"), UNLIMITED, city_distance(model))
    return replace(model, name=f"{model.name}+", distance=(cities, Allowance(("town",), UNLIMITED, UNLIMITED)))


def pullman(fitted: Callable[[TrainModel], TrainModel] = _with_any_towns, declined_by: str | None = None) -> Attachment:
    """The car with which a train calls at towns on top of its usual stops."""

    def hosts(game: State, operator: Operator) -> list[Train]:
        is_owned = has_car(game, operator, game.rules.constants["EXTRA_TRAIN_PULLMAN"])
        return through_trains(game, operator) if is_owned else []

    return Attachment(PULLMAN, hosts, fitted, declined_by)


class FirstTrainStep(Step):
    """A new minor may buy an L train before it lays track."""

    task = "buy a first train"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity in game.last_run or entity is not self.actor(game) or is_major(game, entity):
            return ()
        is_on_sale = game.upcoming and game.upcoming[0].symbol == LOCAL
        return (BuyTrain, Pass) if is_on_sale and trains.has_room(game, as_operator(entity)) else ()

    def list_buy_train(self, game: State, minor: Entity) -> list[BuyTrain]:
        train = game.upcoming[0]
        return [BuyTrain(minor, train.front.price, train, LOCAL)] if train.front.price <= game.cash[minor] else []

    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        train = game.upcoming[0]  # The site names the first copy here, whichever is sold.
        if action.train.symbol != LOCAL or action.variant not in (None, LOCAL) or action.exchange:
            raise IllegalAction(f"only an {LOCAL} train can be bought before the first track is laid")
        if action.price != train.front.price and not game.trusting:
            raise IllegalAction(f"an {LOCAL} train costs {money.as_text(game, train.front.price)}")
        buying.complete_purchase(game, as_operator(action.entity), train, DEPOT, action.price)
        self.finish(game)


class TrainStep(BuyTrainStep):
    """The operator buys trains, or turns its L trains over. The first 2 train begins the second phase."""

    @override
    def purchase_objection(self, game: State, buyer: Operator, action: BuyTrain) -> str | None:
        if not action.exchange:
            return super().purchase_objection(game, buyer, action)
        offered = [each for each in _upgrades(game, buyer) if each.train is action.train]
        if not offered or not (game.trusting or action in offered):
            return f"an operator's own {LOCAL} train is turned over for {money.as_text(game, upgrade_price(game))}"
        return None if action.price <= game.cash[buyer] else f"{buyer} cannot pay {money.as_text(game, action.price)}"

    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        if not action.exchange:
            super().buy(game, buyer, action)
            return
        refuse_if(self.purchase_objection(game, buyer, action))
        money.pay(game, buyer, action.price)
        game.train_models[action.train] = action.train.models[UPGRADED]
        game.note("{} turns an {} train into a {} train for {:$}", buyer, LOCAL, UPGRADED, action.price)

    @override
    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        super().on_buy_train(game, action)
        if game.phase.index == 0 and trains.model(game, action.train).name == UPGRADED:
            phases.begin(game, game.rules.phases[1])
