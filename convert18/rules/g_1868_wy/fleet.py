"""Trains: buying them, running several as one, and the Big Boy that lengthens one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    Action,
    Allowance,
    Bundle,
    BuyTrainStep,
    Choose,
    Corporation,
    DiscardTrain,
    Entity,
    GameVar,
    Offers,
    Operator,
    Pass,
    Player,
    Rulebook,
    SellShares,
    State,
    Step,
    Train,
    TrainModel,
    TurnVar,
    as_operator,
    bankruptcy,
    buying,
    certificates,
    depot,
    emergency,
    faults,
    opening,
    override,
    payouts,
    presidency,
    presumed_routes,
    reach,
    routes,
    snapshot,
    trains,
)
from convert18.mechanics import moves
from convert18.mechanics.figures import Figures, show_figures
from convert18.mechanics.moves.trains import DoubleHeadTrains
from convert18.rules.g_1868_wy.cards import BIG_BOY, holder

BIG_BOY_TRAIN = GameVar[str | None](None)  # By id, since the same trains may be coupled again in a later turn.
HAD_FIRST_CHOICE = GameVar(False)
BIG_BOY_RETURNS_TO = TurnVar[str | None](None)
BIG_BOY_MOVED = TurnVar(False)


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


def double_heading(book: Rulebook) -> None:
    moves.use(book, DoubleHeadTrains)
    book.use_steps(DoubleHeadTrains=CoupleStep)
    book.before(payouts.retire_obsolete_trains, _uncouple)


def big_boy(book: Rulebook) -> None:
    book.use_steps(Choose=FirstChoiceStep)
    book.adjust(routes.running_model, _with_big_boy)
    book.before(depot.sell, lambda game, train, buyer, price: _lose_big_boy_with(game, train))
    book.before(depot.rust, _lose_big_boy_with)
    book.before(depot.discard, _note_discarded_big_boy)
    show_figures(book, _show_big_boy_train)
    book.adjust(snapshot.move_words, _words)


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
        if not (BIG_BOY_TRAIN[game] and BIG_BOY_MOVED[game]) and _big_boy_choices(game, operator):
            if holder(game, BIG_BOY) is operator:
                yield Choose
            if not must_buy and _could_have_big_boy(game, operator):
                yield Pass

    @override
    def is_spent(self, game: State, buyer: Operator) -> bool:
        return super().is_spent(game, buyer) and not (_big_boy_choices(game, buyer) or _could_have_big_boy(game, buyer))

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
        return _big_boy_choices(game, operator)

    def on_choose(self, game: State, action: Choose) -> None:
        _move_big_boy(game, action)
        BIG_BOY_MOVED[game] = True


# Double heading


def _reach_of(models: Iterable[TrainModel], extra: int = 0) -> TrainModel:
    """One train with all the cities and towns of these, and some more of each."""
    cities = towns = extra
    for model in models:
        if isinstance(model.distance, int):
            cities += model.distance
        else:
            towns += model.distance[0].pay
            cities += model.distance[1].pay
    distance = (Allowance(("town",), towns, towns), Allowance(("city", "offboard", "town"), cities, cities))
    return TrainModel(name=f"{cities}+{towns}", distance=distance)


def _uncoupled(game: State, operator: Operator) -> list[Train]:
    return [train for train in trains.runnable(game, operator) if train not in game.obsolete]


class CoupleStep(Step):
    """Any trains may run as one, which goes as far as all of them together."""

    task = "double-head trains"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(entity, Operator):
            if len(_uncoupled(game, entity)) > 1:
                has_route = entity in presumed_routes.PRESUMED_ROUTE[game] or reach.can_run(game, entity)
                return (DoubleHeadTrains, Pass) if has_route else ()
        return ()

    def list_double_head_trains(self, game: State, operator: Operator) -> Iterator[DoubleHeadTrains]:
        free = _uncoupled(game, operator)
        for size in range(2, len(free) + 1):
            yield from (DoubleHeadTrains(operator, team) for team in combinations(free, size))

    def on_double_head_trains(self, game: State, action: DoubleHeadTrains) -> None:
        operator, team = as_operator(action.entity), action.trains
        if len(team) < 2 or len(set(team).intersection(_uncoupled(game, operator))) < len(team):
            raise IllegalAction(f"{operator} must name two or more of its trains that have yet to run")
        ids = sorted(train.id for train in team)
        model = _reach_of(trains.model(game, train) for train in team)
        coupled = Train("_".join(ids), 0, {"_".join(ids): model})
        depot.give(game, coupled, operator)
        game.has_run |= set(team)
        game.obsolete |= {coupled}
        trains.recount(game)
        game.note("{} runs trains {} as one {} train", operator, ", ".join(ids), model.name)
        if BIG_BOY_TRAIN[game] in ids:
            BIG_BOY_RETURNS_TO[game], BIG_BOY_TRAIN[game] = BIG_BOY_TRAIN[game], coupled.id


def _uncouple(game: State, operator: Operator) -> None:
    coupled = game.obsolete.intersection(game.trains[operator])
    for train in coupled:
        depot.remove(game, train)
    game.obsolete -= coupled
    game.has_run -= coupled
    if BIG_BOY_RETURNS_TO[game] and holder(game, BIG_BOY) is operator:
        BIG_BOY_TRAIN[game] = BIG_BOY_RETURNS_TO[game]


# The Big Boy


def _with_big_boy(game: State, operator: Operator, train: Train, model: TrainModel) -> TrainModel:
    if train.id != BIG_BOY_TRAIN[game]:
        return model
    longer = _reach_of([model], extra=1)
    return replace(model, name=longer.name, distance=longer.distance)


def _could_have_big_boy(game: State, operator: Operator) -> bool:
    owner = holder(game, BIG_BOY)
    return owner is operator or (isinstance(owner, Player) and game.cash[operator] > 0)


def _big_boy_choices(game: State, operator: Operator) -> list[Choose]:
    others = (train for train in game.trains[operator] if train.id != BIG_BOY_TRAIN[game])
    return [Choose(operator, train.id) for train in others if train not in game.obsolete]


def _move_big_boy(game: State, action: Choose) -> None:
    if action not in _big_boy_choices(game, as_operator(action.entity)):
        raise IllegalAction(f"the Big Boy cannot go to train {action.choice!r:.40}")
    BIG_BOY_TRAIN[game] = action.choice
    game.note("{} puts the Big Boy on train {}", action.entity, action.choice)


def _lose_big_boy_with(game: State, train: Train) -> None:
    if train.id == BIG_BOY_TRAIN[game]:
        BIG_BOY_TRAIN[game] = None


def _note_discarded_big_boy(game: State, train: Train) -> None:
    if train.id == BIG_BOY_TRAIN[game]:
        faults.SITE_FAULT[game] = "a train that is discarded with the Big Boy on it has no price"


def _show_big_boy_train(game: State) -> Figures:
    for train, owner in game.train_owner.items():
        if train.id == BIG_BOY_TRAIN[game]:
            yield owner, "Big Boy", f"on a {trains.model(game, train).name} train"


def _words(game: State, action: Action, usual: tuple[str, ...]) -> tuple[str, ...]:
    is_big_boy = isinstance(action.entity, Operator)
    return ("move the Big Boy", f"to train {action.choice}") if isinstance(action, Choose) and is_big_boy else usual


class FirstChoiceStep(Step):
    """A corporation that buys the Big Boy may put it on a train at once."""

    task = "choose a train for the Big Boy"

    @override
    def is_active(self, game: State) -> bool:
        return not HAD_FIRST_CHOICE[game] and isinstance(holder(game, BIG_BOY), Corporation)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose, Pass) if entity is holder(game, BIG_BOY) and self.list_choose(game, as_operator(entity)) else ()

    @override
    def finish(self, game: State) -> None:
        HAD_FIRST_CHOICE[game] = True

    def list_choose(self, game: State, operator: Operator) -> list[Choose]:
        return _big_boy_choices(game, operator)

    def on_choose(self, game: State, action: Choose) -> None:
        _move_big_boy(game, action)
        self.finish(game)
