"""A railway's concession: the route that it must build in its first turn, and the train that it must then buy."""

from collections.abc import Mapping, Sequence
from typing import Any

from convert18.kit import (
    POOL,
    Bundle,
    Corporation,
    Entity,
    GameTable,
    GameVar,
    Hex,
    State,
    Tile,
    money,
    phases,
    presidency,
)
from convert18.rules.g_1873.charters import card, is_railway

BUILT = GameVar[frozenset[Entity]](frozenset())  # The railways that have built their routes.
FULFILLED = GameVar[frozenset[Entity]](frozenset())  # Those that have had their first train too.
HASTENED = GameVar[frozenset[Entity]](frozenset())  # Those that come a phase early, since others built on their routes.
ADVANCED_COSTS = GameTable[Hex, int](0)  # What the bank has refunded to such builders.


def routes_of(game: State, operator: Entity) -> Sequence[Sequence[str]]:
    return card(game, operator).get("concession_routes") or ()


def plan_for(game: State, hex: Hex) -> Mapping[str, Any] | None:
    """Whose route needs a tile on a hex, which tile, and between which exits."""
    plans: Mapping[str, Mapping[str, Any]] = game.rules.constants["CONCESSION_TILES"]
    return plans.get(hex.id)


def hexes_to_build(game: State, railway: Entity) -> dict[Hex, Sequence[int]]:
    plans = game.rules.constants["CONCESSION_TILES"].items()
    return {game.rules.hexes[name]: plan["exits"] for name, plan in plans if plan["entity"] == railway.id}


def joins(tile: Tile, exits: Sequence[int]) -> bool:
    """Whether a train could cross a tile between two exits."""
    ways = (*tile.stop_exits, *(frozenset(path.edges) for path in tile.paths))
    return any(way.issuperset(exits) for way in ways)


def is_on_offer(game: State, corporation: Corporation) -> bool:
    if corporation in game.started or not is_railway(game, corporation):
        return False
    return phases.has_reached(
        game, str(int(card(game, corporation)["concession_phase"]) - (corporation in HASTENED[game]))
    )


def is_unbuilt(game: State, operator: Entity) -> bool:
    return bool(routes_of(game, operator)) and operator not in BUILT[game]


def is_pending(game: State, operator: Entity) -> bool:
    return is_railway(game, operator) and operator not in FULFILLED[game]


def hasten(game: State, railway: Corporation) -> None:
    if railway not in game.started and not card(game, railway)["advanced"] and railway not in HASTENED[game]:
        HASTENED[game] |= {railway}
        game.note("The concession of {} comes a phase early", railway)


def note_if_built(game: State, railway: Entity) -> bool:
    """Say whether a railway's route has just been finished. It then pays for the tiles that others laid on it."""
    if not is_unbuilt(game, railway):
        return False
    needed = hexes_to_build(game, railway)
    if not all(set(exits) <= set(game.laid[hex].tile.exits) for hex, exits in needed.items()):
        return False
    BUILT[game] |= {railway}
    game.note("{} has built its concession route", railway)
    if owed := sum(ADVANCED_COSTS[game, hex] for hex in needed):
        money.pay(game, railway, owed)
        game.note("{} pays {:$} for the parts that others built", railway, owed)
    return True


def fulfil(game: State, railway: Entity) -> None:
    """Only now can a railway's founder lose the presidency."""
    if isinstance(railway, Corporation) and is_pending(game, railway):
        FULFILLED[game] |= {railway}
        game.note("{} has fulfilled its concession", railway)
        presidency.settle_presidency(game, Bundle(railway, POOL, (), 0), POOL)
