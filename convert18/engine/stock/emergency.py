"""Raising money in an emergency, by selling shares outside a stock round."""

from __future__ import annotations

from collections.abc import Iterator

from typing_extensions import override

from convert18.engine.actions import SellShares
from convert18.engine.entities import Corporation, Entity
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.step import Step, refuse_if
from convert18.engine.stock import certificates, operators, presidency, sale_timing, trading
from convert18.engine.stock.certificates import Bundle
from convert18.engine.stock.stock_turn import form_objection
from convert18.errors import IllegalAction

__all__ = ["emergency_issuable"]


@rule
def emergency_issuable(game: State, corporation: Corporation) -> list[Bundle]:
    """What a corporation may issue to pay for a train that it must buy."""
    return []


class EmergencySelling(Step):
    """A subclass says how much is lacking."""

    def shortfall(self, game: State, seller: Entity) -> int:
        raise NotImplementedError

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        if bundle.holder is not seller:
            return "the certificates are not the seller's"
        if not sale_timing.is_time_to_sell(game, seller, bundle):
            return "it is too early to sell that corporation"
        return self.bundle_objection(game, bundle) or self.excess_objection(game, bundle)

    def bundle_objection(self, game: State, bundle: Bundle) -> str | None:
        seller, corporation = bundle.holder, bundle.corporation
        if not presidency.can_dump(game, bundle):
            return "nobody holds enough to take over the presidency"
        if not certificates.fits_in_pool(game, bundle):
            return "the market cannot hold that much"
        if game.owner[corporation] is seller and self.must_keep_presidency(game, corporation):
            left = certificates.percent_held(game, seller, corporation) - bundle.percent
            if left < certificates.largest_rival_stake(game, seller, corporation):
                return "an emergency sale may not change that corporation's president"
        return None

    def must_keep_presidency(self, game: State, corporation: Corporation) -> bool:
        return not game.settings.ebuy_pres_swap or corporation is self.actor(game)

    def excess_objection(self, game: State, bundle: Bundle) -> str | None:
        if game.settings.ebuy_sell_more_than_needed:
            return None
        smallest = min(certificates.price_of(game, Bundle.of(bundle.holder, cert)) for cert in bundle.certs)
        if certificates.price_of(game, bundle) - smallest >= self.shortfall(game, bundle.holder):
            return "that is more than needs to be sold"
        return None

    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        for corporation in game.corporations:
            for bundle in certificates.bundles(game, seller, corporation):
                if not self.sale_objection(game, seller, bundle):
                    yield SellShares(seller, bundle)

    def on_sell_shares(self, game: State, action: SellShares) -> None:
        bundle = action.shares
        if bundle.corporation not in game.started:
            raise IllegalAction(f"{bundle.corporation} has no share price yet")
        refuse_if(form_objection(game, bundle) or self.sale_objection(game, action.entity, bundle))
        trading.sell_and_drop_price(game, bundle)
        operators.reorder_remaining_operators(game)
