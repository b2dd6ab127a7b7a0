"""Selling short. A short is a certificate of negative size, created along with the share that is sold."""

from convert18.kit import (
    BANK,
    POOL,
    Bundle,
    Certificate,
    Corporation,
    Entity,
    Rulebook,
    State,
    certificates,
    events,
    money,
    trading,
)

__all__ = [
    "allow_shorts",
    "cover_all",
    "cover_from_treasury",
    "cover_market_shorts",
    "create",
    "outstanding",
    "sell_short",
    "seniority",
    "trade_objection",
]

_FIRST_EXTRA_NUMBER = 10  # Game files keep the lower ones for printed certificates.


def allow_shorts(book: Rulebook) -> None:
    """A purchase covers a short whatever the limits on holdings, and the market covers its own when it can."""

    def waive_limits(game: State, buyer: Entity, bundle: Bundle, by_exchange: bool, usual: str | None) -> str | None:
        covers = usual and bundle.holder in (POOL, bundle.corporation) and shorts_of(game, buyer, bundle.corporation)
        return None if covers else usual

    def cover_with_purchase(game: State, buyer: Entity, bundle: Bundle, price: int) -> None:
        if certificates.percent_held(game, buyer, bundle.corporation) < bundle.percent:
            cover(game, buyer, bundle.certs[0])

    book.adjust(trading.gain_objection, waive_limits)
    book.after(trading.buy, cover_with_purchase)
    book.after(trading.sell, lambda game, bundle: cover_market_shorts(game))


def shorts_of(game: State, holder: Entity, corporation: Corporation) -> list[Certificate]:
    return [cert for cert in certificates.held(game, holder, corporation) if cert.percent < 0]


def outstanding(game: State, corporation: Corporation) -> int:
    """How many shorts there are in a corporation."""
    return sum([cert.percent < 0 for certs in game.certs[corporation].values() for cert in certs])


def trade_objection(bundle: Bundle) -> str | None:
    """Why a bundle cannot be traded, if it holds a short."""
    return "a short is neither bought nor sold" if any([cert.percent < 0 for cert in bundle.certs]) else None


def create(game: State, holder: Entity, corporation: Corporation, *, short: bool = False) -> None:
    """Print one more share or short."""
    numbers = [cert.number + 1 for certs in game.certs[corporation].values() for cert in certs]
    cert = Certificate(corporation, max(_FIRST_EXTRA_NUMBER, *numbers), game.charter[corporation].share_percent)
    if short:
        cert = cert._replace(percent=-cert.percent, buyable=False, weight=0)
    certificates.set_held(game, holder, corporation, (*certificates.held(game, holder, corporation), cert))


def seniority(cert: Certificate) -> float:
    """A key for the order in which certificates were made: a short comes just before the share that it is sold as."""
    return cert.number - 1.5 if cert.percent < 0 else cert.number


def sell_short(game: State, seller: Entity, corporation: Corporation) -> None:
    """Put a new share in the market, and give the seller its price and a short."""
    price = certificates.price_per_share(game, corporation, seller)
    create(game, POOL, corporation)
    create(game, seller, corporation, short=True)
    money.pay(game, BANK, price, seller)
    game.tell(events.SoldShort(seller, corporation, price))


def cover(game: State, holder: Entity, share: Certificate) -> None:
    """Cancel a share against its holder's oldest short."""
    corporation = share.corporation
    pair = (share, shorts_of(game, holder, corporation)[0])
    certificates.set_held(
        game, holder, corporation, [cert for cert in certificates.held(game, holder, corporation) if cert not in pair]
    )
    game.note("{} covers a short of {}", holder, corporation)


def cover_all(game: State, holder: Entity, corporation: Corporation) -> None:
    """Cancel as many of a holder's shorts as it has ordinary shares for."""
    if shorts := shorts_of(game, holder, corporation):
        shares = [
            cert for cert in certificates.held(game, holder, corporation) if cert.percent > 0 and not cert.president
        ]
        for share in shares[: len(shorts)]:
            cover(game, holder, share)


def cover_market_shorts(game: State) -> None:
    """Cancel the market's shorts against its shares."""
    for corporation, holdings in list(game.certs.items()):
        if holdings.get(POOL):
            cover_all(game, POOL, corporation)


def cover_from_treasury(game: State, corporation: Corporation) -> None:
    """The bank buys treasury shares for the shorts that bankrupt players left in the market."""
    for share in certificates.held(game, corporation, corporation)[: len(shorts_of(game, POOL, corporation))]:
        bundle = Bundle.of(corporation, share)
        money.pay(game, BANK, certificates.price_of(game, bundle), corporation)
        trading.transfer(game, bundle, POOL)
        cover(game, POOL, share)
