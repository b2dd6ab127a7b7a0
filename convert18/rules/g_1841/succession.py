"""What all reorganisations share: an heir opens, takes over and offers shares, and the old corporation ends."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from convert18.errors import IllegalAction
from convert18.kit import (
    Bundle,
    Cell,
    Certificate,
    Corporation,
    Entity,
    State,
    Token,
    certificates,
    closing,
    market,
    money,
    override,
    ownership,
    presidency,
    stations,
    trading,
    turns,
)
from convert18.mechanics import corporate_holdings, merging
from convert18.rules.g_1841 import agenda, control, stock


def open_at(game: State, corporation: Corporation, cell: Cell) -> None:
    market.set_par(game, corporation, cell)
    game.started |= {corporation}
    game.floated |= {corporation}
    game.note("{} opens at {:$}", corporation, cell.price)


def take_assets(game: State, heir: Corporation, old: Sequence[Corporation]) -> None:
    """All but the stations. Shares that the old corporations hold of each other lapse."""
    for giver in old:
        closing.announce_merger(game, heir, giver)
        for corporation in corporate_holdings.holdings(game, giver):
            bundle = Bundle.of(giver, *certificates.held(game, giver, corporation))
            if corporation in old:
                surrender(game, giver, bundle.certs)
            elif bundle.presidents_cert:
                certificates.hand_over(game, bundle.certs, giver, heir)
                presidency.appoint(game, corporation, heir)
            else:
                trading.transfer(game, bundle, heir)
        merging.hand_over_assets(game, giver, heir)


def take_station(game: State, heir: Corporation, token: Token) -> None:
    stations.substitute(game, token, stations.next_token(game, heir) or stations.add_token(game, heir))
    stations.strike_off(game, token.owner, token)


def fill_tokens(game: State, corporation: Corporation, count: int) -> None:
    while len(game.tokens[corporation]) < count:
        stations.add_token(game, corporation)


def surrender(game: State, holder: Entity, certs: Iterable[Certificate]) -> None:
    for cert in certs:
        certificates.hand_over(game, [cert], holder, cert.corporation)


def unissued(game: State, corporation: Corporation, *, president: bool = False) -> Certificate | None:
    return next((cert for cert in certificates.in_ipo(game, corporation) if cert.president == president), None)


def issue(game: State, cert: Certificate | None, holder: Entity, price: int = 0) -> None:
    if cert is None:
        raise IllegalAction(f"no share is left for {holder}")
    if price:
        trading.buy(game, holder, Bundle.of(cert.corporation, cert), price)
    else:
        game.note("{} receives {}% of {}", holder, cert.percent, cert.corporation)
        trading.transfer(game, Bundle.of(cert.corporation, cert), holder)


def dissolve(game: State, corporation: Corporation) -> None:
    """A historical corporation is gone for good, and any other may be started again."""
    control.SPENT[game] |= {corporation}
    control.OPERATED[game] -= {corporation}
    if control.is_historical(game, corporation):
        control.note_closure(game, corporation)
        closing.withdraw(game, corporation)
        game.closed |= {corporation}
    else:
        closing.reset(game, corporation)


def may_subscribe(game: State, buyer: Entity, corporation: Corporation) -> bool:
    offered = certificates.in_ipo(game, corporation)
    if not offered or game.cash[buyer] < game.price[corporation].price:
        return False
    tenth = Bundle(corporation, corporation, offered[:1], 10)  # The site takes a minor's share for a tenth too.
    return not stock.gain_objection(game, buyer, tenth, False)


def subscribers(game: State, corporation: Corporation, decider: Entity) -> list[Entity]:
    everyone = control.investors(game, ownership.player_behind(game, corporation) or decider)
    return [each for each in everyone if each is not corporation and certificates.held(game, each, corporation)]


@dataclass(frozen=True)
class ShareOffer(agenda.Question):
    corporation: Corporation
    buyer: Entity

    @override
    def asks(self, game: State) -> Entity | None:
        return self.buyer if may_subscribe(game, self.buyer, self.corporation) else None

    @override
    def answers(self, game: State) -> Mapping[Any, str]:
        price = money.as_text(game, game.price[self.corporation].price)
        return {"no": f"buy no share of {self.corporation}", "yes": f"buy a share of {self.corporation} for {price}"}

    @override
    def follow(self, game: State, answer: Any) -> None:
        if answer == "yes":
            cert = certificates.in_ipo(game, self.corporation)[0]
            issue(game, cert, self.buyer, certificates.price_of(game, Bundle.of(self.corporation, cert)))


@dataclass(frozen=True)
class Subscription(agenda.Item):
    """Each shareholder, or else each player, may buy one share."""

    corporation: Corporation
    decider: Entity
    to_all_players: bool = False

    @override
    def settle(self, game: State) -> None:
        buyers: Sequence[Entity] = subscribers(game, self.corporation, self.decider)
        if self.to_all_players:
            seats = turns.clockwise_from(game, ownership.player_behind(game, self.corporation) or self.decider)
            buyers = [player for player in seats if player not in game.bankrupt]
        agenda.do_next(game, *(ShareOffer(self.corporation, buyer) for buyer in buyers))
