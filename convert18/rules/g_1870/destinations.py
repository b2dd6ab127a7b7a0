"""Destinations: whether a corporation can reach its own, and what a station there is worth."""

from collections.abc import Sequence

from convert18.kit import (
    Bonus,
    GameTable,
    GameVar,
    Hex,
    Operator,
    State,
    Stop,
    Train,
    board,
    reach,
    routes,
    trains,
)

CONNECTED = GameVar[frozenset[Operator]](frozenset())  # Those that have had their connection run, or are having it.
DOUBLED_DESTINATION = GameTable[Operator, Hex | None](None)  # Where a destination token has gone on the map.


def home_and_destination(game: State, corporation: Operator) -> tuple[Hex, Hex]:
    hexes, (printed, *_) = game.rules.hexes, game.abilities[corporation]
    return hexes[game.charter[corporation].homes[0]], hexes[printed.hexes[0]]


def _ends(game: State, corporation: Operator) -> list[Stop]:
    return [game.laid[hex].stops[0] for hex in home_and_destination(game, corporation)]


def reaches_destination(game: State, corporation: Operator) -> bool:
    """Whether it has a train, and track that leads there."""
    if not game.trains[corporation] or not game.laid[home_and_destination(game, corporation)[1]].legs:
        return False
    return _ends(game, corporation)[1] in reach.of(game, corporation).stops


def can_connect(game: State, corporation: Operator) -> bool:
    """Whether one of its trains could, for the first time, run from its home to its destination."""
    if corporation in CONNECTED[game] or not reaches_destination(game, corporation):
        return False
    home, goal = _ends(game, corporation)
    distances = (trains.model(game, train).distance for train in game.trains[corporation])
    return _has_route(game, corporation, home, goal, max(each for each in distances if isinstance(each, int)))


def _has_route(game: State, corporation: Operator, home: Stop, goal: Stop, most_stops: int) -> bool:
    # The fewest stops from each stop to the goal, if track might be used twice, guide a search in which it may not.
    fewest, links, frontier = {goal: 1}, {}, [goal]
    for stop in frontier:
        if stop in (goal, home) or not _ends_routes(game, corporation, stop):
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


def _ends_routes(game: State, corporation: Operator, stop: Stop) -> bool:
    return routes.is_dead_end(game, corporation, stop) or any(leg.terminal for leg in stop.legs)


def destination_bonus(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    """A route that ends at the destination token counts that city twice."""
    hex = DOUBLED_DESTINATION[game, operator]
    if hex is None:
        return others
    city = game.laid[hex].cities[0]
    value = routes.stop_revenue(game, city, trains.model(game, train))
    return [*others, Bonus(value, hex, worth=lambda route, paid: value if city in (paid[0], paid[-1]) else 0)]
