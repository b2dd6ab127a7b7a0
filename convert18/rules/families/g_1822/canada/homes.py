"""Stations on hexes that change: a home that is in no fixed city, and destination tokens under a new tile."""

from convert18.kit import (
    Corporation,
    Hex,
    PlaceToken,
    Rulebook,
    State,
    Tile,
    Token,
    TurnVar,
    Work,
    board,
    construction,
    stations,
)
from convert18.mechanics import destination_tokens
from convert18.rules.families.g_1822 import station_rules

_LIFTED = TurnVar[tuple[tuple[Token, int], ...]](())  # While a tile is laid: each with its city on the new one.


def home_rules(book: Rulebook, symbol: str) -> None:
    def is_home(game: State, hex: Hex) -> bool:
        return game.charter[game.rules.corporations[symbol]].homes == (hex.id,)

    def after_lay(game: State, work: Work) -> None:
        """The first tile makes the major choose its city anew."""
        hex, major = work.old.hex, game.rules.corporations[symbol]
        if is_home(game, hex):
            home = game.tokens[major][0]
            if home not in game.placed:
                _reserve_anew(game, major, hex)
            elif work.tile.color == "yellow":
                stations.lift(game, home)
                _reserve_anew(game, major, hex)
                stations.place_home_token(game, major)

    def after_station(game: State, action: PlaceToken) -> None:
        major = game.rules.corporations[symbol]
        if is_home(game, action.city.hex) and game.tokens[major][0] not in game.placed:
            _reserve_anew(game, major, action.city.hex)

    def needs_an_open_slot(game: State, action: PlaceToken) -> str | None:
        is_choosing = action.entity.id == symbol and stations.PENDING[game] and is_home(game, action.city.hex)
        return "a home needs an open slot" if is_choosing and not stations.open_slots(game, action.city) else None

    book.replace(station_rules.claim_right_of_way, lambda game, minor, hex: None)
    book.before(board.lay, _lift_destination_tokens)
    book.after(construction.after_lay, after_lay)
    book.after(construction.after_lay, _put_back_destination_tokens)
    book.after_taking(PlaceToken, after_station)
    book.forbid(PlaceToken, needs_an_open_slot)


def give_up_reservation(game: State, major: Corporation, hex: Hex) -> None:
    for city in game.laid[hex].cities:
        stations.release_reservation(game, city, major)
    if major in game.reserved.get(hex, ()):
        game.reserved[hex] = tuple(holder for holder in game.reserved[hex] if holder is not major)


def _reserve_anew(game: State, major: Corporation, hex: Hex) -> None:
    """It holds the one city that has room, or else the hex as a whole."""
    give_up_reservation(game, major, hex)
    with_room = [number for number, city in enumerate(game.laid[hex].cities) if stations.open_slots(game, city)]
    stations.reserve(game, hex, major, with_room[0] if len(with_room) == 1 else None)


def _lift_destination_tokens(game: State, hex: Hex, tile: Tile, copy: int) -> None:
    """They go down last, so that they make slots of their own only if the new tile is full."""
    old = game.laid[hex]
    for number, city in enumerate(old.cities):
        for token in game.slots[city]:
            if token and token.kind == destination_tokens.KIND:
                _LIFTED[game] += ((token, old.tile.city_successors(tile)[number] or 0),)
                stations.lift(game, token)


def _put_back_destination_tokens(game: State, work: Work) -> None:
    for token, number in _LIFTED[game]:
        stations.put(game, token, game.laid[work.old.hex].cities[number], squeeze=True)
    _LIFTED[game] = ()
