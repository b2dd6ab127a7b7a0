"""What an operating corporation does with shares: it redeems, buys others', sells them again, and issues."""

from collections.abc import Iterator, Sequence

from convert18.kit import (
    POOL,
    Bundle,
    BuyShares,
    CorporateBuyShares,
    Corporation,
    Entity,
    IssueStep,
    Offers,
    Pass,
    Rulebook,
    SellShares,
    State,
    Step,
    TurnVar,
    certificates,
    issues,
    market,
    override,
    trading,
)
from convert18.mechanics import treasury_shares
from convert18.mechanics.standard_steps import CorporateSellStep
from convert18.rules.g_18_mt import stock, takeover

_BOUGHT_INTO = TurnVar[Corporation | None](None)


def corporations_deal_in_shares(book: Rulebook) -> None:
    book.use_steps(RedeemShares=_RedeemStep, IssueShares=_IssueStep)
    book.use_steps(CorporateBuyShares=_BuyStep, CorporateSellShares=_SellStep)
    book.replace(trading.issuable, _issuable)
    book.replace(trading.redeemable, treasury_shares.affordable_in_market)


def _average_price(game: State, bundle: Bundle) -> float:
    """Each share of an issue fetches a row less than the last."""
    shares = certificates.share_count(game, bundle)
    return sum([market.cell_after(game, bundle.corporation, "down", drops).price for drops in range(shares)]) / shares


def _issuable(game: State, corporation: Corporation) -> list[Bundle]:
    bundles = treasury_shares.fitting_in_market(game, corporation)
    return [bundle._replace(share_price=int(_average_price(game, bundle))) for bundle in bundles]


def issue(game: State, bundle: Bundle, allowed: Sequence[Bundle]) -> None:
    """The site's server rounds the average price down, and its pages do not. Game files may have either."""
    issues.one_of(game, bundle._replace(share_price=None), allowed)
    is_exact = bundle.percent > 0 and bundle.share_price == _average_price(game, bundle)
    trading.sell_and_drop_price(game, bundle if is_exact else issues.one_of(game, bundle, allowed))


class _RedeemStep(IssueStep):
    task = "redeem shares"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        may_act = isinstance(entity, Corporation) and entity is self.actor(game) and trading.redeemable(game, entity)
        return (BuyShares, Pass) if may_act else ()


class _IssueStep(IssueStep):
    """As often as it likes."""

    task = "issue shares"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        may_act = isinstance(entity, Corporation) and entity is self.actor(game) and trading.issuable(game, entity)
        return (SellShares, Pass) if may_act else ()

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        assert isinstance(action.entity, Corporation)
        issue(game, action.shares, trading.issuable(game, action.entity))


class _BuyStep(Step):
    """Any number of shares of one other corporation, from the market or from the buyer's president."""

    task = "buy shares of another corporation"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        may_act = entity is self.actor(game) and entity in game.last_run and next(self.on_offer(game, entity), None)
        return (CorporateBuyShares, Pass) if may_act else ()

    def on_offer(self, game: State, buyer: Entity) -> Iterator[Bundle]:
        chosen = _BOUGHT_INTO[game]
        for corporation in (chosen,) if chosen else game.corporations:
            if corporation is not buyer and corporation in game.started:
                if game.price[corporation].price <= game.cash[buyer]:
                    for holder in (POOL, game.owner[buyer] or POOL):
                        ordinary = [cert for cert in certificates.held(game, holder, corporation) if not cert.president]
                        yield from (Bundle.of(holder, cert) for cert in ordinary[:1])

    def list_corporate_buy_shares(self, game: State, buyer: Entity) -> list[CorporateBuyShares]:
        return [CorporateBuyShares(buyer, bundle) for bundle in self.on_offer(game, buyer)]

    def on_corporate_buy_shares(self, game: State, action: CorporateBuyShares) -> None:
        buyer = action.entity
        bundle = issues.one_of(game, action.shares, list(self.on_offer(game, buyer)))
        trading.buy(game, buyer, bundle, certificates.price_of(game, bundle))
        _BOUGHT_INTO[game] = bundle.corporation
        if not self.offers(game, buyer):
            self.finish(game)
        takeover.carry_out_all(game)


class _SellStep(CorporateSellStep):
    """Any holding that was not added to in this turn, however full the market is."""

    task = "sell shares of other corporations"

    @override
    def sellable(self, game: State, seller: Entity) -> list[Bundle]:
        assert isinstance(seller, Corporation)
        older = (each for each in stock.holdings(game, seller) if each is not _BOUGHT_INTO[game])
        return [bundle for corporation in older for bundle in certificates.bundles(game, seller, corporation)]
