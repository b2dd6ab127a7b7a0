"""The two bases: a corporation's home, and the space port that all share. Each train belongs to one of them."""

from convert18.kit import (
    Corporation,
    GameTable,
    Hex,
    Operator,
    Reach,
    Rulebook,
    State,
    Stop,
    Train,
    opening,
    reach,
    snapshot,
    stations,
)

LOCAL, PORT = "LB", "SP"
BOTH = (LOCAL, PORT)  # In the order of a purchase's slots.
NAMES = {LOCAL: "the local base", PORT: "the space port"}

BASE = GameTable[Train, str](LOCAL)


def add_to(book: Rulebook) -> None:
    book.after(opening.set_up, _found_bases)
    book.replace(reach.survey, lambda game, operator: reach_from(game, operator, *BOTH))
    book.replace(reach.can_run, _has_route_from_a_base)
    book.adjust(snapshot.token_hexes, _without_the_port)


def other(base: str) -> str:
    return PORT if base == LOCAL else LOCAL


def space_port(game: State) -> Hex:
    return game.rules.hexes[game.rules.constants["SP_HEX"]]


def hex_of(game: State, operator: Operator, base: str) -> Hex:
    return space_port(game) if base == PORT else game.rules.hexes[game.charter[operator].homes[0]]


def trains_at(game: State, operator: Operator, base: str) -> list[Train]:
    return [train for train in game.trains[operator] if BASE[game, train] == base]


def reach_from(game: State, operator: Operator, *bases: str) -> Reach:
    """Other stations let trains through, but nothing is built from them."""
    cities: list[Stop] = []
    if isinstance(operator, Corporation):
        cities = [game.laid[hex_of(game, operator, base)].cities[0] for base in bases]
    return reach.traced(game, operator, starts=cities)


def _found_bases(game: State) -> None:
    for corporation in game.corporations:
        stations.place_home_token(game, corporation)
        stations.put(game, stations.add_token(game, corporation), game.laid[space_port(game)].cities[0])


def _without_the_port(game: State, operator: Operator, hexes: list[str]) -> list[str]:
    return [hex for hex in hexes if hex != space_port(game).id]


def _has_route_from_a_base(game: State, operator: Operator) -> bool:
    return any(len(reach_from(game, operator, base).stops) > 1 for base in BOTH)
