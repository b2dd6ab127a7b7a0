"""Buying and selling shares, and the changes of president that follow."""

from __future__ import annotations

from collections.abc import Sequence

from convert18.engine import certificates, market, money, operators
from convert18.engine.certificates import Bundle, Certificate, hand_over, held, percent_held
from convert18.engine.entities import BANK, POOL, Corporation, Entity, Player
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.variables import RoundTable

PERCENT_BOUGHT = RoundTable[tuple[Entity, Corporation], int](0)


@rule
def gain_objection(game: State, buyer: Entity, bundle: Bundle, by_exchange: bool) -> str | None:
    """Why the limits on holdings forbid this gain, if they do."""
    corporation = bundle.corporation
    if isinstance(bundle.holder, Player) and not may_buy_from_player(game, buyer, bundle):
        return "shares cannot be bought from a player"
    if not certificates.may_hold(game, buyer, corporation, percent_held(game, buyer, corporation) + bundle.percent):
        return "that would pass the limit on holdings in one corporation"
    cell = game.price.get(corporation)
    if by_exchange or (cell and not cell.counts_for_limit):
        return None
    if certificates.certificate_count(game, buyer) >= certificates.certificate_limit(game, buyer):
        return "that would pass the certificate limit"
    return None


@rule
def may_buy_from_player(game: State, buyer: Entity, bundle: Bundle) -> bool:
    if isinstance(buyer, Corporation):
        return game.settings.corporate_buy_share_allow_buy_from_president and bundle.holder is game.owner[buyer]
    return game.settings.buy_share_from_other_player


@rule
def is_time_to_sell(game: State, seller: Entity, bundle: Bundle) -> bool:
    corporation = bundle.corporation
    operated, operating = corporation in game.last_run, game.round.kind == "operating"
    match game.settings.sell_after:
        case "first":
            return game.turn > 1 or operating
        case "after_sr_floated":
            return operated or operating
        case "operate":
            return operated
        case "p_any_operate":
            return operated or game.owner[corporation] is seller
        case "full_or_turn":
            return operated and (corporation is not game.operator or game.last_run[corporation].ordinal > 1)
        case "round":
            held_before = percent_held(game, seller, corporation) - PERCENT_BOUGHT[game, (seller, corporation)]
            return operating or held_before >= bundle.percent
    return True


@rule
def can_dump(game: State, bundle: Bundle) -> bool:
    """Whether someone could take over, if the bundle holds the presidency."""
    cert = bundle.presidents_cert
    return not cert or certificates.largest_rival_stake(game, bundle.holder, bundle.corporation) >= cert.percent


@rule
def buy(game: State, buyer: Entity, bundle: Bundle, price: int) -> None:
    """Take a bundle at a price, which may start and float its corporation. The caller has checked the limits."""
    corporation = bundle.corporation
    was_floated = corporation in game.floated
    if corporation not in game.started and (bundle.presidents_cert or isinstance(game.owner[corporation], Player)):
        game.started |= {corporation}
        if cell := game.par.get(corporation):
            game.note("{} starts {} at {:$}", buyer, corporation, cell.price)
    source = "the initial offering" if bundle.holder is corporation else bundle.holder
    game.note("{} takes {}% of {} from {} for {:$}", buyer, bundle.percent, corporation, source, price)
    money.pay(game, BANK if buyer is POOL else buyer, price, payee_for(game, bundle))
    transfer(game, bundle, buyer)
    if not was_floated and corporation in game.floated:
        operators.float_corporation(game, corporation)


@rule
def payee_for(game: State, bundle: Bundle) -> Entity:
    """Who gets the money when a bundle is bought."""
    if bundle.holder is bundle.corporation:
        return bundle.holder if game.charter[bundle.corporation].capitalization == "incremental" else BANK
    return bundle.holder if isinstance(bundle.holder, Player | Corporation) else BANK


@rule
def sell(game: State, bundle: Bundle) -> None:
    """Sell to the market, leaving the share price where it is."""
    price = certificates.price_of(game, bundle)
    verb = "issues" if bundle.holder is bundle.corporation else "sells"
    game.note("{} {} {}% of {} for {:$}", bundle.holder, verb, bundle.percent, bundle.corporation, price)
    money.pay(game, BANK, price, bundle.holder)
    transfer(game, bundle, sale_destination(game, bundle.corporation))


@rule
def sale_destination(game: State, corporation: Corporation) -> Entity:
    return corporation if game.settings.sold_shares_destination == "corporation" else POOL


@rule
def sell_and_drop_price(game: State, bundle: Bundle) -> None:
    by_president = game.owner[bundle.corporation] is bundle.holder
    sell(game, bundle)
    market.move(game, bundle.corporation, *price_drop(game, bundle, by_president))


@rule
def price_drop(game: State, bundle: Bundle, by_president: bool) -> tuple[market.Direction, int]:
    movement = game.settings.sell_movement
    direction: market.Direction = "down" if movement.startswith("down") else "left"
    if movement == "none" or (movement.endswith("_pres") and not by_president):
        return direction, 0
    if "_share" in movement:
        return direction, certificates.share_count(game, bundle)
    if movement == "down_per_10" or ("_per_10" in movement and by_president):
        return direction, bundle.percent // 10
    return direction, 1


def transfer(game: State, bundle: Bundle, taker: Entity) -> None:
    """Move a bundle with no payment, and settle who is president."""
    hand_over(game, bundle.certs, bundle.holder, taker)
    settle_presidency(game, bundle, taker)
    operators.check_float(game, bundle.corporation)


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
    game.owner[corporation] = president
    if president is POOL:
        game.note("{} has no president and enters receivership", corporation)
    else:
        game.note("{} becomes the president of {}", president, corporation)


def _pass_presidents_cert(
    game: State, bundle: Bundle, taker: Entity, previous: Entity | None, president: Entity
) -> None:
    corporation = bundle.corporation
    if bundle.presidents_cert:
        keeper = taker
    elif previous or bundle.holder is corporation:
        keeper = previous or corporation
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


@rule
def issuable(game: State, corporation: Corporation) -> list[Bundle]:
    """What a corporation may issue in its turn."""
    return []


@rule
def redeemable(game: State, corporation: Corporation) -> list[Bundle]:
    """What a corporation may buy back in its turn."""
    return []
