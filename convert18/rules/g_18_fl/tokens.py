"""Tokens as stations in cities or hotels in towns. Each costs its price for every hex from the nearest station."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count

from convert18.errors import IllegalAction
from convert18.kit import (
    Company,
    CompanyTokenStep,
    Entity,
    GameTable,
    Hex,
    HexToken,
    Leg,
    Offers,
    Operator,
    Pass,
    PlaceToken,
    RouteStep,
    Rulebook,
    State,
    Stop,
    Token,
    TokenStep,
    TrackStep,
    Train,
    TrainModel,
    as_operator,
    companies,
    events,
    money,
    override,
    reach,
    refuse_if,
    routes,
    snapshot,
    stations,
    tokens,
    trains,
    turns,
)

PORT_COMPANY = "POSC"
_HOTEL_BONUS = 10

HOTELS = GameTable[Hex, Operator | None](None)
_SPENT_ON_HOTELS = GameTable[Operator, tuple[str, ...]](())  # A token stays spent when its hotel is destroyed.


def stations_and_hotels(book: Rulebook) -> None:
    book.use_steps(Token=_TokenStep, SpecialToken=_TerminalStep)
    book.replace(tokens.beneficiary, lambda game, company: game.operator)
    book.replace(routes.stop_bonus, _hotel_bonus)
    book.adjust(snapshot.token_hexes, lambda game, operator, hexes: [*hexes, *_SPENT_ON_HOTELS[game, operator]])


def is_express(model: TrainModel) -> bool:
    """Whether a train earns nothing from towns, and so from hotels."""
    return not isinstance(model.distance, int) and any(each.multiplier == 0 for each in model.distance)


def _hotel_bonus(game: State, operator: Operator, train: Train, stop: Stop) -> int:
    if HOTELS[game, stop.hex] is not operator or is_express(trains.model(game, train)):
        return 0
    return _HOTEL_BONUS * (2 if "hotels_doubled" in game.phase.status else 1)


def _distance(game: State, operator: Operator, start: Stop) -> int | None:
    """The fewest other hexes that track from a stop to one of an operator's stations runs over."""
    goals, ticket = stations.cities_of(game, operator), count()
    frontier = [(0, next(ticket), leg, frozenset({start.hex})) for leg in start.legs]
    seen: set[tuple[Leg, frozenset[Hex]]] = set()
    while frontier:
        distance, _, leg, hexes = heappop(frontier)
        if leg.node in goals:
            return distance
        # Only a hex with two cities can be entered twice, and it then counts once.
        position = (leg, frozenset(hex for hex in hexes if len(game.laid[hex].cities) > 1))
        if position not in seen:
            seen.add(position)
            for onward in reach.legs_after(game, leg, operator):
                passed = hexes | {onward.hex}
                heappush(frontier, (len(passed) - 1, next(ticket), onward, passed))
    return None


class _TokenStep(TokenStep):
    """It waits whether or not there is a place for a token, and also for as long as the port is yet to be placed."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or tokens.TOKENED[game]:
            return ()
        token = stations.next_token(game, as_operator(entity))
        affordable = token is not None and token.price <= game.cash[entity]
        waits = affordable or game.rules.companies[PORT_COMPANY] not in game.closed
        return (PlaceToken, Pass, HexToken) if waits else ()

    def cost(self, game: State, operator: Operator, stop: Stop) -> int | None:
        token = stations.next_token(game, operator)
        distance = _distance(game, operator, stop) if token else None
        return token.price * distance if token and distance else None

    def charge(self, game: State, operator: Operator, stop: Stop, stated: int | None) -> Token:
        """Pay for a token at a stop, and return it."""
        token = stations.next_token(game, operator)
        if token is None:
            raise IllegalAction(f"{operator} has no token left")
        cost = stated if game.trusting and stated is not None else self.cost(game, operator, stop)
        if cost is None:
            raise IllegalAction(f"{operator} has no route to {stop.hex.id}")
        if stated not in (None, cost):
            raise IllegalAction(f"a token on {stop.hex.id} costs {money.as_text(game, cost)}")
        money.pay(game, operator, cost)
        game.tell(events.StationBought(operator, cost))
        return token

    def affordable(self, game: State, operator: Operator, stops: list[Stop]) -> Iterator[tuple[Stop, int]]:
        for stop in stops:
            if (cost := self.cost(game, operator, stop)) and cost <= game.cash[operator]:
                yield stop, cost

    @override
    def list_place_token(self, game: State, operator: Operator) -> Iterator[PlaceToken]:
        stops = reach.of(game, operator).stops
        cities = [stop for stop in stops if stop.is_city and not stations.token_objection(game, stop, operator)]
        for city, cost in self.affordable(game, operator, cities):
            yield PlaceToken(operator, city, stations.slot_for(game, city, operator), operator, cost=cost)

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        operator, city = as_operator(action.entity), action.city
        refuse_if(stations.token_objection(game, city, operator))
        stations.place(game, self.charge(game, operator, city, action.cost), city)
        tokens.TOKENED[game] = True
        self.finish(game)

    def list_hex_token(self, game: State, operator: Operator) -> list[HexToken]:
        towns = [stop for stop in reach.of(game, operator).stops if stop.kind == "town" and not HOTELS[game, stop.hex]]
        return [HexToken(operator, town.hex, cost) for town, cost in self.affordable(game, operator, towns)]

    def on_hex_token(self, game: State, action: HexToken) -> None:
        operator, hex = as_operator(action.entity), action.hex
        town = next((stop for stop in game.laid[hex].stops if stop.kind == "town"), None)
        if town is None:
            raise IllegalAction(f"{hex.id} has no town for a hotel")
        if rival := HOTELS[game, hex]:
            raise IllegalAction(f"the hotel on {hex.id} belongs to {rival}")
        spent = self.charge(game, operator, town, action.cost)
        stations.strike_off(game, operator, spent)
        HOTELS[game, hex] = operator
        _SPENT_ON_HOTELS[game, operator] += (hex.id,)
        game.note("{} builds a hotel on {}", operator, hex)
        self.finish(game)


class _TerminalStep(CompanyTokenStep):
    """The Terminal Company gives the operator a free token beside a city's slots, as the turn's one station."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        track, route = game.round.step(TrackStep), game.round.step(RouteStep)
        is_time = track in game.done and route not in game.done and not tokens.TOKENED[game]
        return (PlaceToken,) if is_time and self.ability(game, entity) else ()

    @override
    def on_place_token(self, game: State, action: PlaceToken) -> None:
        company, city, operator = action.entity, action.city, as_operator(turns.acting_afresh(game))
        ability = self.ability(game, company)
        assert ability and isinstance(company, Company)
        if city not in tokens.ability_cities(game, operator, ability):
            raise IllegalAction(f"{company} cannot place a token on {city.hex.id}")
        refuse_if(stations.token_objection(game, city, operator, beside=True))
        stations.place(game, stations.add_token(game, operator), city, beside=True)
        tokens.TOKENED[game] = True
        companies.close(game, company)
