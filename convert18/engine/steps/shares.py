"""Shares that change hands outside a player's stock turn: exchanges, issues and redemptions."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from convert18.engine import abilities, certificates, companies, money, trading
from convert18.engine.actions import BuyShares, Pass, SellShares
from convert18.engine.certificates import Bundle
from convert18.engine.entities import POOL, Company, Corporation, Entity
from convert18.engine.state import State
from convert18.engine.step import CompanyStep, Offers, Step, refuse_if
from convert18.engine.steps.stock import form_objection, take_shares
from convert18.errors import IllegalAction


class ExchangeStep(CompanyStep):
    """A company is handed in for a share."""

    def offers(self, game: State, entity: Entity) -> Offers:
        if not isinstance(entity, Company) or not abilities.has(game, entity, "exchange"):
            return ()
        return (BuyShares,) if next(self.list_buy_shares(game, entity), None) else ()

    def on_offer(self, game: State, company: Entity) -> Iterator[Bundle]:
        """Every certificate that the company's ability covers."""
        for ability in abilities.usable(game, company, "exchange")[:1]:
            named, sources = ability["corporations"], ability["from"]
            for corporation in game.corporations:
                if named == "any" or (corporation in game.started if named == "ipoed" else corporation.id in named):
                    for cert in certificates.held(game, corporation, corporation):
                        if not cert.president and ("ipo" if cert.buyable else "reserved") in sources:
                            yield Bundle.of(corporation, cert)
                    if "market" in sources:
                        yield from (Bundle.of(POOL, cert) for cert in certificates.held(game, POOL, corporation))

    def list_buy_shares(self, game: State, company: Entity) -> Iterator[BuyShares]:
        owner, seen = game.owner[company], set()
        for bundle in self.on_offer(game, company):
            twins = (bundle.corporation, bundle.holder, bundle.percent, bundle.certs[0].buyable)
            if owner and twins not in seen and not trading.gain_objection(game, owner, bundle, True):
                yield BuyShares(company, bundle)
            seen.add(twins)

    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        company, bundle = action.entity, action.shares
        owner = game.owner[company]
        assert owner and isinstance(company, Company)
        if not game.trusting and all(bundle.certs != each.certs for each in self.on_offer(game, company)):
            raise IllegalAction(f"{company} cannot be exchanged for that certificate")
        refuse_if(form_objection(game, bundle) or trading.gain_objection(game, owner, bundle, True))
        take_shares(game, owner, bundle, 0)
        companies.close(game, company)


class IssueStep(Step):
    """The operating corporation issues shares or buys them back, once."""

    task = "issue or redeem shares"

    def offers(self, game: State, entity: Entity) -> Offers:
        if isinstance(entity, Corporation) and entity is self.actor(game):
            for kind, bundles in ((BuyShares, trading.redeemable), (SellShares, trading.issuable)):
                if bundles(game, entity):
                    yield from (kind, Pass) if self.blocks else (kind,)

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
        trading.sell(game, one_of(game, action.shares, trading.issuable(game, action.entity)))
        self.finish(game)


def one_of(game: State, bundle: Bundle, allowed: Sequence[Bundle]) -> Bundle:
    """Refuse a bundle unless it is the twin of an allowed one, whose price it then has."""
    if game.trusting:
        return bundle
    for each in allowed:
        same = (each.corporation, each.holder, each.percent, each.change_due, each.presidents_cert)
        if same == (bundle.corporation, bundle.holder, bundle.percent, bundle.change_due, bundle.presidents_cert):
            if bundle.share_price not in (None, price := certificates.unit_price(game, each)):
                raise IllegalAction(f"the price of a share is {money.as_text(game, price)}")
            return bundle._replace(share_price=each.share_price)
    raise IllegalAction(f"{bundle.percent}% of {bundle.corporation} cannot change hands now")
