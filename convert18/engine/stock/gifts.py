"""The shares that come with some private companies."""

from __future__ import annotations

from collections.abc import Sequence

from convert18.engine import chance, money
from convert18.engine.entities import BANK, Company, Corporation, Player
from convert18.engine.hooks import rule
from convert18.engine.privates import abilities
from convert18.engine.state import State
from convert18.engine.stock import certificates
from convert18.engine.stock.certificates import Bundle

__all__ = ["draw_gift_shares", "gift_objection", "gift_shares"]


@rule
def draw_gift_shares(game: State) -> None:
    """Settle, at set-up, which certificates come with which companies."""
    for company in game.companies:
        for ability in abilities.usable(game, company, "shares"):
            drawn = (_draw_share(game, name, ability.corporations) for name in ability.shares)
            abilities.amend(game, ability, shares=tuple(drawn))


def _draw_share(game: State, name: str, among: Sequence[str]) -> str:
    if name == "first_president":
        return f"{game.corporations[0].id}_0"
    if name == "random_president":
        return f"{chance.pick(game, game.corporations).id}_0"
    if name == "random_share":
        corporation = chance.pick(game, [game.rules.corporations[id] for id in among] if among else game.corporations)
        return next(cert.id for cert in certificates.in_ipo(game, corporation) if not cert.president)
    return name


def gift_shares(game: State, company: Company) -> list[Bundle]:
    """The certificates that come with a company, wherever they are now."""
    gifts = []
    for ability in abilities.usable(game, company, "shares"):
        for name in ability.shares:
            corporation, _, number = name.rpartition("_")
            if place := certificates.locate(game, game.rules.corporations[corporation], int(number)):
                gifts.append(Bundle.of(*place))
    return gifts


def gift_objection(game: State, company: Company) -> str | None:
    """Why the shares that come with a company cannot be handed out, if they cannot."""
    for bundle in gift_shares(game, company):
        if isinstance(bundle.holder, Player) and (
            bundle.presidents_cert or not game.settings.buy_share_from_other_player
        ):
            return f"{company} comes with a share that {bundle.holder} already holds"
    return None


def pay_for_gift_shares(game: State, corporation: Corporation) -> None:
    """The bank makes good the shares that an incrementally capitalised corporation gave away."""
    for company in game.companies:
        gifts = gift_shares(game, company)
        if gifts and gifts[0].corporation is corporation:
            amount = game.par[corporation].price * sum(certificates.share_count(game, gift) for gift in gifts)
            money.pay(game, BANK, amount, corporation)
            game.note("{} receives {:$} for the shares that came with {}", corporation, amount, company)
