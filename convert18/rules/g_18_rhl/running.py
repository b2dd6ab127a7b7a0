"""Towns are free, and the ferry makes two banks one stop. The Rheingold doubles the Rhine between two borders."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

from convert18.kit import (
    Bonus,
    FoundRun,
    Operator,
    Route,
    Rulebook,
    RunBonus,
    Searcher,
    State,
    Stop,
    Train,
    TrainModel,
    TurnVar,
    board,
    routes,
    searching,
    stations,
)
from convert18.rules.g_18_rhl import building, industry

_RHEINGOLD = "8"
_FERRY_TOLL = 10
_WHOLE_STOP = 2  # Lengths are in halves, since either bank of a metropolis may be only half of a stop.
_BARRED = 1000

_MAY_TURN_ROUND = TurnVar(False)  # Only in a copy, in which each route is priced in its better direction.


def add_to(book: Rulebook) -> None:
    book.replace(routes.running_model, _as_it_runs)
    book.replace(routes.stop_length, _stop_length)
    book.replace(routes.route_objection, _objection)
    book.replace(routes.route_bonuses, _bonuses)
    book.replace(routes.run_bonuses, _rheingold_corrections)
    book.replace(searching.best_run, _best_run)


def _hexes(game: State, group: str) -> Sequence[str]:
    return game.rules.constants[f"{group}_HEXES"]  # type: ignore[no-any-return]


def _printed_range(train: Train) -> int:
    distance = train.front.distance
    return distance if isinstance(distance, int) else distance[0].pay


def _as_it_runs(game: State, operator: Operator, train: Train) -> TrainModel:
    if train.symbol == _RHEINGOLD:
        return replace(train.front, requires_token=False)
    return replace(train.front, distance=_WHOLE_STOP * _printed_range(train))


def _stop_length(game: State, stop: Stop, model: TrainModel) -> int:
    if model.name == _RHEINGOLD:
        return _BARRED if stop.laid.tile.color == "red" and stop.hex.id not in _hexes(game, "RGE") else 1
    if stop.kind == "town":
        return 0
    return 1 if len(stop.laid.cities) > 1 and building.is_metropolis(game, stop.hex) else _WHOLE_STOP


def _calls(game: State, stops: Sequence[Stop]) -> list[Stop]:
    """Of two stops in a row in one metropolis, only the first counts."""
    return [
        stop
        for place, stop in enumerate(stops)
        if not (place and stops[place - 1].hex is stop.hex and building.is_metropolis(game, stop.hex))
    ]


def _objection(game: State, route: Route) -> str | None:
    calls, ends = _calls(game, route.stops), (route.stops[0], route.stops[-1])
    if len(calls) < 2:
        return "a route must leave its metropolis"
    ferries = [stop.hex for stop in calls if building.has_ferry(game, stop.hex)]
    if len(set(ferries)) < len(ferries):
        return "only the ferry takes a route to both banks of a metropolis"
    if route.train.symbol == _RHEINGOLD:
        return None if any(end.hex.id in _hexes(game, "RGE") for end in ends) else "the Rheingold must run to a border"
    if sum(stop.kind != "town" for stop in calls) > _printed_range(route.train):
        return f"the route is too long for a {route.model.name} train"
    for end in ends:
        if end.kind == "town":
            return "a route may not end in a town"
        if end.hex.id in _hexes(game, "OUT_TOKENED") and stations.blocks(game, end, route.operator):
            return f"a rival's station closes {end.hex}"
    for group in ("EASTERN_RUHR", "BASEL_FRANKFURT_OFFBOARD"):
        if all(end.hex.id in _hexes(game, group) for end in ends):
            return f"a route may not run from {ends[0].hex} to {ends[1].hex}"
    return None


def _fares(game: State, train: Train, stops: Sequence[Stop]) -> int:
    """What some stops pay a train that visits them in this order."""
    calls = _calls(game, stops)
    unheeded = "town" if train.symbol == _RHEINGOLD else None  # So it pays no toll for a metropolis's town.
    crossed = {stop.hex for stop in stops if stop not in calls and stop.kind != unheeded}
    fares = {stop: routes.stop_revenue(game, stop, train.front) - _FERRY_TOLL * (stop.hex in crossed) for stop in calls}
    if train.symbol != _RHEINGOLD:
        return sum(fares.values())
    is_through = all(end.hex.id in _hexes(game, "RGE") for end in (stops[0], stops[-1]))
    paid = [
        2 * fare if is_through and building.is_metropolis(game, stop.hex) else fare
        for stop, fare in fares.items()
        if stop.kind != "town"
    ]
    return sum(sorted(paid)[-_printed_range(train) :])


def _route_fares(game: State, route: Route) -> int:
    ways = (route.stops, route.stops[::-1]) if _MAY_TURN_ROUND[game] else (route.stops,)
    return max(_fares(game, route.train, stops) for stops in ways)


def _bonuses(game: State, operator: Operator, train: Train) -> list[Bonus]:
    metropolises = _hexes(game, "RHINE_METROPOLIS")
    if train.symbol != _RHEINGOLD:

        def crossings(route: Route, paid: Sequence[Stop]) -> int:
            return _route_fares(game, route) - sum(routes.stop_revenue(game, stop, route.model) for stop in paid)

        return [*industry.bonuses(game), Bonus(0, metropolises, worth=crossings)]
    # The most that doubling can add. `_rheingold_corrections` takes off what it does not.
    return [
        Bonus(
            sum(routes.stop_revenue(game, city, train.front) for city in board.tile_on(game, hex).cities),
            hex,
            *ends,
            over="visited",
        )
        for hex in metropolises
        for ends in combinations(_hexes(game, "RGE"), 2)
    ]


def _rheingold_corrections(game: State, operator: Operator) -> Sequence[RunBonus]:
    def corrections(run: Sequence[Route]) -> list[int]:
        return [_route_fares(game, each) - each.revenue if each.train.symbol == _RHEINGOLD else 0 for each in run]

    return [RunBonus(0, corrections)] if any(train.symbol == _RHEINGOLD for train in game.trains[operator]) else ()


def _best_run(game: State, operator: Operator, searcher: Searcher) -> FoundRun:
    """Which stop of a metropolis comes first can matter, so each route is written in its better direction."""
    either_way = game.copy()
    _MAY_TURN_ROUND[either_way] = True
    found, claims = searcher.usual(either_way, operator), []
    for claim in found.action.routes:
        named = {stop.signature: stop for hex in claim.hexes for stop in board.tile_on(game, hex).stops}
        stops = [named[node] for node in claim.nodes]
        if _fares(game, claim.train, stops) < _fares(game, claim.train, stops[::-1]):
            connections = [each[::-1] for each in reversed(claim.connections)]
            claims.append(claim._replace(connections=connections, hexes=claim.hexes[::-1], nodes=claim.nodes[::-1]))
        else:
            claims.append(claim)
    return found._replace(action=replace(found.action, routes=claims))
