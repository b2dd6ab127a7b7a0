"""When the site holds a stock turn open for a purchase from another player.

It judges a player's whole portfolio by two samples, the first certificate and the first small one. "First" is by
the order in which its engine happened to look at that player's holdings, so that order is followed here.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from convert18.engine.entities import Corporation, Entity
from convert18.engine.state import State
from convert18.engine.stock import certificates, trading
from convert18.engine.stock.certificates import Bundle
from convert18.engine.variables import GameTable

if TYPE_CHECKING:
    from convert18.engine.stock.stock_turn import StockTurnStep

_LOOKED_AT = GameTable[Entity, tuple[Corporation, ...]](())


def note_portfolio(step: StockTurnStep, game: State, player: Entity) -> None:
    """Called whenever a player's choices are worked out."""
    seen = list(_portfolio_order(game, player))
    for corporation in game.corporations:
        if corporation in game.started:
            seen.append(corporation)
            if any(step.sellable(game, player, corporation)):
                seen += game.corporations
                break
    if not step.has_bought(game):
        for corporation in game.corporations:
            if corporation not in game.started and step.can_afford(
                game, player, step.founding_bundle(game, corporation)
            ):
                seen.append(corporation)
                if not trading.gain_objection(game, player, step.founding_bundle(game, corporation), False):
                    break
    _LOOKED_AT[game, player] = tuple(dict.fromkeys(seen))


def _portfolio_order(game: State, player: Entity) -> tuple[Corporation, ...]:
    held = (corporation for corporation in game.corporations if certificates.held(game, player, corporation))
    return tuple(dict.fromkeys((*_LOOKED_AT[game, player], *held)))


def may_approach(step: StockTurnStep, game: State, buyer: Entity, seller: Entity) -> bool:
    corporations = _portfolio_order(game, seller)
    held = [Bundle.of(seller, cert) for each in corporations for cert in certificates.held(game, seller, each)]
    if not held or step.turn_objection(game, buyer, held[0]):
        return False
    smallest = min(held, key=lambda bundle: bundle.percent)
    return step.can_afford(game, buyer, smallest) and not trading.gain_objection(game, buyer, smallest, False)
