"""What a merger or a refinancing does to shares: each holder keeps half, all of it in the corporation that goes on.

Game files name certificates, so which of them go where follows the site.
"""

from collections.abc import Sequence
from typing import NamedTuple

from convert18.kit import (
    BANK,
    POOL,
    Certificate,
    Corporation,
    Entity,
    Player,
    State,
    certificates,
    money,
    presidency,
)


class Option(NamedTuple):
    """A certificate to which its holder has only a part claim, of `halves` half shares."""

    holder: Entity
    cert: Certificate
    halves: int

    def sale_price(self, price: int) -> int:
        return price * self.halves // 2

    def cost(self, game: State, price: int) -> int:
        """Of the rest of the certificate."""
        return price * (2 * _size(game, [self.cert]) - self.halves) // 2


def _size(game: State, certs: Sequence[Certificate]) -> int:
    return sum(certificates.as_shares(game, cert.corporation, cert.percent) for cert in certs)


def _newest_first(game: State, holder: Entity, corporations: Sequence[Corporation]) -> list[Certificate]:
    """Corporation by corporation, with each president's certificate last."""
    holdings = (reversed(certificates.held(game, holder, each)) for each in corporations)
    return [cert for holding in holdings for cert in sorted(holding, key=lambda cert: cert.president)]


def _move(game: State, certs: Sequence[Certificate], giver: Entity, taker: Entity) -> None:
    for cert in certs:
        certificates.hand_over(game, [cert], giver, taker)


def halve(game: State, holder: Entity, corporations: Sequence[Corporation], later: Sequence[Entity]) -> Option | None:
    """Deal with one holder, and return the odd half that is left. The survivor is the first of the corporations."""
    survivor = corporations[0]
    held = _newest_first(game, holder, corporations)
    if not held:
        return None
    shares, office = _size(game, held), next((cert for cert in held if cert.president), None)
    game.note("{} gives up half of {} shares", holder, shares)
    option: Option | None
    if office and shares < 2 * _size(game, [office]) and not _break_up(game, holder, office, corporations):
        _move(game, [cert for cert in held if cert is not office], holder, POOL)
        kept, option = [office], Option(holder, office, shares)
    else:
        kept = _return_half(game, holder, corporations)
        option = Option(holder, kept[0], 1) if shares % 2 else None

    for cert in reversed(kept):
        if cert.corporation is not survivor:
            claim = option if option and option.cert is cert else None
            twin = _exchange(game, holder, cert, survivor, later)
            if twin is None:
                sell(game, claim or Option(holder, cert, 2), game.price[survivor].price)
            if claim:
                option = twin and claim._replace(cert=twin)
    return option


def _break_up(game: State, holder: Entity, office: Certificate, corporations: Sequence[Corporation]) -> bool:
    """Change a president's certificate for ordinary ones, if the market has enough."""
    needed = _size(game, [office])
    change = [cert for cert in _newest_first(game, POOL, corporations) if not cert.president][:needed]
    if len(change) == needed:
        _move(game, change, POOL, holder)
        _move(game, [office], holder, POOL)
    return len(change) == needed


def _return_half(game: State, holder: Entity, corporations: Sequence[Corporation]) -> list[Certificate]:
    """Shares of the absorbed corporation go first. Returns the certificates that are left."""
    absorbed = _newest_first(game, holder, corporations[1:])[::-1]
    left = [*absorbed, *_newest_first(game, holder, corporations[:1])]
    keeps = -(-_size(game, left) // 2)
    while _size(game, left) > keeps:
        _move(game, [left.pop(0)], holder, POOL)
    return left


def _exchange(
    game: State, holder: Entity, cert: Certificate, survivor: Corporation, later: Sequence[Entity]
) -> Certificate | None:
    """Swap a certificate for the survivor's, from the market or else from a holder whose turn is yet to come."""
    for donor in (POOL, *later):
        for twin in certificates.held(game, donor, survivor):
            if twin.percent == cert.percent:
                game.note("{} swaps {}% of {} for {} with {}", holder, cert.percent, cert.corporation, survivor, donor)
                _move(game, [cert], holder, donor)
                _move(game, [twin], donor, holder)
                return twin
    return None


def sell(game: State, option: Option, price: int) -> None:
    holder, cert, amount = option.holder, option.cert, option.sale_price(price)
    _move(game, [cert], holder, POOL)
    money.pay(game, BANK, amount, holder)
    game.note("{} sells a claim to {}% of {} for {:$}", holder, cert.percent, cert.corporation, amount)


def elect(game: State, corporation: Corporation, holders: Sequence[Entity]) -> None:
    """The first of the largest holders presides, or with too few shares nobody."""
    stakes = {each: certificates.percent_held(game, each, corporation) for each in holders if isinstance(each, Player)}
    leader = max(stakes, key=stakes.__getitem__)
    president = leader if stakes[leader] >= game.charter[corporation].president_percent else POOL
    keeper = next(each for each, held in game.certs[corporation].items() if any(cert.president for cert in held))
    if keeper is not president:
        presidency.swap_presidents_cert(game, corporation, keeper, president)
    if game.owner[corporation] is not president:
        presidency.appoint(game, corporation, president)
