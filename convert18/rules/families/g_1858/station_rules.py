"""Stations come free with a railway's reserved city. Others cost more for each provincial border on the way."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Ability,
    Company,
    Corporation,
    Entity,
    HomeTokenStep,
    Offers,
    Operator,
    Pass,
    PlaceToken,
    Rulebook,
    State,
    Stop,
    Token,
    TokenStep,
    TurnVar,
    as_operator,
    money,
    override,
    stations,
    tokens,
)
from convert18.mechanics import places
from convert18.rules.families.g_1858 import railways

_FREE_CITIES = TurnVar[tuple[Stop, ...]](())  # Where the station that is pending may go, if a railway brought it.

_LEAST_PRICE, _PRICE_PER_BORDER = 20, 40
_HOME_PRICE_IN_REVENUES = 2


def add_to(book: Rulebook) -> None:
    book.use_steps(HomeToken=FreeStationStep, Token=StationStep)
    book.replace(stations.home_choices, places.hexes_with_room)
    book.replace(tokens.token_reach, _cities_on_either_gauge)
    book.replace(tokens.token_price, _price)
    book.adjust(tokens.slot_objection, _full_in_spite_of_reservation)


def free_reserved_cities(game: State, corporation: Corporation, company: Company) -> list[Stop]:
    own_hexes = [city.hex for city in stations.cities_of(game, corporation)]
    reserved = railways.reserved_cities(game, company)
    return [city for city in reserved if None in game.slots[city] and city.hex not in own_hexes]


def offer_reserved_cities(game: State, corporation: Corporation, company: Company) -> None:
    """The corporation may take one of the railway's cities, and must if it has no station."""
    token, cities = stations.next_token(game, corporation), free_reserved_cities(game, corporation, company)
    if token and cities:
        _FREE_CITIES[game] = tuple(cities)
        stations.ask_for_city(game, corporation, token, [city.hex for city in cities])


def hand_reservations_over(game: State, company: Company, corporation: Corporation) -> None:
    """A railway that closes at once leaves its cities held for as long as the corporation is choosing."""
    for city in railways.reserved_cities(game, company) if _FREE_CITIES[game] else ():
        game.reserved[city] = tuple(corporation if holder is company else holder for holder in game.reserved[city])


def _cities_on_either_gauge(game: State, operator: Operator) -> Sequence[Stop]:
    return [stop for network in railways.networks(game, operator) for stop in network.stops if stop.is_city]


def _price(game: State, token: Token, city: Stop, ability: Ability | None) -> int:
    if _FREE_CITIES[game]:
        return 0
    if own := stations.cities_of(game, token.owner):
        borders = game.rules.constants["TOKEN_DISTANCES"][city.hex.id]
        return max(_LEAST_PRICE, _PRICE_PER_BORDER * min(borders[each.hex.id] for each in own))
    color, revenue = city.laid.tile.color, city.revenue
    if color == "white":
        return 0
    return _HOME_PRICE_IN_REVENUES * (revenue if isinstance(revenue, int) else revenue.get(color, 0))


def _full_in_spite_of_reservation(
    game: State, city: Stop, operator: Operator, token: Token, squeeze: bool, beside: bool, usual: str | None
) -> str | None:
    return usual if None in game.slots[city] else f"{city.hex.id} has no free slot there"


class FreeStationStep(HomeTokenStep):
    """A corporation's first station, or one that comes with a railway."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game):
            return ()
        return (PlaceToken, Pass) if stations.cities_of(game, as_operator(entity)) else (PlaceToken,)

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        if _FREE_CITIES[game] and action.city not in _FREE_CITIES[game]:
            raise IllegalAction("the station must go in a city that was held for the railway")
        super().on_place_token(game, action)
        for company in game.privates[action.entity]:
            stations.release_reservation(game, action.city, company)
        self.end_offer(game, action.entity)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.note("{} places no station", action.entity)
        stations.PENDING[game] = stations.PENDING[game][1:]
        self.end_offer(game, action.entity)

    def end_offer(self, game: State, corporation: Entity) -> None:
        _FREE_CITIES[game] = ()
        for city in game.slots:
            stations.release_reservation(game, city, corporation)


class StationStep(TokenStep):
    """The action states the price, since the site does not work it out when it loads a game."""

    @override
    def has_placement(self, game: State, operator: Operator) -> bool:
        return bool(stations.unplaced(game, operator))

    @override
    def list_place_token(self, game: State, operator: Operator) -> Iterator[PlaceToken]:
        token = stations.unplaced(game, operator)[0]
        for city in dict.fromkeys(tokens.token_reach(game, operator)):
            if not tokens.slot_objection(game, city, operator, token, False, False):
                if (price := _price(game, token, city, None)) <= game.cash[operator]:
                    yield PlaceToken(operator, city, stations.slot_for(game, city, operator), operator, cost=price)

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        operator = as_operator(action.entity)
        price = _price(game, stations.unplaced(game, operator)[0], action.city, None)
        super().on_place_token(game, action)
        if action.cost != price:
            raise IllegalAction(f"the action must give that station's cost, which is {money.as_text(game, price)}")
