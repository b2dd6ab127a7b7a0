"""Corporations that issue shares or buy them back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from typing_extensions import override

from convert18.engine import money
from convert18.engine.actions import Action, BuyShares, Pass, SellShares
from convert18.engine.entities import Corporation, Entity
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.step import Offers, Step
from convert18.engine.stock import certificates, trading
from convert18.engine.stock.certificates import Bundle
from convert18.errors import IllegalAction

__all__ = ["issue", "one_of"]


@rule
def issue(game: State, bundle: Bundle) -> None:
    """Sell a corporation's own shares in its turn. Usually that leaves the share price where it is."""
    trading.sell(game, bundle)


class IssueStep(Step):
    """The operating corporation issues shares or buys them back, once."""

    task = "issue or redeem shares"
    kinds: ClassVar[tuple[type[Action], ...]] = (BuyShares, SellShares)  # A step that only issues has no `BuyShares`.

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if isinstance(entity, Corporation) and entity is self.actor(game):
            for kind, bundles in ((BuyShares, trading.redeemable), (SellShares, trading.issuable)):
                if kind in self.kinds and bundles(game, entity):
                    yield from (kind, Pass) if self.blocks else (kind,)

    @override
    def could_offer(self, kind: type[Action]) -> bool:
        never_passes = not self.blocks and type(self).offers is IssueStep.offers
        return not (kind is Pass and never_passes) and super().could_offer(kind)

    def list_buy_shares(self, game: State, corporation: Corporation) -> list[BuyShares]:
        return [BuyShares(corporation, bundle) for bundle in trading.redeemable(game, corporation)]

    def list_sell_shares(self, game: State, corporation: Corporation) -> list[SellShares]:
        return [SellShares(corporation, bundle) for bundle in trading.issuable(game, corporation)]

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        assert isinstance(action.entity, Corporation)
        bundle = one_of(game, action.shares, trading.redeemable(game, action.entity))
        trading.buy(game, action.entity, bundle, certificates.price_of(game, bundle))
        self.finish(game)

    def on_sell_shares(self, game: State, action: SellShares) -> None:
        assert isinstance(action.entity, Corporation)
        issue(game, one_of(game, action.shares, trading.issuable(game, action.entity)))
        self.finish(game)


def one_of(game: State, bundle: Bundle, allowed: Sequence[Bundle]) -> Bundle:
    """Refuse a bundle unless it is the twin of an allowed one, whose price it then has.

    Trust covers its size and price, but not whose shares they are or who holds them.
    """
    if game.trusting and any(
        (each.corporation, each.holder) == (bundle.corporation, bundle.holder) for each in allowed
    ):
        return bundle
    for each in allowed:
        same = (each.corporation, each.holder, each.percent, each.change_due, each.presidents_cert)
        if same == (bundle.corporation, bundle.holder, bundle.percent, bundle.change_due, bundle.presidents_cert):
            if bundle.share_price not in (None, price := certificates.unit_price(game, each)):
                raise IllegalAction(f"the price of a share is {money.as_text(game, price)}")
            return bundle._replace(share_price=each.share_price)
    raise IllegalAction(f"{bundle.percent}% of {bundle.corporation} cannot change hands now")
