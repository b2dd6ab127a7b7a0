"""Who decides for an entity, and who must agree to an action. Neither limits what a game file may hold."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from convert18.engine import ownership, turns
from convert18.engine.actions import Action
from convert18.engine.board.graph import Hex
from convert18.engine.entities import Corporation, Entity, Player
from convert18.engine.hooks import is_standard, rule
from convert18.engine.privates import abilities
from convert18.engine.state import State

__all__ = ["consenter", "counterparty", "decider", "decider_for", "imposed"]

_GUARD = "blocks_hexes_consent"
_COMPANY_DEALS = frozenset({"buy_company", "corporate_buy_company", "acquire_company"})
_SHARE_DEALS = frozenset({"buy_shares", "corporate_buy_shares"})
_OPERATOR_DEALS = frozenset({"merge", "buy_corporation"})
_DEALS = _COMPANY_DEALS | _SHARE_DEALS | _OPERATOR_DEALS | {"buy_train", "buy_token"}


@rule
def decider_for(game: State, entity: Entity) -> Player:
    """The seated player who decides for an entity: its owner or, with none, its largest holder, or else priority."""
    if player := ownership.player_behind(game, entity):
        return player
    held = game.percent.get(entity, {}) if isinstance(entity, Corporation) else {}
    return max(game.players, key=lambda player: (player not in game.bankrupt, held.get(player, 0)))


@rule
def counterparty(game: State, action: Action) -> Entity | None:
    """Whose property an action takes, or whose leave it needs. If a rival decides for them, that rival must agree."""
    deal: Any = action  # Kinds go by their names, since some are defined by mechanics.
    if action.type == "buy_train":
        return game.train_owner.get(deal.train)
    if action.type in _SHARE_DEALS:
        return deal.shares.holder if isinstance(deal.shares.holder, Player) else None
    if action.type in _COMPANY_DEALS:
        return game.owner.get(deal.company)
    if action.type in _OPERATOR_DEALS:
        return deal.corporation or deal.minor  # type: ignore[no-any-return]
    if action.type == "buy_token":
        tokens = game.slots.get(deal.city, ())
        return token.owner if 0 <= deal.slot < len(tokens) and (token := tokens[deal.slot]) else None
    return _guardian(game, deal.hex, action.entity) if action.type == "lay_tile" else None


def _guardian(game: State, hex: Hex, builder: Entity) -> Entity | None:
    """A rival's company or operator without whose leave nobody builds on a hex."""
    for holder in _guardians(game):
        guarded = any(hex.id in ability.hexes for ability in abilities.usable(game, holder, _GUARD))
        if guarded and holder not in game.closed and _rival(game, builder, holder):
            return holder
    return None


def _guardians(game: State) -> list[Entity]:
    return [ability.holder for held in game.abilities.values() for ability in held if ability.kind == _GUARD]


def _rival(game: State, entity: Entity, other: Entity | None) -> Player | None:
    if other is None or ownership.player_behind(game, other) is None:
        return None
    player = decider_for(game, other)
    return None if player is decider_for(game, entity) else player


def imposed(*kinds: type[Action]) -> Callable[[State, Action, Entity | None], Entity | None]:
    """For `book.adjust(seats.counterparty, seats.imposed(Merge))`: nobody may refuse these kinds of action."""
    return lambda game, action, party: None if isinstance(action, kinds) else party


def decider(game: State) -> Player | None:
    """The player who must decide now."""
    actor = None if game.finished else turns.acting(game)
    return decider_for(game, actor) if actor else None


def consenter(game: State, action: Action) -> Player | None:
    """The rival who must agree to an action, if any must."""
    return _rival(game, action.entity, counterparty(game, action))


def own_actions(game: State, player: Player, listed: Sequence[Action]) -> list[Action]:
    """Those that are a player's to take, deals among them."""
    own = {entity for entity in {action.entity for action in listed} if decider_for(game, entity) is player}
    return [action for action in listed if action.entity in own]


def may_be_deal(game: State, kind: str) -> bool:
    """Whether any action of a type could need consent now: a quick test before a slow one."""
    return kind in _DEALS or not is_standard(game, counterparty) or (kind == "lay_tile" and bool(_guardians(game)))


def mark_deals(game: State, listed: Sequence[Action]) -> None:
    """Set `consent` on listed actions. A decider who has nothing but deals is forced into one, and asks nobody."""
    kinds = {kind for kind in {action.type for action in listed} if may_be_deal(game, kind)}
    suspects = [action for action in listed if action.type in kinds] if kinds else ()
    deals = [(action, rival) for action in suspects if (rival := consenter(game, action))]
    for action, rival in deals:
        action.consent = rival
    if deals:
        player = decider(game)
        if not any(not each.consent and decider_for(game, each.entity) is player for each in reversed(listed)):
            for action, _ in deals:
                if decider_for(game, action.entity) is player:
                    action.consent = None
