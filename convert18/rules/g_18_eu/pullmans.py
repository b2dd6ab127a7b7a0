"""A Pullman takes a train's place under the limit, and earns again for one city or red area that a train stops at."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.errors import IllegalAction
from convert18.kit import (
    DEPOT,
    BuyTrainStep,
    DiscardTrain,
    Entity,
    FoundRun,
    Offers,
    Operator,
    Pass,
    Route,
    Rulebook,
    Searcher,
    State,
    Step,
    Stop,
    Train,
    TurnVar,
    as_operator,
    buying,
    depot,
    events,
    override,
    progress,
    reach,
    routes,
    searching,
    trains,
)

_IN_SEARCH = TurnVar[tuple[Train, ...]](())  # Pullmans count as extra revenue, but only in the solver's copy of a game.


def pullman_rules(book: Rulebook) -> None:
    book.set(ebuy_depot_train_must_be_cheapest=False)
    book.use_steps(OptionalDiscardTrain=DiscardPullmanStep, BuyTrain=BuyTrainOrPullmanStep)
    book.adjust(depot.cheapest, _cheapest_for_operator)
    book.replace(buying.may_buy, _may_buy)
    book.after(progress.age_trains, _discard_all_stranded)

    book.replace(routes.needs_station, lambda game, model: model.requires_token)
    book.replace(routes.run_objection, _shares_a_stop)
    book.replace(routes.extra_revenue, _best_stop_in_search)
    book.replace(routes.extra_revenue_limit, _most_in_search)
    book.replace(searching.best_run, _best_run)


def _is_pullman(train: Train) -> bool:
    return train.front.is_local


def _pullman_of(game: State, operator: Operator) -> Train | None:
    return next(filter(_is_pullman, game.trains[operator]), None)


# Buying and discarding


def _for_sale(game: State, buyer: Operator) -> list[Train]:
    wants_pullman = game.trains[buyer] and not _pullman_of(game, buyer)
    return [train for train in depot.on_offer(game) if wants_pullman or not _is_pullman(train)]


def _cheapest_for_operator(game: State, usual: Train | None) -> Train | None:
    if game.operator is None:
        return usual
    return min(_for_sale(game, game.operator), key=lambda train: train.front.price, default=None)


def _may_buy(game: State, buyer: Operator, train: Train) -> bool:
    if game.train_owner[train] is not DEPOT:
        return not _is_pullman(train) and (game.cash[buyer] > 0 or buying.LAST_SALE[game] is None)
    return train in _for_sale(game, buyer) and (
        game.cash[buyer] >= depot.min_price(game) or train is depot.cheapest(game)
    )


def _discard(game: State, operator: Operator, pullman: Train) -> None:
    game.tell(events.TrainDiscarded(operator, pullman.symbol))
    depot.discard(game, pullman)


def discard_if_stranded(game: State, operator: Operator) -> None:
    """A Pullman goes if it has no train to run with, and is the first to go over the limit."""
    if pullman := _pullman_of(game, operator):
        if len(game.trains[operator]) == 1 or trains.must_discard(game, operator):
            _discard(game, operator, pullman)


def _discard_all_stranded(game: State, newcomer: Train, buyer: Operator | None) -> None:
    for operator in (*game.minors, *game.corporations):
        discard_if_stranded(game, operator)


class BuyTrainOrPullmanStep(BuyTrainStep):
    @override
    def shortfall(self, game: State, seller: Entity) -> int:
        return depot.min_price(game) - game.cash[self.operator(game)] - game.cash[seller]


class DiscardPullmanStep(Step):
    task = "discard its Pullman"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DiscardTrain, Pass) if entity is self.actor(game) and _pullman_of(game, as_operator(entity)) else ()

    def list_discard_train(self, game: State, operator: Operator) -> list[DiscardTrain]:
        return [DiscardTrain(operator, train) for train in game.trains[operator] if _is_pullman(train)][:1]

    def on_discard_train(self, game: State, action: DiscardTrain) -> None:
        operator = as_operator(action.entity)
        if action.train not in game.trains[operator] or not _is_pullman(action.train):
            raise IllegalAction(f"train {action.train} is not a Pullman of {operator}")
        _discard(game, operator, action.train)


# Running


def _shares_a_stop(game: State, run: Sequence[Route]) -> str | None:
    served = [stop for route in run if not _is_pullman(route.train) for stop in route.stops]
    is_alone = any(route.stops[0] not in served for route in run if _is_pullman(route.train))
    return "a Pullman must go to a city or red area at which a train stops" if is_alone else None


def _worth(game: State, pullmans: Sequence[Train], stop: Stop) -> int:
    return 0 if stop.kind == "town" else sum(routes.stop_revenue(game, stop, each.front) for each in pullmans)


def _best_stop_in_search(game: State, operator: Operator, run: Sequence[Route]) -> int:
    pullmans = _IN_SEARCH[game]
    return max((_worth(game, pullmans, stop) for route in run if pullmans for stop in route.stops), default=0)


def _most_in_search(game: State, operator: Operator) -> int:
    pullmans = _IN_SEARCH[game]
    return max((_worth(game, pullmans, stop) for stop in reach.of(game, operator).stops), default=0) if pullmans else 0


def _best_run(game: State, operator: Operator, searcher: Searcher) -> FoundRun:
    """The trains are routed with the Pullman's revenue in view, and it then goes to their best stop."""
    pullmans = tuple(filter(_is_pullman, trains.runnable(game, operator)))
    if not pullmans:
        return searcher.usual(game, operator)
    trial = game.copy()
    trial.has_run |= set(pullmans)
    _IN_SEARCH[trial] = pullmans
    found = searcher.usual(trial, operator)
    served = {name for claim in found.action.routes for name in claim.nodes}
    stops = [stop for stop in reach.of(game, operator).stops if stop.signature in served]
    if not stops:
        return found
    best = max(stops, key=lambda stop: _worth(game, pullmans, stop))
    cars = searcher.written(game, operator, [Route(operator, each, each.front, (best,), ()) for each in pullmans])
    return found._replace(action=replace(found.action, routes=[*found.action.routes, *cars.routes], extra_revenue=0))
