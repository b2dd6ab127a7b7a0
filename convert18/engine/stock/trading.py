"""Buying and selling shares, and what that does to their price."""

from __future__ import annotations

from convert18.engine import events, money
from convert18.engine.entities import BANK, IPO, POOL, Corporation, Entity, Player
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.stock import certificates, market, operators, presidency
from convert18.engine.stock.certificates import Bundle, hand_over, percent_held

__all__ = [
    "buy",
    "gain_objection",
    "issuable",
    "may_buy_from_player",
    "payee_for",
    "price_drop",
    "redeemable",
    "sale_destination",
    "sell",
    "sell_and_drop_price",
    "transfer",
]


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
    room = certificates.certificate_limit(game, buyer) - certificates.certificate_count(game, buyer)
    if room < 1 and (room <= 0 or room < sum([cert.weight for cert in bundle.certs])):
        return "that would pass the certificate limit"
    return None


@rule
def may_buy_from_player(game: State, buyer: Entity, bundle: Bundle) -> bool:
    """Whether a bundle may be bought from the player who holds it."""
    if isinstance(buyer, Corporation):
        return game.settings.corporate_buy_share_allow_buy_from_president and bundle.holder is game.owner[buyer]
    return game.settings.buy_share_from_other_player


@rule
def buy(game: State, buyer: Entity, bundle: Bundle, price: int) -> None:
    """Take a bundle at a price, which may start and float its corporation. The caller has checked the limits."""
    corporation = bundle.corporation
    was_floated = corporation in game.floated
    if corporation not in game.started and (bundle.presidents_cert or isinstance(game.owner[corporation], Player)):
        game.started |= {corporation}
        if cell := game.par.get(corporation):
            game.tell(events.Started(buyer, corporation, cell.price))
    payee = payee_for(game, bundle)
    seller = IPO if bundle.holder is corporation and payee is not corporation else bundle.holder
    game.tell(events.SharesBought(buyer, corporation, bundle.percent, seller, price))
    money.pay(game, BANK if buyer is POOL else buyer, price, payee)
    transfer(game, bundle, buyer)
    if not was_floated and corporation in game.floated:
        operators.float_corporation(game, corporation)


@rule
def payee_for(game: State, bundle: Bundle) -> Entity:
    """Who gets the money when a bundle is bought."""
    if bundle.holder is bundle.corporation:
        charter = game.charter[bundle.corporation]
        return bundle.holder if charter.separate_ipo or charter.capitalization == "incremental" else BANK
    return bundle.holder if isinstance(bundle.holder, Player | Corporation) else BANK


@rule
def sell(game: State, bundle: Bundle) -> None:
    """Sell to the market, leaving the share price where it is."""
    price = certificates.price_of(game, bundle)
    if bundle.holder is bundle.corporation:
        game.tell(events.SharesIssued(bundle.corporation, bundle.percent, price))
    else:
        game.tell(events.SharesSold(bundle.holder, bundle.corporation, bundle.percent, price))
    money.pay(game, BANK, price, bundle.holder)
    transfer(game, bundle, sale_destination(game, bundle.corporation))


@rule
def sale_destination(game: State, corporation: Corporation) -> Entity:
    """Who gets the shares that are sold."""
    return corporation if game.settings.sold_shares_destination == "corporation" else POOL


@rule
def sell_and_drop_price(game: State, bundle: Bundle) -> None:
    """Sell a bundle, and move the share price for it."""
    by_president = game.owner[bundle.corporation] is bundle.holder
    sell(game, bundle)
    market.move(game, bundle.corporation, *price_drop(game, bundle, by_president))


@rule
def price_drop(game: State, bundle: Bundle, by_president: bool) -> tuple[market.Direction, int]:
    """How a sale moves the share price: a direction and a number of steps."""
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
    presidency.settle_presidency(game, bundle, taker)
    operators.check_float(game, bundle.corporation)


@rule
def issuable(game: State, corporation: Corporation) -> list[Bundle]:
    """What a corporation may issue in its turn."""
    return []


@rule
def redeemable(game: State, corporation: Corporation) -> list[Bundle]:
    """What a corporation may buy back in its turn."""
    return []
