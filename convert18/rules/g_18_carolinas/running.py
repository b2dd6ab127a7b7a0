"""In each turn a corporation divides its power into trains. A route keeps to one gauge, and no town ends it."""

from collections.abc import Iterable, Iterator

from convert18.errors import IllegalAction
from convert18.kit import (
    Entity,
    FoundRun,
    Offers,
    Operator,
    Route,
    RouteStep,
    Rulebook,
    RunRoutes,
    Searcher,
    State,
    Train,
    TurnVar,
    as_operator,
    depot,
    opening,
    override,
    ownership,
    reach,
    routes,
    searching,
    stations,
    trains,
)
from convert18.mechanics import bonuses, gauges
from convert18.rules.g_18_carolinas import power

_MADE_UP = TurnVar(False)  # Whether this turn's trains have been chosen.


def add_to(book: Rulebook) -> None:
    book.after(opening.prepare, _empty_depot)
    book.use_steps(Route=MakingUpRouteStep)
    book.adjust(trains.runnable, _one_train_until_made_up)
    book.replace(searching.best_run, _best_of_each_division)
    book.replace(routes.may_use_link, lambda game, link, model: not gauges.under(link) >= {"broad", "narrow"})
    book.replace(routes.route_objection, _objection)
    bonuses.one_stop_a_hex(book)


def _empty_depot(game: State) -> None:
    """The trains are only counters, which a corporation keeps from one run to its next."""
    game.upcoming, game.train_owner = (), {}


def _objection(game: State, route: Route) -> str | None:
    if route.stops[0].kind == "town" or route.stops[-1].kind == "town":
        return "a route may not begin or end in a town"
    if set[str]().union(*map(gauges.under, route.links)) >= {"broad", "narrow"}:
        return "a train keeps to one gauge"
    return None


def _usable_power(game: State, operator: Operator) -> int:
    """The bank lends a receiver enough for one train."""
    own = power.POWER[game, operator]
    return max(own, power.least_train(game)) if ownership.in_receivership(game, operator) else own


def _size(train: Train) -> int:
    return train.front.distance if isinstance(train.front.distance, int) else 0


def _is_free(game: State, operator: Operator, train: Train) -> bool:
    return game.train_owner.get(train, operator) is operator


def _counters(game: State, operator: Operator, sizes: Iterable[int]) -> list[Train]:
    chosen: list[Train] = []
    for size in sizes:
        free = (each for each in game.rules.trains.values() if _size(each) == size and _is_free(game, operator, each))
        chosen.append(next(each for each in free if each not in chosen))
    return chosen


def _make_up(game: State, operator: Operator, fleet: Iterable[Train]) -> None:
    for train in game.trains[operator]:
        depot.remove(game, train)
    for train in fleet:
        depot.give(game, train, operator)
    game.has_run = game.has_run.difference(game.trains[operator])
    _MADE_UP[game] = True


def _one_train_until_made_up(game: State, operator: Operator, usual: list[Train]) -> list[Train]:
    """A board that was typed in has trains and no power."""
    whole = _usable_power(game, operator)
    if _MADE_UP[game] or not whole:
        return usual
    return _counters(game, operator, [whole]) if whole >= power.least_train(game) else []


def _divisions(whole: int, least: int, most_parts: int) -> Iterator[tuple[int, ...]]:
    """The ways to use all of some power, each with its smallest train first."""
    if whole >= least and most_parts:
        yield (whole,)
        for first in range(least, whole // 2 + 1):
            yield from ((first, *rest) for rest in _divisions(whole - first, first, most_parts - 1))


def _best_of_each_division(game: State, operator: Operator, searcher: Searcher) -> FoundRun:
    """A train may run short, so no run is lost by using all the power. Each train needs a way out of a station."""
    whole = _usable_power(game, operator)
    if not whole:
        return searcher.usual(game, operator)
    ways_out = sum(len(city.legs) for city in stations.cities_of(game, operator))
    best, is_proven = FoundRun(RunRoutes(operator), True), True
    for sizes in sorted(_divisions(whole, power.least_train(game), ways_out), key=len):
        trial = game.copy()
        _make_up(trial, operator, _counters(game, operator, sizes))
        found = searcher.usual(trial, operator)
        best, is_proven = found if found.revenue > best.revenue else best, is_proven and found.optimal
    return best._replace(optimal=is_proven)


class MakingUpRouteStep(RouteStep):
    """The trains that a run names become the corporation's."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is self.actor(game) and isinstance(entity, Operator):
            if _usable_power(game, entity) >= power.least_train(game) and reach.can_run(game, entity):
                return (RunRoutes,)
        return ()

    @override
    def on_run_routes(self, game: State, action: RunRoutes) -> None:
        operator, fleet = as_operator(action.entity), [claim.train for claim in action.routes]
        for train in fleet:
            if not _is_free(game, operator, train):
                raise IllegalAction(f"train {train} is {game.train_owner[train]}'s: take another of that size")
            if _size(train) < power.least_train(game):
                raise IllegalAction(f"a train is made of at least {power.least_train(game)} power")
        if (needed := sum(map(_size, fleet))) > (whole := _usable_power(game, operator)):
            raise IllegalAction(f"those trains need {needed} power, and {operator} has {whole}")
        _make_up(game, operator, fleet)
        super().on_run_routes(game, action)
