"""A new corporation chooses its homes, and buys tokens that are dearer the nearer those are to track."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from convert18.errors import IllegalAction
from convert18.kit import (
    Action,
    Bundle,
    Corporation,
    Entity,
    Hex,
    Pass,
    PlaceToken,
    State,
    Stop,
    board,
    certificates,
    money,
    operators,
    override,
    stations,
    trading,
)
from convert18.rules.g_1841 import agenda, control, emergency, track

MOST_TOKENS = 5
_HISTORICAL_PRICE = 50
_PRICE_BY_DISTANCE = (200, 100, 50, 25)  # From the nearest track, in hexes.
_LOMBARDY, _VENETO = 3, 4  # Among the zones.


def found(game: State, corporation: Corporation) -> None:
    homes = [game.rules.hexes[name] for name in game.charter[corporation].homes]
    if not homes or stations.reserved_slot(game, homes[0], corporation) is not None:
        agenda.begin(game, Home(corporation), FirstTokens(corporation))
        return
    for hex, token in zip(homes, game.tokens[corporation], strict=False):
        cities = game.laid[hex].cities
        held = (city for city in cities if stations.reserved_slot(game, city, corporation) is not None)
        stations.place(game, token, next(held, cities[0]))
    agenda.begin(game, FirstTokens(corporation))


def home_hexes(game: State, corporation: Corporation) -> list[Hex]:
    """Where its next home may be. A second one is in the same state as the first."""
    constants, hexes = game.rules.constants, game.rules.hexes
    if homes := game.charter[corporation].homes:
        return [hexes[name] for name in homes]
    zones, barred = constants["ZONES"], {constants["LUGANO"]}
    if control.concessions_last(game):
        barred.update(constants["HISTORICAL_CITIES"], zones[_LOMBARDY], zones[_VENETO])
    if not control.is_major(game, corporation):
        barred.update(constants["MAJOR_CITIES"], (city.hex.id for city in game.placed.values()))
    for first in stations.cities_of(game, corporation):
        barred.add(first.hex.id)
        if control.concessions_last(game):
            zones = [zone for zone in zones if first.hex.id in zone]
        elif game.phase.name == "4":
            zones = zones[_VENETO:] if first.hex.id in zones[_VENETO] else zones[:_VENETO]
    return [hexes[name] for zone in zones for name in zone if name in hexes and name not in barred]


def home_cities(game: State, corporation: Corporation) -> list[Stop]:
    cities = (city for hex in home_hexes(game, corporation) for city in game.laid[hex].cities)
    return [city for city in cities if not stations.token_objection(game, city, corporation)]


@dataclass(frozen=True)
class Home(agenda.Item):
    corporation: Corporation
    is_second: bool = False

    @override
    def asks(self, game: State) -> Entity | None:
        return self.corporation if home_hexes(game, self.corporation) else None

    @override
    def moves(self, game: State, decider: Entity) -> Sequence[Action]:
        owner = self.corporation
        places = [
            PlaceToken(owner, city, stations.slot_for(game, city, owner), owner) for city in home_cities(game, owner)
        ]
        return [*places, Pass(owner)] if self.is_second else places

    @override
    def take(self, game: State, action: Action) -> None:
        owner = self.corporation
        if not isinstance(action, PlaceToken):
            game.note("{} does without a second home", owner)
            return
        if action.city not in home_cities(game, owner):
            raise IllegalAction(f"{owner} cannot have its home in that city on {action.city.hex.id}")
        stations.place(game, stations.unplaced(game, owner)[0], action.city)
        if control.is_major(game, owner) and not self.is_second:
            agenda.do_next(game, Home(owner, is_second=True))


def _has_track(game: State, hex: Hex) -> bool:
    laid = game.laid[hex]
    if not laid.preprinted or (laid.tile.paths and laid.cities):
        return True
    return any(
        not game.laid[beyond].preprinted and (edge + 3) % 6 in game.laid[beyond].tile.exits
        for edge, beyond in _open_sides(game, hex)
        if edge in laid.tile.exits
    )


def _open_sides(game: State, hex: Hex) -> list[tuple[int, Hex]]:
    closed = track.border_edges(game, hex)
    sides = enumerate(hex.adjacent)
    return [
        (edge, far) for edge, far in sides if far and edge not in closed and not board.is_impassable(game, hex, edge)
    ]


def _hexes_apart(one: Hex, other: Hex) -> int:
    columns, rows = abs(int(one.id[1:]) - int(other.id[1:])), abs(ord(one.id[0]) - ord(other.id[0]))
    return columns + max(0, (rows - columns) // 2)


def _price_at(game: State, home: Hex) -> int:
    near = [home]
    for hex in near:
        if _hexes_apart(home, hex) < 2:
            near += [far for _, far in _open_sides(game, hex) if far not in near and _hexes_apart(home, far) <= 2]
    return _PRICE_BY_DISTANCE[min((_hexes_apart(home, hex) for hex in near if _has_track(game, hex)), default=-1)]


@dataclass(frozen=True)
class TokenPurchase(agenda.Question):
    """A subclass gives the cost of each number of tokens. The least is open even to one that cannot afford it."""

    corporation: Corporation

    def costs(self, game: State) -> Mapping[int, int]:
        raise NotImplementedError

    @override
    def asks(self, game: State) -> Entity | None:
        return self.corporation if any(self.answers(game)) else None

    @override
    def answers(self, game: State) -> Mapping[Any, str]:
        costs = self.costs(game)
        return {
            count: f"buy {count} token{'s' * (count != 1)} for {money.as_text(game, cost)}"
            for count, cost in costs.items()
            if count == min(costs) or cost <= game.cash[self.corporation]
        }

    def buy(self, game: State, added: int, cost: int) -> None:
        money.pay(game, self.corporation, cost)
        if cost:
            game.note("{} pays {:$} for tokens", self.corporation, cost)
        for _ in range(added):
            stations.add_token(game, self.corporation)


@dataclass(frozen=True)
class FirstTokens(TokenPurchase):
    @override
    def costs(self, game: State) -> Mapping[int, int]:
        owner, price = self.corporation, _HISTORICAL_PRICE
        if not control.is_historical(game, owner):
            price = max((_price_at(game, city.hex) for city in stations.cities_of(game, owner)), default=price)
        counts = range(2, MOST_TOKENS + 1) if control.is_major(game, owner) else (1, 2)
        return {count: count * price for count in counts}

    @override
    def follow(self, game: State, answer: Any) -> None:
        owner, cost = self.corporation, self.costs(game)[answer]
        if (lacking := cost - game.cash[owner]) > 0:
            sold = certificates.in_ipo(game, owner)[: -(-2 * lacking // game.price[owner].price)]
            trading.sell_and_drop_price(game, emergency.at_half_price(game, Bundle.of(owner, *sold)))
            operators.reorder_remaining_operators(game)
        self.buy(game, answer - len(game.tokens[owner]), cost)
