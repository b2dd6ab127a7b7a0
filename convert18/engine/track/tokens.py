"""Placing station tokens: in an operator's turn, at home, and by a company's ability."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import ClassVar

from typing_extensions import override

from convert18.engine import events, money
from convert18.engine.actions import Pass, PlaceToken
from convert18.engine.board import stations
from convert18.engine.board.graph import Stop
from convert18.engine.board.stations import PENDING, Token
from convert18.engine.entities import Company, Entity, Operator
from convert18.engine.hooks import is_standard, rule
from convert18.engine.privates import abilities, companies
from convert18.engine.privates.ability import Ability
from convert18.engine.quirks.faults import SITE_FAULT
from convert18.engine.state import State
from convert18.engine.step import CompanyStep, Offers, Step, as_operator, refuse_if
from convert18.engine.track import probes, reach
from convert18.engine.variables import RoundVar, TurnVar
from convert18.errors import IllegalAction

__all__ = [
    "TELEPORTED",
    "TOKENED",
    "ability_cities",
    "after_placing",
    "beneficiary",
    "covering_ability",
    "has_free_city",
    "slot_objection",
    "token_price",
    "token_reach",
    "waits_for_station",
]

TOKENED = TurnVar(False)  # Whether this turn's station has been placed.
TELEPORTED = RoundVar[Company | None](None)  # It has laid its tile, and may now place a token.


@rule
def token_price(game: State, token: Token, city: Stop, ability: Ability | None) -> int:
    """What it costs to place a token in a city."""
    if ability is None:
        return token.price
    if ability.kind == "teleport":
        return 0
    price: int = token.price if ability.teleport_price is None else ability.teleport_price
    operator = token.owner
    if city.hex not in reach.of(game, operator).hexes:
        return price
    return _reduced_price(ability, price)


def _reduced_price(ability: Ability, price: int) -> int:
    if ability.discount:
        return int(price - price * ability.discount)
    return price if ability.price is None else int(ability.price)


@rule
def token_reach(game: State, operator: Operator) -> Sequence[Stop]:
    """The cities in which an operator may place a station, slots permitting."""
    return [*(stop for stop in reach.of(game, operator).stops if stop.is_city), *reach.teleport_cities(game, operator)]


@rule
def has_free_city(game: State, operator: Operator) -> bool:
    """Whether a city within an operator's reach could take its token."""

    def is_free(stop: Stop) -> bool:
        return stop.is_city and not stations.token_objection(game, stop, operator)

    return _any_in_reach(game, operator, is_free)


def _any_in_reach(game: State, operator: Operator, is_wanted: Callable[[Stop], bool]) -> bool:
    """Whether `token_reach` has such a city. Other stops are asked about too."""
    if not is_standard(game, token_reach):
        return any(map(is_wanted, token_reach(game, operator)))
    return probes.any_stop(game, operator, is_wanted) or any(map(is_wanted, reach.teleport_cities(game, operator)))


@rule
def slot_objection(
    game: State, city: Stop, operator: Operator, token: Token, squeeze: bool, beside: bool
) -> str | None:
    """Why a city cannot take the token that an operator places. Another's token may share a hex with its own."""
    return stations.token_objection(
        game, city, operator, squeeze=squeeze, beside=beside, same_hex=token.owner is not operator
    )


@rule
def waits_for_station(game: State, operator: Operator, usual: bool) -> bool:
    """Whether the token step waits. Usually it does if the operator can afford a token and has a city for it."""
    return usual


@rule
def covering_ability(game: State, operator: Operator, city: Stop, special: Ability | None) -> Ability | None:
    """The ability that covers a placement. An ordinary one, with no `special`, uses an ability up too if it can."""
    if special and special.kind == "teleport":
        return special
    for ability in abilities.usable(game, operator, "token"):
        if ability.special_only and not (special and special.key is ability.key):
            continue
        if (not ability.hexes or city.hex.id in ability.hexes) and ability.city in (None, city.index):
            return ability
    return None


@rule
def after_placing(game: State, operator: Operator, token: Token, city: Stop) -> None:
    """When a step has placed a token: in a turn, at home, or by an ability."""


@rule
def beneficiary(game: State, company: Entity) -> Operator | None:
    """The operator whose token a company's ability places."""
    owner = game.owner[company]
    return owner if isinstance(owner, Operator) else None


@rule
def ability_cities(game: State, operator: Operator, ability: Ability) -> Sequence[Stop]:
    """Where a company's ability can place a token, slots permitting."""
    return [
        city
        for city in game.slots
        if (not ability.hexes or city.hex.id in ability.hexes) and ability.city in (None, city.index)
        if not ability.connected or game.trusting or city in token_reach(game, operator)
    ]


class TokenPlacing(Step):
    """The base of steps that place stations."""

    task = "place a station"
    purpose: ClassVar[money.Purpose] = "station"

    def place(
        self,
        game: State,
        operator: Operator,
        city: Stop,
        token: Token | None,
        *,
        special: Ability | None = None,
        extra: bool = False,
    ) -> None:
        """Check the slot, pay and place. An `extra` token is not the turn's one token."""
        extra = extra or bool(special and special.extra_action)
        if TOKENED[game] and not extra:
            raise IllegalAction("a station has already been placed in this turn")
        ability = covering_ability(game, operator, city, special)
        if ability and (ability.neutral or (isinstance(ability.holder, Company) and not ability.from_owner)):
            token = Token(Operator("N"), 0, "neutral") if ability.neutral else stations.add_token(game, operator)
        if token is None:
            raise IllegalAction(f"{operator} has no token left")
        price = token_price(game, token, city, ability) if token.owner is operator else 0
        squeeze, beside = bool(ability and ability.cheater), bool(ability and ability.extra_slot)
        if ability:
            abilities.remove(game, ability)
        if not special or special.check_tokenable:
            refuse_if(slot_objection(game, city, operator, token, squeeze, beside))
        self.pay_for_token(game, operator, city, price)
        if ability and price != token.price:
            token = stations.reprice(game, token, price)  # Should it be lifted, it goes down again at this price.
        stations.place(game, token, city, squeeze=squeeze, beside=beside)
        TOKENED[game] = TOKENED[game] or not extra
        after_placing(game, operator, token, city)

    def pay_for_token(self, game: State, operator: Operator, city: Stop, price: int) -> None:
        if price > 0:
            self.raise_cash(game, operator, price)
            money.pay(game, operator, price)
            game.tell(events.StationBought(operator, price))

    def placements_in(
        self, game: State, entity: Entity, owner: Operator, cities: Iterable[Stop], kind: str = "normal"
    ) -> Iterator[PlaceToken]:
        """The placements in these cities that this step would take."""
        token_type = None if kind == "normal" else kind
        tries = (
            PlaceToken(entity, city, stations.slot_for(game, city, owner) or 0, owner, token_type)
            for city in dict.fromkeys(cities)
        )
        return self.workable(game, tries)


class TokenStep(TokenPlacing):
    """The operator may place a station."""

    window: ClassVar[str | None] = "token"
    stage = "token"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (PlaceToken, Pass) if entity is self.actor(game) and self.can_place(game, as_operator(entity)) else ()

    def can_place(self, game: State, operator: Operator) -> bool:
        return waits_for_station(game, operator, self.has_placement(game, operator))

    def has_placement(self, game: State, operator: Operator) -> bool:
        if TOKENED[game] or not (tokens := stations.unplaced(game, operator)):
            return False
        return self.lowest_price(game, tokens) <= self.buying_power(game, operator) and has_free_city(game, operator)

    def lowest_price(self, game: State, tokens: Sequence[Token]) -> int:
        """The least that the next token of any kind might cost."""
        prices = list({token.kind: token.price for token in reversed(tokens)}.values())
        for ability in abilities.usable(game, tokens[0].owner, "token"):
            prices.append(_reduced_price(ability, tokens[0].price))
            if ability.teleport_price is not None:
                prices.append(ability.teleport_price)
        return min(prices)

    def list_place_token(self, game: State, operator: Operator) -> Iterator[PlaceToken]:
        cities = token_reach(game, operator)
        if not abilities.usable(game, operator, "token"):
            cities = [city for city in cities if stations.slot_for(game, city, operator) is not None]
        for kind in dict.fromkeys(token.kind for token in stations.unplaced(game, operator)):
            yield from self.placements_in(game, operator, operator, cities, kind)

    def on_place_token(self, game: State, action: PlaceToken) -> None:
        operator, city = as_operator(action.entity), action.city
        if not game.trusting and not self.is_connected(game, operator, city):
            raise IllegalAction(f"{operator} has no route to that city on {city.hex.id}")
        self.place(game, operator, city, stations.next_token(game, operator, action.token_type or "normal"))
        self.after_placing(game, operator)

    def is_connected(self, game: State, operator: Operator, city: Stop) -> bool:
        return _any_in_reach(game, operator, lambda stop: stop is city)

    def after_placing(self, game: State, operator: Operator) -> None:
        self.finish(game)


class HomeTokenStep(TokenPlacing):
    """Someone chooses the city for a token that is due on a hex."""

    task = "choose a city"

    @override
    def is_active(self, game: State) -> bool:
        return bool(PENDING[game])

    @override
    def actor(self, game: State) -> Entity | None:
        return PENDING[game][0].chooser

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (PlaceToken,) if entity is self.actor(game) else ()

    def list_place_token(self, game: State, chooser: Entity) -> Iterator[PlaceToken]:
        pending = PENDING[game][0]
        cities = (city for hex in pending.hexes for city in game.laid[hex].cities)
        return self.placements_in(game, chooser, pending.token.owner, cities)

    def on_place_token(self, game: State, action: PlaceToken) -> None:
        pending = PENDING[game][0]
        if action.city.hex not in pending.hexes:
            raise IllegalAction(f"the token of {pending.token.owner} cannot go to {action.city.hex.id}")
        self.place(game, pending.token.owner, action.city, pending.token, extra=True)
        PENDING[game] = PENDING[game][1:]
        if self.options.get("site_lacks_it"):
            SITE_FAULT[game] = f"no step of this round lets {action.entity} choose a city"


class CompanyTokenStep(CompanyStep, TokenPlacing):
    """A company places a token by its ability, or after its teleport."""

    @override
    def actor(self, game: State) -> Entity | None:
        return TELEPORTED[game] or super().actor(game)

    @override
    def waits(self, game: State) -> bool:
        company = TELEPORTED[game]
        return company is not None and bool(self.offers(game, company))

    def ability(self, game: State, company: Entity) -> Ability | None:
        if not isinstance(company, Company) or not abilities.has(game, company, "token", "teleport"):
            return None
        used_teleports = (each for each in abilities.usable(game, company, "teleport") if each.uses)
        return abilities.first_usable(game, company, "token") or next(used_teleports, None)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        ability = self.ability(game, entity)
        operator = beneficiary(game, entity) if ability else None
        if not ability or not operator or (ability.from_owner and not stations.unplaced(game, operator)):
            return ()
        return (PlaceToken, Pass) if entity is TELEPORTED[game] else (PlaceToken,)

    def list_place_token(self, game: State, company: Entity) -> Iterator[PlaceToken]:
        ability, operator = self.ability(game, company), beneficiary(game, company)
        assert ability and operator
        return self.placements_in(game, company, operator, ability_cities(game, operator, ability))

    def on_place_token(self, game: State, action: PlaceToken) -> None:
        company = action.entity
        ability, operator = self.ability(game, company), beneficiary(game, company)
        assert ability and operator
        if ability.from_owner and any(each.token is stations.next_token(game, operator) for each in PENDING[game]):
            raise IllegalAction(f"the next token of {operator} must first be given its city")
        if action.city not in ability_cities(game, operator, ability):
            raise IllegalAction(f"{company} cannot place a token in that city on {action.city.hex.id}")
        self.place(game, operator, action.city, stations.next_token(game, operator), special=ability)
        if ability.kind == "token":
            companies.close_if_used_up(game, abilities.use(game, ability))
        self.end_teleport(game)

    @override
    def on_pass(self, game: State, action: Pass) -> None:
        game.note("{} places no token", action.entity)
        self.end_teleport(game)

    def end_teleport(self, game: State) -> None:
        if (company := TELEPORTED[game]) and (ability := self.ability(game, company)):
            abilities.remove(game, ability)
        TELEPORTED[game] = None
