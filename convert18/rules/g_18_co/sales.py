"""Selling shares: the narrow gauge's double certificates, and the optional falling price for unproven corporations."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from convert18.kit import (
    BANK,
    POOL,
    Action,
    Bundle,
    Certificate,
    Corporation,
    Entity,
    Player,
    Rulebook,
    SellShares,
    State,
    StockTurnStep,
    certificates,
    events,
    market,
    money,
    override,
    presidency,
    refuse_if,
    standard,
    stock_turn,
    trading,
)
from convert18.mechanics import sliding_prices


def double_certificates(book: Rulebook) -> None:
    book.use_steps(BuySellParShares=_StockStep)
    book.adjust(certificates.bundles, _whole_certificates)
    book.replace(presidency.certs_for_swap, _most_certificates)


def _has_doubles(game: State, corporation: Corporation) -> bool:
    return len(game.rules.printed.certs[corporation][corporation]) < game.charter[corporation].total_shares - 1


def _whole_certificates(game: State, holder: Entity, corporation: Corporation, usual: list[Bundle]) -> list[Bundle]:
    """Each amount that whole certificates make up: without the presidency if it can be, and in the smallest ones."""
    if len(usual) < 2 or not _has_doubles(game, corporation):
        return usual
    held = sorted(certificates.held(game, holder, corporation), key=lambda cert: (cert.president, cert.percent))
    ways = (Bundle.of(holder, *certs) for size in range(len(held), 0, -1) for certs in combinations(held, size))
    best: dict[int, Bundle] = {}
    for bundle in sorted(ways, key=lambda way: (bool(way.presidents_cert), way.percent)):
        best.setdefault(bundle.percent, bundle)
    return list(best.values())


def _most_certificates(game: State, president: Entity, corporation: Corporation) -> Sequence[Certificate]:
    held, office = certificates.held(game, president, corporation), game.charter[corporation].president_percent
    ways = (certs for size in (2, 1) for certs in combinations(held, size))
    return next(certs for certs in ways if sum([cert.percent for cert in certs]) == office)


class _StockStep(StockTurnStep):
    """Half of a double certificate is sold by taking a single one from the market in change."""

    @override
    def choices(self, game: State, entity: Entity, kind: type[Action]) -> Iterable[Action]:
        listed = super().choices(game, entity, kind)
        return [*listed, *self._swaps(game, entity)] if kind is SellShares else listed

    def _swaps(self, game: State, seller: Entity) -> Iterator[SellShares]:
        for corporation in game.corporations:
            if _has_doubles(game, corporation):
                for change in certificates.one_of_each_size(game, POOL, corporation):
                    for bundle in certificates.bundles(game, seller, corporation):
                        sale = SellShares(seller, bundle._replace(share_price=None), change)
                        if not self._swap_objection(game, sale, change):
                            yield sale

    def _swap_objection(self, game: State, sale: SellShares, change: Bundle) -> str | None:
        bundle = sale.shares
        unit = game.charter[bundle.corporation].share_percent
        if (change.corporation, change.holder, change.percent) != (bundle.corporation, POOL, unit):
            return "the change must be a single share from the market"
        if bundle.change_due or all(cert.president or cert.percent == unit for cert in bundle.certs):
            return "change is given only for a double certificate"
        net = bundle._replace(percent=bundle.percent - unit)
        return standard(stock_turn.price_objection)(game, bundle) or self.sale_objection(game, sale.entity, net)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        seller, bundle, change = action.entity, action.shares, action.swap
        if change is None:
            super().on_sell_shares(game, action)
            return
        refuse_if(self._swap_objection(game, action, change))
        corporation = bundle.corporation
        net = bundle._replace(percent=bundle.percent - change.percent)
        drop = trading.price_drop(game, net, game.owner[corporation] is seller)
        price = certificates.price_of(game, net)
        game.tell(events.SharesSold(seller, corporation, net.percent, price))
        money.pay(game, BANK, price, seller)
        certificates.hand_over(game, change.certs, POOL, seller)
        trading.transfer(game, bundle, POOL)
        market.move(game, corporation, *drop)
        stock_turn.SOLD[game, seller] |= {corporation}
        stock_turn.TRADES[game] += (action,)


def unproven_shares_sell_for_less(book: Rulebook) -> None:
    """Until a corporation has operated, each share of a block fetches a row less than the last."""
    book.adjust(certificates.bundles, _at_falling_prices)
    book.adjust(stock_turn.price_objection, _falling_price_objection)


def _falls(game: State, bundle: Bundle) -> bool:
    is_unproven = bundle.corporation not in game.last_run
    return is_unproven and bundle.holder is not POOL and certificates.share_count(game, bundle) > 1


def _at_falling_prices(game: State, holder: Entity, corporation: Corporation, usual: list[Bundle]) -> list[Bundle]:
    return [sliding_prices.priced(game, bundle) if _falls(game, bundle) else bundle for bundle in usual]


def _falling_price_objection(game: State, bundle: Bundle, usual: str | None) -> str | None:
    if not isinstance(bundle.holder, Player) or not _falls(game, bundle):
        return usual
    average = sliding_prices.average_price(game, bundle)
    if bundle.share_price in (average, int(average)):
        return None
    return f"the sale must give its average price for a share, which is {money.as_text(game, int(average))}"
