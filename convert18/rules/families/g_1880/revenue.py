"""Harbours count as towns, a high share price adds to every run, and expresses are paid for their best stops."""

from collections.abc import Sequence

from convert18.kit import (
    Bonus,
    FoundRun,
    Operator,
    Route,
    Rulebook,
    RunBonus,
    RunRoutes,
    Searcher,
    State,
    Train,
    TrainModel,
    TurnVar,
    as_operator,
    routes,
    searching,
    stations,
    trains,
)

_BONUS_FOR_SHARE_PRICE = {
    "pays_bonus": 50,
    "pays_bonus_1": 100,
    "pays_bonus_2": 150,
    "pays_bonus_3": 200,
    "pays_bonus_4": 400,
}

_IS_SHORTLIST_WAIVED = TurnVar(False)  # Only in a copy, to find what no run can beat.


def add_to(book: Rulebook) -> None:
    book.keep_standard("Route", "Dividend")
    book.replace(routes.stop_kind, lambda game, stop, model: "town" if stop.laid.tile.color == "blue" else stop.kind)
    book.after_taking(RunRoutes, _add_market_bonus)
    book.replace(routes.run_bonuses, _shortlist)
    book.replace(searching.best_run, _best_run)


def express_stops(model: TrainModel) -> int | None:
    """How many stops pay, if the train may run past others."""
    first = None if isinstance(model.distance, int) else model.distance[0]
    return first.pay if first and first.visit > first.pay else None


def _add_market_bonus(game: State, action: RunRoutes) -> None:
    """Game files do not show it."""
    cell, takings = game.price.get(as_operator(action.entity)), routes.TAKINGS[game]
    if bonus := _BONUS_FOR_SHARE_PRICE.get(cell.type or "") if cell else None:
        routes.TAKINGS[game] = takings._replace(extra_revenue=takings.extra_revenue + bonus)
        game.note("{} earns {:$} more for its share price", action.entity, bonus)


def _one_stop_bonuses(game: State, operator: Operator, train: Train) -> list[Bonus]:
    return [
        each for each in routes.route_bonuses(game, operator, train) if each.over == "paid" and len(each.places) == 1
    ]


def _shortlist(game: State, operator: Operator) -> Sequence[RunBonus]:
    """The site picks an express's stops by their printed values, the earlier among equals, and so may miss a bonus."""
    expresses = (train for train in game.trains[operator] if express_stops(trains.model(game, train)))
    if _IS_SHORTLIST_WAIVED[game] or not any(_one_stop_bonuses(game, operator, train) for train in expresses):
        return ()
    return [RunBonus(0, lambda run: [-_missed(game, route) for route in run])]


def _missed(game: State, route: Route) -> int:
    count, bonuses = express_stops(route.model), routes.route_bonuses(game, route.operator, route.train)
    if count is None or any(len(each.places) > 1 and each.is_met(route, route.paid) for each in bonuses):
        return 0
    ranked = sorted(route.stops, key=lambda stop: -routes.stop_revenue(game, stop, route.model))
    own, picked = stations.cities_of(game, route.operator), ranked[:count]
    if not any(stop in own for stop in picked):
        picked[-1] = next(stop for stop in ranked if stop in own)
    return max(0, routes.route_revenue(game, route, route.paid) - routes.route_revenue(game, route, picked))


def _best_run(game: State, operator: Operator, searcher: Searcher) -> FoundRun:
    """What an express misses depends on its direction, and the search tries only one."""
    found = searcher.usual(game, operator)
    if not found.optimal or not _shortlist(game, operator):
        return found
    waived = game.copy()
    _IS_SHORTLIST_WAIVED[waived] = True
    ceiling = searcher.usual(waived, operator)
    return found._replace(optimal=ceiling.optimal and ceiling.revenue == found.revenue)
