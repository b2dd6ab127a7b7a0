"""Who is who: mines, public mining companies, railways and the state railway, each known by its card."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from convert18.kit import POOL, Corporation, Entity, GameTable, GameVar, Hex, Minor, State

MINES = GameTable[Entity, tuple[Minor, ...]](())  # A public mining company's, in the order of its slots.
CLOSED = GameVar[frozenset[Minor]](frozenset())
CONNECTED = GameVar[frozenset[Minor]](frozenset())  # The mines from which track leads to the state network.


def card(game: State, operator: Entity) -> Mapping[str, Any]:
    return _cards(game.rules)[operator]


@lru_cache(maxsize=16)
def _cards(rules: Any) -> dict[Entity, Mapping[str, Any]]:
    return {
        **{rules.minors[each.sym]: {"type": "minor", **each.extra["extended"]} for each in rules.setup.minors},
        **{rules.corporations[each.sym]: each.extra["extended"] for each in rules.setup.corporations},
    }


def is_railway(game: State, operator: Entity) -> bool:
    return bool(card(game, operator)["type"] == "railway")


def is_public_mine(game: State, operator: Entity) -> bool:
    return bool(card(game, operator)["type"] == "mine")


def is_state_railway(game: State, operator: Entity) -> bool:
    return bool(card(game, operator)["type"] == "external")


def is_local_railway(game: State, operator: Entity) -> bool:
    """The one railway with no concession route needs no train, and always earns its home's revenue."""
    return is_railway(game, operator) and not card(game, operator)["concession_routes"]


def state_railway(game: State) -> Corporation:
    return next(each for each in game.corporations if is_state_railway(game, each))


def in_receivership(game: State, operator: Entity) -> bool:
    return game.owner[operator] is POOL and not is_state_railway(game, operator)


def mines_of(game: State, operator: Entity) -> tuple[Minor, ...]:
    """The mines that an operator works."""
    return (operator,) if isinstance(operator, Minor) else MINES[game, operator]


def face_value(game: State, mine: Minor) -> int:
    return int(card(game, mine)["value"])


def is_blankenburg(game: State, hex: Hex) -> bool:
    return game.laid[hex].tile.label == "B"
