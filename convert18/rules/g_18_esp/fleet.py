"""Trains of two gauges. Two companies bring one each, and a rusted train can be joined to another to cross a pass."""

from collections.abc import Iterator

from convert18.kit import (
    DEPOT,
    Allowance,
    BuyTrain,
    Choose,
    DiscardTrain,
    Entity,
    GameTable,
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
    companies,
    depot,
    money,
    opening,
    override,
    phases,
    refuse_if,
    trains,
)
from convert18.mechanics import gauges, moves
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.moves.trains import CombinedTrains
from convert18.rules.g_18_esp import regions

COMBINED = GameTable[Train, TrainModel | None](None)  # What each was before.

_BRINGS_TRAIN, _BRINGS_PERMANENT_TRAIN = "P2", "P3"
_PRICE_FACTOR = 2  # For a rusted train.


def add_to(book: Rulebook) -> None:
    moves.use(book, CombinedTrains)
    book.use_steps(Choose=GiftTrainStep, CombinedTrains=CombiningStep)
    book.keep_standard("BuyTrain", "DiscardTrain")
    book.after(opening.set_up, _set_gifts_aside)
    gauges.trains_keep_to_their_gauge(book)
    book.adjust(trains.runnable, _of_a_gauge_within_reach)
    book.replace(
        trains.counted, lambda game, operator: sum(not is_permanent_gift(game, t) for t in game.trains[operator])
    )
    book.replace(buying.must_buy_train, lambda game, operator: not trains.counted(game, operator))
    book.replace(buying.may_buy, _is_for_sale)
    book.forbid(BuyTrain, _narrow_minor_objection)
    book.forbid(DiscardTrain, lambda game, each: "that train stays" if is_permanent_gift(game, each.train) else None)
    book.before(companies.close_all, _grant_permanent_train)


def allowances(cities: int, towns: int) -> tuple[Allowance, ...]:
    """Towns, mines and harbours may also take the places of cities."""
    small = ("town", "halt")
    return Allowance(small, towns, towns, 1), Allowance(("city", "offboard", *small), cities, cities, 1)


def length(model: TrainModel) -> tuple[int, int]:
    """Cities, and further towns."""
    return (model.distance, 0) if isinstance(model.distance, int) else (model.distance[1].pay, model.distance[0].pay)


def is_permanent_gift(game: State, train: Train) -> bool:
    return bool(train.id == game.rules.constants["P3_TRAIN_ID"])


def _gift(game: State, company: str) -> Train:
    return game.rules.trains[game.rules.constants[f"{company}_TRAIN_ID"]]


def _has_rusted(game: State, train: Train) -> bool:
    return not phases.SEEN_TRAINS[game].isdisjoint(train.front.rusts_on)


def _set_gifts_aside(game: State) -> None:
    for company in (_BRINGS_TRAIN, _BRINGS_PERMANENT_TRAIN):
        depot.remove(game, _gift(game, company))


def _of_a_gauge_within_reach(game: State, operator: Operator, fleet: list[Train]) -> list[Train]:
    if not is_minor(game, operator) and regions.has_crossed(game, operator):
        return fleet
    foreign = "broad" if regions.is_northern(game, operator) else "narrow"
    return [train for train in fleet if trains.model(game, train).gauge != foreign]


def _is_for_sale(game: State, buyer: Operator, train: Train) -> bool:
    is_tradable = "can_buy_trains" in game.phase.status and not is_permanent_gift(game, train)
    return game.train_owner[train] is DEPOT or is_tradable


def _narrow_minor_objection(game: State, action: BuyTrain) -> str | None:
    train = action.train
    model = train.models.get(action.variant or "") or COMBINED[game, train] or trains.model(game, train)
    is_barred = model.gauge == "narrow" and is_minor(game, as_operator(action.entity)) and not game.trusting
    return "a minor buys only broad-gauge trains" if is_barred else None


def _grant_permanent_train(game: State) -> None:
    owner = game.owner[game.rules.companies[_BRINGS_PERMANENT_TRAIN]]
    if isinstance(owner, Operator):
        _grant(game, _gift(game, _BRINGS_PERMANENT_TRAIN), owner)


def _grant(game: State, train: Train, operator: Operator) -> None:
    depot.give(game, train, operator)
    game.note("{} gets a {} train", operator, trains.model(game, train).name)
    companies.close_on(game, operator, "bought_train")


class GiftTrainStep(Step):
    """The buyer of the company chooses the side of its train, which cannot run in this turn."""

    task = "choose a train"

    @override
    def is_active(self, game: State) -> bool:
        return isinstance(game.owner[game.rules.companies[_BRINGS_TRAIN]], Operator)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (Choose,) if entity is game.owner[game.rules.companies[_BRINGS_TRAIN]] else ()

    def list_choose(self, game: State, owner: Operator) -> list[Choose]:
        sides = _gift(game, _BRINGS_TRAIN).models.values()
        return [Choose(owner, side.name) for side in sides if side.gauge != "narrow" or not is_minor(game, owner)]

    def on_choose(self, game: State, action: Choose) -> None:
        owner, train = as_operator(action.entity), _gift(game, _BRINGS_TRAIN)
        refuse_if(None if action in self.list_choose(game, owner) else f"{owner} cannot take that train")
        companies.close(game, game.rules.companies[_BRINGS_TRAIN])
        if not _has_rusted(game, train):
            game.train_models[train] = train.models[str(action.choice)]
            game.has_run |= {train}
            _grant(game, train, owner)


class CombiningStep(Step):
    """A major pays double for a rusted train, and adds its length to one of its own. That then runs on any gauge."""

    task = "combine trains"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or is_minor(game, as_operator(entity)):
            return ()
        return (CombinedTrains, Pass) if any(self.list_combined_trains(game, as_operator(entity))) else ()

    def list_combined_trains(self, game: State, major: Operator) -> Iterator[CombinedTrains]:
        bases = [each for each in game.trains[major] if not COMBINED[game, each] and not is_permanent_gift(game, each)]
        for scrap in game.rules.trains.values() if bases else ():
            if scrap.number == 0 and _has_rusted(game, scrap) and _PRICE_FACTOR * scrap.front.price <= game.cash[major]:
                yield from (CombinedTrains(major, base, scrap, side) for base in bases for side in scrap.models)

    def on_combined_trains(self, game: State, action: CombinedTrains) -> None:
        major, base, scrap = as_operator(action.entity), action.base, action.additional_train
        listed = [(each.base, each.additional_train_variant) for each in self.list_combined_trains(game, major)]
        side = scrap.models.get(action.additional_train_variant or "")
        refuse_if(None if side and (base, side.name) in listed else f"{major} cannot combine those trains")
        assert side
        cities, towns = map(sum, zip(length(trains.model(game, base)), length(side), strict=True))
        money.pay(game, major, _PRICE_FACTOR * side.price)
        game.note("{} makes a {}+{}C train for {:$}", major, cities, towns, _PRICE_FACTOR * side.price)
        COMBINED[game, base] = trains.model(game, base)
        trains.amend(game, base, name=f"{cities}+{towns}C", distance=allowances(cities, towns), gauge="all")
