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
    reach,
    routes,
    trains,
)
from convert18.mechanics.connection_runs import could_connect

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
    return could_connect(game, corporation, *_ends(game, corporation))


def destination_bonus(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    """A route that ends at the destination token counts that city twice."""
    hex = DOUBLED_DESTINATION[game, operator]
    if hex is None:
        return others
    city = game.laid[hex].cities[0]
    value = routes.stop_revenue(game, city, trains.model(game, train))
    return [*others, Bonus(value, hex, worth=lambda route, paid: value if city in (paid[0], paid[-1]) else 0)]
