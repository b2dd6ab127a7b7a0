"""Selling a private company to a player, with all that comes with it."""

from __future__ import annotations

from convert18.engine import events, money
from convert18.engine.entities import BANK, Company, Entity
from convert18.engine.hooks import rule
from convert18.engine.privates import abilities, companies
from convert18.engine.state import State
from convert18.engine.stock import gifts, trading
from convert18.engine.variables import RoundVar
from convert18.errors import IllegalAction

__all__ = ["AWAITING_PAR", "hand_out_gifts", "sell_to_player"]

AWAITING_PAR = RoundVar[tuple[Company, ...]](())  # Bought with a presidency whose par price is not yet set.


@rule
def sell_to_player(game: State, company: Company, player: Entity, price: int) -> None:
    """Complete a player's purchase of a company, with all that comes with it."""
    seller = game.owner[company] or BANK
    money.pay(game, player, price, seller)
    companies.give(game, company, player)
    game.tell(events.CompanyBought(player, company, seller, price))
    hand_out_gifts(game, company, player)


@rule
def hand_out_gifts(game: State, company: Company, player: Entity) -> None:
    """Give a player what comes with a company. On the site that happens at every sale, not only the first."""
    if objection := gifts.gift_objection(game, company):
        raise IllegalAction(objection)
    for bundle in gifts.gift_shares(game, company):
        if bundle.presidents_cert:
            AWAITING_PAR[game] += (company,)
        else:
            trading.buy(game, player, bundle, 0)
    for ability in abilities.usable(game, company, "acquire_company"):
        sell_to_player(game, game.rules.companies[ability.company or ""], player, 0)
