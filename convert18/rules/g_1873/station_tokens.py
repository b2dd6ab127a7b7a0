"""Stations: a railway has several homes, leaves room for concessions, and may buy out one that a rival did not use."""

from collections.abc import Iterable, Iterator
from itertools import chain

from convert18.errors import IllegalAction
from convert18.kit import (
    Entity,
    GameTable,
    Operator,
    PlaceToken,
    Route,
    Rulebook,
    State,
    Stop,
    Token,
    TokenStep,
    as_operator,
    money,
    override,
    stations,
    tokens,
)
from convert18.rules.g_1873 import concessions
from convert18.rules.g_1873.charters import in_receivership, is_railway
from convert18.rules.g_1873.track import SET_ASIDE

IDLE = GameTable[Entity, frozenset[str]](frozenset())  # The hexes of the stations that a railway's last run left out.


def idle_stations_can_be_bought(book: Rulebook) -> None:
    book.use_steps(Token=StationStep)
    book.replace(stations.place_home_token, place_homes)
    book.adjust(tokens.slot_objection, leave_room_for_concession)


def place_homes(game: State, operator: Operator) -> None:
    if not stations.cities_of(game, operator):
        for home, token in zip(game.charter[operator].homes, game.tokens[operator], strict=False):
            stations.place(game, token, game.laid[game.rules.hexes[home]].cities[0])


def note_idle(game: State, railway: Operator, run: Iterable[Route]) -> None:
    """Homes, and stations on the concession route, are never idle."""
    visited = {stop for route in run for stop in route.stops}
    unused = {city.hex.id for city in stations.cities_of(game, railway) if city not in visited}
    IDLE[game, railway] = frozenset(
        unused.difference(game.charter[railway].homes, *concessions.routes_of(game, railway))
    )


def leave_room_for_concession(
    game: State, city: Stop, operator: Operator, token: Token, squeeze: bool, beside: bool, usual: str | None
) -> str | None:
    exits = game.rules.constants["CONCESSION_ROUTE_EXITS"].get(city.hex.id, ())
    if usual or city.laid.tile.exits_of(city.printed.node).isdisjoint(exits) or game.slots[city].count(None) > 1:
        return usual
    if aside := SET_ASIDE[game, city.hex]:
        later = (each for each in aside.tile.cities if not aside.tile.exits_of(each.node).isdisjoint(exits))
        if next((each.slots for each in later), 0) > len(game.slots[city]):
            return None
    for railway in game.corporations:
        if concessions.is_unbuilt(game, railway) and city.hex.id in chain(*concessions.routes_of(game, railway)):
            return f"a slot on {city.hex.id} must stay free for the concession of {railway}"
    return None


def buyout_price(game: State) -> int:
    return int(game.rules.constants["G1873::Step::Token::TOKEN_REPLACE_COST"])


def idle_token(game: State, city: Stop, slot: int | None) -> Token | None:
    token = game.slots[city][slot] if slot is not None and 0 <= slot < len(game.slots[city]) else None
    return token if token and city.hex.id in IDLE[game, token.owner] else None


class StationStep(TokenStep):
    """It waits for any railway that could pay for a buyout, even if there is none to make."""

    @override
    def has_placement(self, game: State, operator: Operator) -> bool:
        if not is_railway(game, operator) or in_receivership(game, operator):
            return False
        return bool(stations.unplaced(game, operator)) and game.cash[operator] >= buyout_price(game)

    @override
    def list_place_token(self, game: State, operator: Operator) -> Iterator[PlaceToken]:
        yield from super().list_place_token(game, operator)
        slots = ((city, slot) for city in tokens.token_reach(game, operator) for slot in range(len(game.slots[city])))
        buyouts = (PlaceToken(operator, city, slot, operator) for city, slot in slots if idle_token(game, city, slot))
        yield from self.workable(game, buyouts)

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        railway, city = as_operator(action.entity), action.city
        if (old := idle_token(game, city, action.slot)) is None:
            super().on_place_token(game, action)
            return
        if not game.trusting and not self.is_connected(game, railway, city):
            raise IllegalAction(f"{railway} has no route to that city on {city.hex.id}")
        if any(own.hex is city.hex for own in stations.cities_of(game, railway)):
            raise IllegalAction(f"{railway} already has a station on {city.hex.id}")
        money.pay(game, railway, buyout_price(game), old.owner)
        game.note("{} pays {} {:$} for its idle station on {}", railway, old.owner, buyout_price(game), city.hex.id)
        IDLE[game, old.owner] -= {city.hex.id}
        stations.lift(game, old)
        stations.place(game, stations.unplaced(game, railway)[0], city)
        self.finish(game)
