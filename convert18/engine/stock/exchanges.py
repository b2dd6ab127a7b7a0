"""Private companies that are handed in for a share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from typing_extensions import override

from convert18.engine.actions import BuyShares
from convert18.engine.entities import POOL, Company, Entity
from convert18.engine.hooks import rule
from convert18.engine.privates import abilities, companies
from convert18.engine.state import State
from convert18.engine.step import CompanyStep, Offers, refuse_if
from convert18.engine.stock import certificates, trading
from convert18.engine.stock.certificates import Bundle
from convert18.engine.stock.stock_turn import form_objection, take_shares
from convert18.errors import IllegalAction

__all__ = ["exchangeable"]


@rule
def exchangeable(game: State, company: Entity) -> Iterable[Bundle]:
    """Every certificate that a company's exchange ability covers."""
    for ability in abilities.usable(game, company, "exchange")[:1]:
        named, sources = ability.corporations, ability.sources
        for corporation in game.corporations:
            if named == "any" or (corporation in game.started if named == "ipoed" else corporation.id in named):
                for cert in certificates.in_ipo(game, corporation):
                    if not cert.president and ("ipo" if cert.buyable else "reserved") in sources:
                        yield Bundle.of(certificates.ipo_holder(game, corporation), cert)
                if "market" in sources:
                    yield from (Bundle.of(POOL, cert) for cert in certificates.held(game, POOL, corporation))


class ExchangeStep(CompanyStep):
    """A company is handed in for a share."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if not isinstance(entity, Company) or not abilities.has(game, entity, "exchange"):
            return ()
        return (BuyShares,) if next(self.list_buy_shares(game, entity), None) else ()

    def on_offer(self, game: State, company: Entity) -> Iterator[Bundle]:
        return iter(exchangeable(game, company))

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
        alike = [each.certs for each in self.on_offer(game, company) if each.corporation is bundle.corporation]
        if not alike or not (game.trusting or bundle.certs in alike):
            raise IllegalAction(f"{company} cannot be exchanged for that certificate")
        refuse_if(form_objection(game, bundle) or trading.gain_objection(game, owner, bundle, True))
        take_shares(game, owner, bundle, 0)
        companies.close(game, company)
