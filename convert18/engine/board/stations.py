"""Station tokens, the city slots that hold them, and reservations."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from convert18.engine import events, turns
from convert18.engine.board.graph import Hex, Stop
from convert18.engine.entities import Entity, Operator
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.variables import RoundVar
from convert18.errors import IllegalAction

__all__ = [
    "PENDING",
    "Token",
    "add_token",
    "ask_for_city",
    "blocks",
    "cities_of",
    "delete_reservations",
    "home_choices",
    "home_token_squeezes",
    "is_held_for_others",
    "lets_through",
    "lift",
    "next_token",
    "open_slots",
    "place",
    "place_home_token",
    "put",
    "put_neutral",
    "release_reservation",
    "reprice",
    "reserve",
    "reserved_slot",
    "slot_for",
    "strike_off",
    "substitute",
    "token_objection",
    "tokens_in",
    "unplaced",
]


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    """A station token. `game.placed` has the city of each that is on the map."""

    owner: Operator
    price: int = 0
    kind: str = "normal"  # A "neutral" one blocks nobody.


class PendingToken(NamedTuple):
    """A token whose city someone must choose before play goes on."""

    chooser: Entity
    token: Token
    hexes: tuple[Hex, ...]


PENDING = RoundVar[tuple[PendingToken, ...]](())  # The tokens for which someone must choose a city.


@rule
def cities_of(game: State, operator: Operator) -> list[Stop]:
    """Where an operator has a station."""
    return list(filter(None, map(game.placed.get, game.tokens[operator])))


def unplaced(game: State, operator: Operator) -> list[Token]:
    """The tokens that are still on an operator's charter."""
    return [token for token in game.tokens[operator] if token not in game.placed]


def next_token(game: State, operator: Operator, kind: str = "normal") -> Token | None:
    """The first unplaced token of a kind."""
    for token in game.tokens[operator]:
        if token not in game.placed and token.kind == kind:
            return token
    return None


def add_token(game: State, operator: Operator, price: int = 0, kind: str = "normal") -> Token:
    """Give an operator one more token."""
    token = Token(operator, price, kind)
    game.tokens[operator] += (token,)
    return token


def strike_off(game: State, holder: Operator, token: Token) -> None:
    """Take a token off a charter for good."""
    game.tokens[holder] = tuple(other for other in game.tokens[holder] if other is not token)


def reprice(game: State, token: Token, price: int) -> Token:
    """Swap an unplaced token for one at another price."""
    twin = Token(token.owner, price, token.kind)
    game.tokens[token.owner] = tuple(twin if each is token else each for each in game.tokens[token.owner])
    return twin


def tokens_in(game: State, city: Stop) -> list[Token]:
    """Those in its slots, then any beside them."""
    slots = game.slots[city]
    return [
        *filter(None, slots),
        *(token for token, place in game.placed.items() if place is city and token not in slots),
    ]


def blocks(game: State, stop: Stop, operator: Operator | None) -> bool:
    """Whether an operator's trains must end their run at a stop."""
    if not stop.is_city:
        return stop.kind == "offboard"
    if operator is None:
        return False
    for token in game.slots[stop]:
        if token is None or token.owner is operator or token.kind == "neutral":
            return False
    return stop not in cities_of(game, operator) and not lets_through(game, stop, operator)


@rule
def lets_through(game: State, city: Stop, operator: Operator) -> bool:
    """Whether an operator's trains may pass a city that is full of others' stations. It reads only the board."""
    return False


def reserved_slot(game: State, place: Stop | Hex, entity: Entity) -> int | None:
    """The slot that is held for an entity or for one of its companies."""
    for slot, holder in enumerate(game.reserved.get(place, ())):
        if holder and (holder is entity or game.owner.get(holder) is entity):
            return slot
    return None


def open_slots(game: State, city: Stop) -> list[int]:
    """The slots of a city that are neither taken nor reserved."""
    reserved = game.reserved.get(city, ())
    return [
        slot
        for slot, token in enumerate(game.slots[city])
        if not token and not (slot < len(reserved) and reserved[slot])
    ]


def slot_for(game: State, city: Stop, operator: Entity, *, squeeze: bool = False) -> int | None:
    """Where a token would go. A squeezed token makes a slot if none is open."""
    if not squeeze and (slot := reserved_slot(game, city, operator)) is not None:
        return slot
    return next(iter(open_slots(game, city)), len(game.slots[city]) if squeeze else None)


def reserve(game: State, hex: Hex, entity: Entity, city_number: int | None = None, slot: int | None = None) -> None:
    """Hold a slot in one city of a hex or, where the city is not yet known, somewhere on the hex."""
    cities = game.laid[hex].cities
    city = cities[0] if len(cities) == 1 else None if city_number is None else cities[city_number]
    if city and slot is None:
        slot = slot_for(game, city, entity)
    if city and slot is not None:
        before = game.reserved.get(city, ())
        game.reserved[city] = (*before[:slot], *[None] * (slot - len(before)), entity, *before[slot:])
    else:
        game.reserved[hex] = (*game.reserved.get(hex, ()), entity)


def release_reservation(game: State, city: Stop, entity: Entity) -> None:
    """Free one slot that was held for an entity."""
    if entity in (holders := game.reserved.get(city, ())):
        slot = holders.index(entity)
        game.reserved[city] = (*holders[:slot], None, *holders[slot + 1 :])


def delete_reservations(game: State, entity: Entity) -> None:
    """Drop all that is held for an entity. Later reservations in a city move up."""
    for place, holders in list(game.reserved.items()):
        if entity in holders:
            game.reserved[place] = tuple(holder for holder in holders if holder is not entity)


@rule
def is_held_for_others(game: State, hex: Hex, operator: Operator) -> bool:
    """Whether reservations on the hex as a whole keep an operator out."""
    holders, laid = game.reserved.get(hex), game.laid[hex]
    if not holders:
        return False
    policy = "never" if laid.preprinted else game.settings.tile_reservation_blocks_others
    if policy == "always" or (
        policy == "single_slot_cities" and any(len(game.slots[city]) == 1 for city in laid.cities)
    ):
        return operator not in holders
    return sum(holder is not operator for holder in holders) >= sum(len(open_slots(game, city)) for city in laid.cities)


def token_objection(
    game: State, city: Stop, operator: Operator, *, squeeze: bool = False, beside: bool = False, same_hex: bool = False
) -> str | None:
    """Why a city cannot take an operator's token, if it cannot. A token placed `beside` the slots needs none."""
    if not beside and slot_for(game, city, operator, squeeze=squeeze) is None:
        return f"{city.hex.id} has no free slot there"
    if not same_hex and any(own.hex is city.hex for own in cities_of(game, operator)):
        return f"{operator} already has a station on {city.hex.id}"
    if not squeeze and reserved_slot(game, city, operator) is None and is_held_for_others(game, city.hex, operator):
        return f"the free slots on {city.hex.id} are reserved"
    return None


def put(game: State, token: Token, city: Stop, *, squeeze: bool = False, beside: bool = False) -> None:
    """Set a token in a city, with no checks, and leave reservations as they are."""
    if not beside:
        slot = slot_for(game, city, token.owner, squeeze=squeeze)
        if slot is None:
            raise IllegalAction(f"{city.hex.id} has no slot for the token of {token.owner}")
        holders, slots = game.reserved.get(city, ()), game.slots[city]
        if slot == city.printed.slots == 1 and sum(holder is not None for holder in holders) == 2:
            slot, game.reserved[city] = 0, holders[::-1]  # Two homes share one slot: the first to come gets it.
        game.slots[city] = (*slots[:slot], *[None] * (slot - len(slots)), token, *slots[slot + 1 :])
    game.placed[token] = city
    game.reaches = None


def put_neutral(game: State, city: Stop) -> None:
    """Take up a slot with a token that is nobody's, and through which anyone may run."""
    put(game, Token(Operator("N"), 0, "neutral"), city)


def place(game: State, token: Token, city: Stop, *, squeeze: bool = False, beside: bool = False) -> None:
    """Set a token in a city, with no checks, using up its owner's reservation."""
    put(game, token, city, squeeze=squeeze, beside=beside)
    if city.hex in game.reserved:
        game.reserved[city.hex] = tuple(holder for holder in game.reserved[city.hex] if holder is not token.owner)
    release_reservation(game, city, token.owner)
    game.tell(events.StationPlaced(token.owner, city.hex.id))


def lift(game: State, token: Token) -> None:
    """Return a token to its charter."""
    if city := game.placed.pop(token, None):
        game.slots[city] = tuple(None if each is token else each for each in game.slots[city])
        game.reaches = None


def substitute(game: State, old: Token, new: Token) -> None:
    """Put a token in the very place of another, which returns to its charter."""
    city = game.placed[new] = game.placed.pop(old)
    game.slots[city] = tuple(new if each is old else each for each in game.slots[city])
    game.reaches = None


def ask_for_city(game: State, chooser: Entity, token: Token, hexes: Sequence[Hex]) -> None:
    """Hold up play until someone has put a token in a city of these hexes."""
    game.note("{} must choose a city for a token of {}", chooser, token.owner)
    PENDING[game] += (PendingToken(chooser, token, tuple(hexes)),)
    turns.reconsider(game)


@rule
def place_home_token(game: State, operator: Operator) -> None:
    """Place an operator's first token, unless it is placed, or ask where it goes."""
    token = next_token(game, operator)
    if token is None or game.tokens[operator][0] in game.placed:
        return
    homes = game.charter[operator].homes
    hex = game.rules.hexes.get(homes[0]) if len(homes) == 1 else None
    if hex is None or (reserved_slot(game, hex, operator) is not None and game.laid[hex].tile.paths):
        if all(pending.chooser is not operator for pending in PENDING[game]):
            choices = [hex] if hex else home_choices(game, operator)
            if choices is not None:
                ask_for_city(game, operator, token, choices)
        return
    cities = game.laid[hex].cities
    city = next((city for city in cities if reserved_slot(game, city, operator) is not None), cities[0])
    if not token_objection(game, city, operator) and token.price <= game.cash[operator]:
        place(game, token, city)
    elif home_token_squeezes(game):
        place(game, token, city, squeeze=True)


@rule
def home_choices(game: State, operator: Operator) -> Sequence[Hex] | None:
    """Where an operator with no one printed home may start; None if it places no home token."""
    raise IllegalAction(f"{operator} has no single home hex, and the title does not say how it gets one")


@rule
def home_token_squeezes(game: State) -> bool:
    """Whether a home token goes down even in a full city."""
    return False
