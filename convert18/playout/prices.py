"""What random play will pay."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from convert18.engine.actions import (
    Action,
    Bid,
    BuyCompany,
    Par,
    Priced,
)
from convert18.engine.entities import Entity, Player, Terms
from convert18.engine.play.auction import BIDS
from convert18.engine.state import State
from convert18.mechanics.moves.companies import MoveBid
from convert18.mechanics.moves.trains import ReassignTrains


def at_some_price(game: State, action: Action, random: Random) -> Action:
    """The action at one of its prices that makes some sense."""
    if not isinstance(action, Priced) or len(action.prices) < 2:
        return action
    prices: Sequence[int] = action.prices
    if isinstance(action, Bid):
        # A corporation that is started by bid keeps the money, and needs it.
        is_founding = action.corporation and ReassignTrains.type not in game.rules.notation.kinds
        stretch = 120 if is_founding and not _obliges(game, action.lot) else 15 if game.rules.trains else 1
        prices = prices[: stretch // action.price_step + 1]
        prices = [price for price in prices if not overreaches(game, action.at_price(price))] or prices[:1]
    elif isinstance(action, MoveBid):
        prices = prices[:2]
    elif isinstance(action, BuyCompany) and isinstance(action.entity, Player):
        prices = prices[: game.terms[action.company].value + 1]
    return action.at_price(random.choice(prices))


def _obliges(game: State, corporation: Entity) -> bool:
    """Whether a corporation comes with a worthless company of its name: an obligation to float it."""
    obligation = game.rules.companies.get(corporation.id)
    return obligation is not None and game.terms.get(obligation) == Terms()


def overreaches(game: State, action: Action) -> bool:
    """Whether the bidder could not pay if all their bids won, or could not float a corporation that they then must."""
    if isinstance(action, Bid | Par) and (corporation := action.corporation) and _obliges(game, corporation):
        charter = game.charter[corporation]
        shares, cash = charter.float_percent // charter.share_percent, game.cash[action.entity]
        if isinstance(action, Par):
            return shares * action.share_price.price > cash
        return action.price + shares * charter.min_price > cash
    if not isinstance(action, Bid) or not game.settings.only_highest_bid_committed:
        return False
    others = sum(bid.price for bid in BIDS[game] if bid.bidder is action.entity and bid.lot is not action.lot)
    return others > 0 and others + action.price > game.cash[action.entity]
