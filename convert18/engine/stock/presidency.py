"""Who is president, and the certificates that change hands with the office."""

from __future__ import annotations

from collections.abc import Sequence

from convert18.engine import events
from convert18.engine.entities import IPO, POOL, Corporation, Entity, Player
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.stock import certificates
from convert18.engine.stock.certificates import Bundle, Certificate, hand_over, held, percent_held

__all__ = [
    "appoint",
    "can_dump",
    "certs_for_swap",
    "contenders",
    "seats_apart",
    "settle_presidency",
    "swap_presidents_cert",
]


@rule
def can_dump(game: State, bundle: Bundle) -> bool:
    """Whether someone could take over, if the bundle holds the presidency."""
    cert = bundle.presidents_cert
    return not cert or certificates.largest_rival_stake(game, bundle.holder, bundle.corporation) >= cert.percent


@rule
def contenders(game: State, corporation: Corporation) -> dict[Entity, int]:
    """Who could be president, with their stakes."""
    return certificates.player_stakes(game, corporation)


@rule
def settle_presidency(game: State, bundle: Bundle, taker: Entity) -> None:
    """Follow up a bundle that has just gone to `taker`."""
    corporation, giver = bundle.corporation, bundle.holder
    previous, needed = game.owner[corporation], game.charter[corporation].president_percent
    stakes = contenders(game, corporation)
    if change := bundle.change_due:
        stakes = {holder: stake + change * ((holder is giver) - (holder is taker)) for holder, stake in stakes.items()}
    most = max(stakes.values(), default=0)

    if game.settings.president_sales_to_market:
        if bundle.presidents_cert and (giver is POOL or (taker is POOL and most < needed)):
            appoint(game, corporation, taker)
            _give_change(game, bundle, taker)
            return
        if most < needed:
            return
    if previous in stakes and stakes[previous] == most:
        return
    leaders = [holder for holder, stake in stakes.items() if stake == most]
    holders_of_office = (
        [] if previous else [holder for holder in leaders if _presidents_cert(game, holder, corporation)]
    )
    able = holders_of_office or [holder for holder in leaders if percent_held(game, holder, corporation) >= needed]
    if able:
        president = min(able, key=lambda holder: seats_apart(game, previous, holder))
        appoint(game, corporation, president)
        _pass_presidents_cert(game, bundle, taker, previous, president)


@rule
def appoint(game: State, corporation: Corporation, president: Entity) -> None:
    """Make someone president. No certificate moves."""
    game.owner[corporation] = president
    if president is POOL:
        game.tell(events.EnteredReceivership(corporation))
    else:
        game.tell(events.PresidentChanged(president, corporation))


def _pass_presidents_cert(
    game: State, bundle: Bundle, taker: Entity, previous: Entity | None, president: Entity
) -> None:
    corporation = bundle.corporation
    if bundle.presidents_cert:
        keeper = taker
    elif previous or bundle.holder in (corporation, IPO):
        keeper = previous or bundle.holder
    else:
        return
    if keeper is not president and _presidents_cert(game, keeper, corporation):
        swap_presidents_cert(game, corporation, keeper, president)
    _give_change(game, bundle, taker)


def swap_presidents_cert(game: State, corporation: Corporation, keeper: Entity, president: Entity) -> None:
    """Give the new president the president's certificate, in return for ordinary ones."""
    office = _presidents_cert(game, keeper, corporation)
    hand_over(game, certs_for_swap(game, president, corporation), president, keeper)
    hand_over(game, office, keeper, president)


@rule
def certs_for_swap(game: State, president: Entity, corporation: Corporation) -> Sequence[Certificate]:
    """What a new president hands over for the president's certificate."""
    charter = game.charter[corporation]
    return held(game, president, corporation)[: charter.president_percent // charter.share_percent]


def _presidents_cert(game: State, holder: Entity, corporation: Corporation) -> list[Certificate]:
    return [cert for cert in held(game, holder, corporation) if cert.president]


def _give_change(game: State, bundle: Bundle, taker: Entity) -> None:
    count = bundle.change_due // game.charter[bundle.corporation].share_percent
    hand_over(game, held(game, taker, bundle.corporation)[:count], taker, bundle.holder)


@rule
def seats_apart(game: State, first: Entity | None, second: Entity) -> int:
    """How far clockwise the second player sits from the first."""
    if not isinstance(first, Player) or not isinstance(second, Player):
        return 0
    return (game.players.index(second) - game.players.index(first) - 1) % len(game.players) + 1
