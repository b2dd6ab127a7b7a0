"""Who controls a corporation, through any chain of others, and what kind of corporation it is."""

from collections.abc import Sequence
from functools import lru_cache

from convert18.kit import (
    POOL,
    Corporation,
    Entity,
    GameTable,
    GameVar,
    Operator,
    RoundVar,
    State,
    certificates,
    ownership,
    turns,
)

OPERATED = GameVar[frozenset[Entity]](frozenset())  # Those that have finished a turn since they were started.
SPENT = RoundVar[frozenset[Entity]](frozenset())  # Those that do nothing more in this round.
# The site holds a turn open for whoever could start a closed historical corporation, at the lowest par.
CLOSED_AT = GameTable[Corporation, int](0)


def note_closure(game: State, corporation: Corporation) -> None:
    first = certificates.in_ipo(game, corporation)[0]
    shares = certificates.as_shares(game, corporation, first.percent)
    CLOSED_AT[game, corporation] = shares * game.charter[corporation].min_price


def is_major(game: State, corporation: Operator) -> bool:
    return game.charter[corporation].type == "major"


@lru_cache(maxsize=8)
def _historical(printed: State) -> frozenset[str]:
    return frozenset(card.sym for card in printed.rules.setup.corporations if card.extra["historical"])


def is_historical(game: State, corporation: Entity) -> bool:
    return corporation.id in _historical(game.rules.printed)


def concessions_last(game: State) -> bool:
    return int(game.phase.name) < 4


def is_conceded(game: State, corporation: Entity) -> bool:
    """Whether a concession still fixes who presides."""
    return concessions_last(game) and is_historical(game, corporation)


def chain(game: State, entity: Entity) -> list[Entity]:
    """The entity, its president, that one's president, and so on up to a player or the market."""
    links = [entity]
    while isinstance(links[-1], Corporation) and (owner := game.owner[links[-1]]) and owner not in links:
        links.append(owner)
    return links


def is_frozen(game: State, corporation: Entity) -> bool:
    return corporation in game.started and ownership.player_behind(game, corporation) is None


def controlled_percent(game: State, entity: Entity, corporation: Corporation) -> int:
    """What an entity's player holds, together with all the corporations that they control."""
    player = ownership.player_behind(game, entity)
    return sum(
        percent
        for holder, percent in game.percent[corporation].items()
        if percent and holder is not corporation and player and ownership.player_behind(game, holder) is player
    )


def investors(game: State, first: Entity | None) -> list[Entity]:
    """Each player in turn, followed by the corporations that they control."""
    behind = {corporation: ownership.player_behind(game, corporation) for corporation in game.corporations}
    return [
        each
        for player in turns.clockwise_from(game, first)
        for each in (player, *(corporation for corporation in behind if behind[corporation] is player))
    ]


def stake(game: State, holder: Entity, corporations: Sequence[Corporation]) -> int:
    return sum(certificates.percent_held(game, holder, each) for each in corporations)


def shareholders(game: State, first: Entity, corporations: Sequence[Corporation]) -> list[Entity]:
    """The order in which shares are exchanged. The market and frozen corporations come last."""
    everyone = [*investors(game, first), POOL, *(each for each in game.corporations if is_frozen(game, each))]
    return [each for each in everyone if each not in corporations and stake(game, each, corporations)]


def speaker(game: State, corporation: Entity, otherwise: Entity) -> Entity:
    """Who answers for a corporation that may be frozen."""
    return corporation if ownership.player_behind(game, corporation) else otherwise
