"""Share certificates: who holds which, what they are worth, and the limits on holding them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from convert18.engine.entities import IPO, POOL, Corporation, Entity, Player
from convert18.engine.hooks import rule
from convert18.engine.state import State

__all__ = [
    "as_shares",
    "bundles",
    "certificate_count",
    "certificate_limit",
    "create",
    "fits_in_pool",
    "hand_over",
    "held",
    "in_ipo",
    "ipo_holder",
    "largest_rival_stake",
    "locate",
    "may_hold",
    "one_of_each_size",
    "percent_held",
    "player_stakes",
    "pool_limit",
    "price_of",
    "price_per_share",
    "reprint",
    "set_held",
    "share_count",
    "shares_held",
    "singles",
    "unit_price",
    "update_certificate_limit",
]

_percent = attrgetter("percent")


class Certificate(NamedTuple):
    """One piece of paper, for one or more shares."""

    corporation: Corporation
    number: int
    percent: int  # Negative for a short.
    president: bool = False
    buyable: bool = True
    weight: float = 1  # What it counts towards the certificate limit. It may be a half.

    @property
    def id(self) -> str:
        return f"{self.corporation.id}_{self.number}"


class Bundle(NamedTuple):
    """Certificates that change hands together. `percent` is less than their sum where a presidency is sold in part."""

    corporation: Corporation
    holder: Entity
    certs: tuple[Certificate, ...]
    percent: int
    share_price: float | None = None  # Set where the price is not the usual one. An average may have a fraction.

    @classmethod
    def of(cls, holder: Entity, *certs: Certificate) -> Bundle:
        return cls(certs[0].corporation, holder, certs, sum(map(_percent, certs)))

    @property
    def presidents_cert(self) -> Certificate | None:
        for cert in self.certs:
            if cert.president:
                return cert
        return None

    @property
    def change_due(self) -> int:
        """The percentage that the holder gets back in ordinary certificates."""
        return sum(map(_percent, self.certs)) - self.percent

    def as_field(self, name: str) -> dict[str, object]:
        """How an action writes it."""
        ids = [cert.id for cert in self.certs]
        if name == "shares":
            return {name: ids, "percent": self.percent, "share_price": self.share_price}
        return {name: ids[0]}


def held(game: State, holder: Entity, corporation: Corporation) -> tuple[Certificate, ...]:
    """In the order in which they were acquired."""
    return game.certs[corporation].get(holder, ())


def singles(game: State, holder: Entity, corporation: Corporation) -> list[Certificate]:
    """A holder's certificates of one share each."""
    unit = game.charter[corporation].share_percent
    return [cert for cert in held(game, holder, corporation) if cert.percent == unit]


def ipo_holder(game: State, corporation: Corporation) -> Entity:
    """Who holds the initial offering: the corporation itself, or `IPO` where that is apart from its treasury."""
    return IPO if game.charter[corporation].separate_ipo else corporation


def in_ipo(game: State, corporation: Corporation) -> tuple[Certificate, ...]:
    """The certificates of the initial offering."""
    return held(game, ipo_holder(game, corporation), corporation)


def source_name(game: State, bundle: Bundle) -> str:
    """Where a bundle comes from, as players would say it."""
    if bundle.holder is ipo_holder(game, bundle.corporation):
        return IPO.name
    return "the treasury" if bundle.holder is bundle.corporation else str(bundle.holder)


def percent_held(game: State, holder: Entity, corporation: Corporation) -> int:
    """A holder's net percentage of a corporation."""
    return game.percent[corporation].get(holder, 0)


def shares_held(game: State, holder: Entity, corporation: Corporation) -> int:
    """The same, in shares."""
    return as_shares(game, corporation, percent_held(game, holder, corporation))


def as_shares(game: State, corporation: Corporation, percent: int) -> int:
    """A percentage as a number of shares, rounded up."""
    return -(-percent // game.charter[corporation].share_percent)


def share_count(game: State, bundle: Bundle) -> int:
    """How many shares a bundle comes to."""
    return as_shares(game, bundle.corporation, bundle.percent)


def player_stakes(game: State, corporation: Corporation) -> dict[Entity, int]:
    """Each player's percentage of a corporation."""
    return {holder: percent for holder, percent in game.percent[corporation].items() if isinstance(holder, Player)}


def largest_rival_stake(game: State, holder: Entity, corporation: Corporation) -> int:
    """The most that any other player or corporation holds."""
    stakes = game.percent[corporation].items()
    rivals = (
        stake
        for rival, stake in stakes
        if isinstance(rival, Player | Corporation) and rival is not corporation and rival is not holder
    )
    return max(rivals, default=0)


def locate(game: State, corporation: Corporation, number: int) -> tuple[Entity, Certificate] | None:
    """The certificate with a number, and who holds it."""
    for holder, certs in game.certs[corporation].items():
        for cert in certs:
            if cert.number == number:
                return holder, cert
    return None


def set_held(game: State, holder: Entity, corporation: Corporation, certs: Iterable[Certificate]) -> None:
    """Rewrite a holding, as when certificates are created, resized or destroyed."""
    certs = tuple(certs)
    game.certs[corporation] = {**game.certs[corporation], holder: certs}
    game.percent[corporation] = {**game.percent[corporation], holder: sum(map(_percent, certs))}


def create(game: State, holder: Entity, corporation: Corporation, percents: Iterable[int], weight: float = 1) -> None:
    """Print more certificates, numbered after the last. If they came to 100% before, the caller resizes the others."""
    first = max([cert.number + 1 for certs in game.certs[corporation].values() for cert in certs], default=0)
    new = [Certificate(corporation, number, percent, weight=weight) for number, percent in enumerate(percents, first)]
    set_held(game, holder, corporation, (*held(game, holder, corporation), *new))


def reprint(game: State, corporation: Corporation, change: Callable[[Certificate], Certificate]) -> None:
    """Change each certificate where it lies: its size, its weight, or whether it can be bought."""
    for holder, certs in game.certs[corporation].items():
        set_held(game, holder, corporation, map(change, certs))


def hand_over(game: State, certs: Sequence[Certificate], giver: Entity, taker: Entity) -> None:
    """Move certificates of one corporation, with no payment and no change of president."""
    if certs:
        corporation = certs[0].corporation
        set_held(game, giver, corporation, [cert for cert in held(game, giver, corporation) if cert not in certs])
        set_held(game, taker, corporation, (*held(game, taker, corporation), *certs))


@rule
def price_per_share(game: State, corporation: Corporation, holder: Entity) -> int:
    """What one share costs from a holder: the par price or the market's."""
    charter = game.charter[corporation]
    is_in_ipo = holder is (IPO if charter.separate_ipo else corporation)
    cell = (game.par if is_in_ipo and not charter.always_market_price else game.price).get(corporation)
    return cell.price * charter.price_multiplier if cell else charter.min_price


def unit_price(game: State, bundle: Bundle) -> int:
    """What one share of a bundle costs."""
    if bundle.share_price is not None:
        return int(bundle.share_price)
    return price_per_share(game, bundle.corporation, bundle.holder)


def price_of(game: State, bundle: Bundle) -> int:
    """What a whole bundle costs."""
    corporation, holder, _, percent, each = bundle
    if each is None:
        each = price_per_share(game, corporation, holder)
    elif not isinstance(each, int):
        return ceil(each * (percent / game.charter[corporation].share_percent))
    return -(-each * percent // game.charter[corporation].share_percent)


@rule
def bundles(game: State, holder: Entity, corporation: Corporation) -> list[Bundle]:
    """The amounts that a holder could part with, smallest first: ordinary certificates go before the president's."""
    if corporation not in game.started:
        return []
    charter = game.charter[corporation]
    return list(_bundles(corporation, holder, held(game, holder, corporation), charter.share_percent))


@lru_cache(maxsize=512)  # A holding is asked about many times for each time that it changes.
def _bundles(corporation: Corporation, holder: Entity, holding: tuple[Certificate, ...], unit: int) -> list[Bundle]:
    certs = sorted([cert for cert in holding if cert.percent > 0], key=lambda cert: (cert.president, cert.percent))
    found, percent = [], 0
    for count, cert in enumerate(certs, 1):
        if cert.president:
            parts = range(cert.percent % unit + unit, cert.percent, unit)
            found += [Bundle(corporation, holder, tuple(certs), percent + part) for part in parts]
        percent += cert.percent
        found.append(Bundle(corporation, holder, tuple(certs[:count]), percent))
    return found


def one_of_each_size(game: State, holder: Entity, corporation: Corporation) -> list[Bundle]:
    """What a buyer chooses from: the first buyable certificate of each size, to stand for its twins."""
    firsts: dict[int, Bundle] = {}
    for cert in game.certs[corporation].get(holder, ()):
        if cert.percent not in firsts and cert.buyable:
            firsts[cert.percent] = Bundle(corporation, holder, (cert,), cert.percent)
    return list(firsts.values())


@rule
def certificate_count(game: State, holder: Entity) -> float:
    """What counts towards the certificate limit."""
    count: float = len(game.privates[holder]) if game.settings.cert_limit_includes_privates else 0
    prices = game.price
    for corporation, holdings in game.certs.items():
        if holder in holdings and (corporation not in prices or prices[corporation].counts_for_limit):
            for cert in holdings[holder]:
                count += cert.weight
    return count


@rule
def certificate_limit(game: State, holder: Entity) -> int:
    """How many certificates a holder may have."""
    return game.cert_limit


@rule
def update_certificate_limit(game: State) -> None:
    """Look the limit up again: it may depend on the players and corporations that are left."""
    players = len(game.players)
    if game.settings.cert_limit_change_on_bankruptcy:
        players -= len(game.bankrupt.intersection(game.players))
    game.cert_limit = game.rules.cert_limit_for(players, len(game.corporations)) or game.cert_limit


@rule
def may_hold(game: State, holder: Entity, corporation: Corporation, percent: int) -> bool:
    """Whether one holder may have this much of a corporation."""
    if percent <= game.charter[corporation].max_ownership_percent or holder is corporation:
        return True
    cell = game.price.get(corporation)
    return cell is not None and cell.type in ("multiple_buy", "unlimited")


@rule
def pool_limit(game: State, corporation: Corporation) -> int:
    """The percentage of a corporation that the market can hold."""
    return game.settings.market_share_limit


@rule
def fits_in_pool(game: State, bundle: Bundle) -> bool:
    """Whether the market has room for a bundle."""
    corporation = bundle.corporation
    return bundle.percent + percent_held(game, POOL, corporation) <= pool_limit(game, corporation)
