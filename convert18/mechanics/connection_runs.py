"""Runs in which one train must connect a corporation's home with its destination."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from convert18.kit import (
    Bonus,
    FoundRun,
    Hex,
    Operator,
    Route,
    Rulebook,
    RunRoutes,
    Searcher,
    State,
    Stop,
    Train,
    TurnVar,
    board,
    routes,
    searching,
    trains,
)

__all__ = ["could_connect", "one_train_must_connect"]

_PINNED_TRAIN = TurnVar[Train | None](None)  # Only in a search: the train that is to make the connection.
_LURE = 10_000  # More than any run earns.


def one_train_must_connect(
    book: Rulebook, ends: Callable[[State, Operator], tuple[Hex, Hex] | None], connects: Callable[[State, Route], bool]
) -> None:
    """While an operator has `ends` to connect, its run needs a route between them that `connects`."""

    def objection(game: State, run: Sequence[Route]) -> str | None:
        if run and ends(game, run[0].operator) and not any(connects(game, route) for route in run):
            return "one train must run from the home to the destination"
        return None

    def lure(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
        if train is not _PINNED_TRAIN[game] or not (places := ends(game, operator)):
            return others
        return [*others, Bonus(_LURE, *places, worth=lambda route, paid: _LURE if connects(game, route) else 0)]

    def best_run(game: State, operator: Operator, searcher: Searcher) -> FoundRun:
        return _best_connecting(game, operator, searcher) if ends(game, operator) else searcher.usual(game, operator)

    book.adjust(routes.route_bonuses, lure)
    book.replace(routes.run_objection, objection)
    book.replace(searching.best_run, best_run)


def _best_connecting(game: State, operator: Operator, searcher: Searcher) -> FoundRun:
    """Few runs have a connection, so the search is drawn to them by a bonus, for each kind of train in turn."""
    found = []
    for train in {trains.model(game, train).name: train for train in trains.runnable(game, operator)}.values():
        trial = game.scratch()
        _PINNED_TRAIN[trial] = train
        found.append(_without_lure(searcher.usual(trial, operator)))
    best = max(found, key=lambda run: run.revenue, default=FoundRun(RunRoutes(operator), True))
    return best._replace(optimal=all(run.optimal for run in found))


def _without_lure(run: FoundRun) -> FoundRun:
    claims = [claim._replace(revenue=(claim.revenue or 0) % _LURE) for claim in run.action.routes]
    return run._replace(action=replace(run.action, routes=claims))


def could_connect(game: State, operator: Operator, home: Stop, goal: Stop) -> bool:
    """Whether an operator's longest train could run from one stop to another."""
    distances = (trains.model(game, train).distance for train in game.trains[operator])
    most_stops = max((each for each in distances if isinstance(each, int)), default=0)
    # The fewest stops from each stop to the goal, if track might be used twice, guide a search in which it may not.
    fewest, links, frontier = {goal: 1}, {}, [goal]
    for stop in frontier:
        if stop in (goal, home) or not _ends_routes(game, operator, stop):
            links[stop] = board.links_of(game, stop)
            for link in links[stop]:
                if link.end not in fewest and fewest[stop] < most_stops:
                    fewest[link.end] = fewest[stop] + 1
                    frontier.append(link.end)

    def leads_on(route: tuple[Stop, ...], used: int) -> bool:
        onward = [link for link in links[route[-1]] if link.end in links and link.end not in route]
        return route[-1] is goal or any(
            leads_on((*route, link.end), used | link.mask)
            for link in sorted(onward, key=lambda link: fewest[link.end])
            if not link.mask & used and len(route) + fewest[link.end] <= most_stops
        )

    return home in links and leads_on((home,), 0)


def _ends_routes(game: State, operator: Operator, stop: Stop) -> bool:
    return routes.is_dead_end(game, operator, stop) or any(leg.terminal for leg in stop.legs)
