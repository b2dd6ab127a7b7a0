"""The shares of the NdM: closed to trade at first, some held back for mergers, and two of half size."""

from collections.abc import Iterator, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    BuyShares,
    Certificate,
    Corporation,
    Entity,
    Rulebook,
    SellShares,
    State,
    StockTurnStep,
    bankruptcy,
    certificates,
    events,
    market,
    money,
    opening,
    override,
    presidency,
    refuse_if,
    standard,
    stock_turn,
    trading,
    turns,
)
from convert18.mechanics import share_register

_NATIONAL = "NdM"
_HALF = 5
_NOT_YET = "the NdM's shares cannot be traded in this phase"

# What each minor is traded in for, and what the president of a merging corporation gets.
FOR_MINORS = {"A": (_NATIONAL, 7), "B": (_NATIONAL, 8), "C": ("UdY", 8)}
FOR_MERGER = (_NATIONAL, 9)


def add_to(book: Rulebook) -> None:
    book.use_steps(BuySellParShares=_SwappingTurnStep)
    book.after(opening.set_up, _hold_back)
    book.replace(trading.gain_objection, _gain_objection)
    book.replace(stock_turn.sale_objection, _sale_objection)
    book.adjust(certificates.bundles, _halves_go_alone)
    book.adjust(bankruptcy.liquidity, _count_mixed_sales)
    book.replace(presidency.certs_for_swap, _newest_whole_shares)
    share_register.follow_the_register(book)


def national(game: State) -> Corporation:
    return game.rules.corporations[_NATIONAL]


def _hold_back(game: State) -> None:
    for symbol, number in (*FOR_MINORS.values(), FOR_MERGER):
        set_buyable(game, symbol, number, False)


def set_buyable(game: State, symbol: str, number: int, buyable: bool) -> Bundle:
    """Hold back an unsold certificate, or release it. A half share never counts towards the certificate limit."""
    corporation = game.rules.corporations[symbol]
    unsold = {cert.number: cert for cert in certificates.held(game, corporation, corporation)}
    unsold[number] = unsold[number]._replace(buyable=buyable, weight=int(unsold[number].percent > _HALF))
    certificates.set_held(game, corporation, corporation, unsold.values())
    return Bundle.of(corporation, unsold[number])


def _is_closed_to_trade(game: State, corporation: Corporation) -> bool:
    return corporation.id == _NATIONAL and "ndm_unavailable" in game.phase.status


def _is_at_limit(game: State, player: Entity) -> bool:
    return certificates.certificate_count(game, player) == certificates.certificate_limit(game, player)


def _gain_objection(game: State, buyer: Entity, bundle: Bundle, by_exchange: bool) -> str | None:
    if _is_closed_to_trade(game, bundle.corporation):
        return _NOT_YET
    exempt = by_exchange or (bundle.percent == _HALF and _is_at_limit(game, buyer))
    return standard(trading.gain_objection)(game, buyer, bundle, exempt)


def _sale_objection(game: State, seller: Entity, bundle: Bundle) -> str | None:
    return _NOT_YET if _is_closed_to_trade(game, bundle.corporation) else None


def _half_share(game: State, holder: Entity) -> Bundle | None:
    held = certificates.held(game, holder, national(game))
    return next((Bundle.of(holder, cert) for cert in held if cert.percent == _HALF), None)


def _halves_go_alone(game: State, holder: Entity, corporation: Corporation, usual: list[Bundle]) -> list[Bundle]:
    if corporation.id != _NATIONAL or not (half := _half_share(game, holder)):
        return usual
    wholes = []
    for bundle in usual:
        if certs := tuple(cert for cert in bundle.certs if cert.percent > _HALF):
            wholes.append(bundle._replace(certs=certs, percent=sum(each.percent for each in certs) - bundle.change_due))
    return [half, *wholes]


def _count_mixed_sales(game: State, player: Entity, usual: int) -> int:
    """Half shares and whole ones are sold apart, but both count towards what a player could raise."""
    step, corporation = turns.waiting_step(game), national(game)
    mixed = standard(certificates.bundles)(game, player, corporation)
    prices = [
        certificates.price_of(game, each) for each in mixed if step and not step.sale_objection(game, player, each)
    ]
    counted = bankruptcy.largest_sale(game, player, corporation)
    return usual + max(prices, default=0) - (certificates.price_of(game, counted) if counted else 0)


def _newest_whole_shares(game: State, president: Entity, corporation: Corporation) -> Sequence[Certificate]:
    return sorted(certificates.held(game, president, corporation), key=lambda cert: cert.percent)[::-1][:2]


class _SwappingTurnStep(StockTurnStep):
    """A half share may be given as change, either way, when whole shares are traded with the market."""

    @override
    def list_buy_shares(self, game: State, buyer: Entity) -> Iterator[BuyShares]:
        yield from super().list_buy_shares(game, buyer)
        if half := _half_share(game, buyer):
            for bundle in certificates.one_of_each_size(game, POOL, half.corporation):
                if not self.swap_purchase_objection(game, buyer, bundle):
                    yield BuyShares(buyer, bundle, half)

    def swap_purchase_objection(self, game: State, buyer: Entity, bundle: Bundle) -> str | None:
        # Only the market's shares are listed, but the site offered new ones too until 2022, and still takes them.
        if bundle.holder not in (POOL, bundle.corporation) or bundle.percent != 2 * _HALF or len(bundle.certs) > 1:
            return "a half share goes only towards one whole share from the market"
        if _is_at_limit(game, buyer):
            return "that would pass the certificate limit"
        return self.purchase_objection(game, buyer, bundle._replace(percent=_HALF))

    @override
    def on_buy_shares(self, game: State, action: BuyShares) -> None:
        buyer, bundle, half = action.entity, action.shares, action.swap
        if half is None:
            super().on_buy_shares(game, action)
            return
        _check_change(bundle, half, buyer)
        if not game.trusting:
            refuse_if(stock_turn.form_objection(game, bundle) or self.swap_purchase_objection(game, buyer, bundle))
        game.note("{} hands in a half share", buyer)
        certificates.hand_over(game, half.certs, buyer, POOL)
        stock_turn.take_shares(
            game, buyer, bundle, certificates.price_of(game, bundle) - certificates.price_of(game, half)
        )
        stock_turn.TRADES[game] += (action,)

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        yield from super().list_sell_shares(game, seller)
        # The site takes a sale with change only while some plain sale is possible.
        if (half := _half_share(game, POOL)) and any(super().list_sell_shares(game, seller)):
            for bundle in certificates.bundles(game, seller, half.corporation):
                if not self.swap_sale_objection(game, seller, bundle):
                    yield SellShares(seller, bundle, half)

    def swap_sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        if bundle.percent == _HALF:
            return "a half share is not sold for a half share"
        # The site judges the market's room by the certificates, even where a presidency is sold in part.
        return self.sale_objection(game, seller, bundle._replace(percent=bundle.percent + bundle.change_due - _HALF))

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        seller, bundle, half = action.entity, action.shares, action.swap
        if half is None:
            super().on_sell_shares(game, action)
            return
        _check_change(bundle, half, POOL)
        refuse_if(stock_turn.form_objection(game, bundle))
        if not game.trusting or bundle.holder is not seller:
            refuse_if(self.swap_sale_objection(game, seller, bundle))
        price = certificates.price_of(game, bundle) - certificates.price_of(game, half)
        game.tell(events.SharesSold(seller, bundle.corporation, bundle.percent, price))
        game.note("{} gets a half share in change", seller)
        money.pay(game, BANK, price, seller)
        certificates.hand_over(game, half.certs, POOL, seller)
        trading.transfer(game, bundle, POOL)
        market.move(
            game, bundle.corporation, *trading.price_drop(game, bundle._replace(percent=bundle.percent - _HALF), False)
        )
        stock_turn.SOLD[game, seller] |= {bundle.corporation}
        stock_turn.TRADES[game] += (action,)


def _check_change(bundle: Bundle, change: Bundle, holder: Entity) -> None:
    if (change.corporation, change.holder, change.percent) != (bundle.corporation, holder, _HALF):
        raise IllegalAction(f"the change must be a half share of {bundle.corporation} that {holder} holds")
