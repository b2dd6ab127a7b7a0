"""Trains: each card has a side for each size. A corporation must own one of its size, and runs no other."""

from collections.abc import Sequence

from convert18.kit import (
    DEPOT,
    Bonus,
    BuyTrainStep,
    GameVar,
    Operator,
    Route,
    Rulebook,
    State,
    Stop,
    Train,
    TrainModel,
    buying,
    override,
    progress,
    routes,
    stations,
    trains,
)
from convert18.rules.g_18_cz import sizes

_HOME_BONUS = 50

SIDES_SEEN = GameVar[frozenset[str]](frozenset())  # The names as which trains have been bought or exported.


def train_rules(book: Rulebook) -> None:
    book.use_steps(BuyTrain=_BuyTrainStep)
    book.replace(progress.age_trains, rust_older)
    book.replace(buying.must_buy_train, lambda game, buyer: not _of_own_size(game, buyer, game.trains[buyer]))
    book.adjust(trains.has_room, lambda game, buyer, usual: usual or buying.must_buy_train(game, buyer))
    book.replace(buying.waits_for_trains, lambda game, buyer, usual: usual and _free_places(game, buyer) > 0)
    book.adjust(trains.runnable, _of_own_size)
    book.replace(routes.paid_stops, _paid_stops)
    book.adjust(routes.route_bonuses, _home_bonus)


def side_for(game: State, train: Train, corporation: Operator) -> TrainModel | None:
    """The side of a card that is a corporation's size."""
    size = sizes.of(game, corporation)
    return next((side for side in train.models.values() if sizes.of_train(game, side) == size), None)


def has_rusted(game: State, side: TrainModel) -> bool:
    return not SIDES_SEEN[game].isdisjoint(side.rusts_on)


def rust_older(game: State, newcomer: Train, buyer: Operator | None) -> None:
    """A train outdates others by the side that is up, and an exported one by all its sides."""
    seen = SIDES_SEEN[game].union([trains.model(game, newcomer).name] if buyer else newcomer.models)
    SIDES_SEEN[game] = seen
    for train in list(game.train_owner):
        if has_rusted(game, trains.model(game, train)):
            progress.rust(game, train)


def _of_own_size(game: State, corporation: Operator, among: Sequence[Train]) -> list[Train]:
    size = sizes.of(game, corporation)
    return [train for train in among if sizes.of_train(game, trains.model(game, train)) == size]


def _free_places(game: State, corporation: Operator) -> int:
    return trains.limit(game, corporation) - trains.counted(game, corporation)


def _paid_stops(game: State, route: Route) -> Sequence[Stop]:
    """A large train is paid for as many stops as it may have cities, and a few of those may be towns."""
    distance = route.model.distance
    if isinstance(distance, int) or sizes.of_train(game, route.model) != sizes.LARGE:
        return route.stops
    cities, towns = distance
    by_value = sorted(route.stops, key=lambda stop: -routes.stop_revenue(game, stop, route.model))
    spare_towns = [stop for stop in by_value if stop.kind in towns.kinds][towns.pay :]
    best = [stop for stop in by_value if stop not in spare_towns][: cities.pay]
    return [stop for stop in route.stops if stop in best]


def _home_bonus(game: State, corporation: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    homes = [city.hex for city in stations.cities_of(game, corporation) if city.laid.tile.label == corporation.id]
    return [*others, *(Bonus(_HOME_BONUS, hex, over="visited") for hex in homes)]


class _BuyTrainStep(BuyTrainStep):
    """A smaller train may be bought with the treasury's own money, unless it takes the last place for a proper one."""

    @override
    def models(self, game: State, buyer: Operator, train: Train) -> Sequence[TrainModel]:
        size, is_new = sizes.of(game, buyer), game.train_owner[train] is DEPOT
        is_last_chance = _free_places(game, buyer) == 1 and buying.must_buy_train(game, buyer)

        def suits(side: TrainModel) -> bool:
            if sizes.of_train(game, side) >= size:
                return sizes.of_train(game, side) == size
            return not is_last_chance and not (is_new and side.price > game.cash[buyer])

        return [side for side in super().models(game, buyer, train) if suits(side) and not has_rusted(game, side)]
