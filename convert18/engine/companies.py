"""Private companies: owning, paying and closing them, and the shares that come with some."""

from __future__ import annotations

from typing import Any

from convert18.engine import abilities, certificates, chance, money, trading
from convert18.engine.certificates import Bundle
from convert18.engine.entities import BANK, Company, Corporation, Entity, Player
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.variables import RoundVar
from convert18.errors import IllegalAction

AWAITING_PAR = RoundVar[tuple[Company, ...]](())  # Bought with a presidency whose par price is not yet set.


def amend(game: State, company: Company, **changes: Any) -> None:
    """Change figures on a company's card."""
    game.terms[company] = game.terms[company]._replace(**changes)


def give(game: State, company: Company, taker: Entity | None) -> None:
    if giver := game.owner[company]:
        game.privates[giver] = tuple(other for other in game.privates[giver] if other is not company)
    game.owner[company] = taker
    if taker:
        game.privates[taker] += (company,)
    game.over_train_limit = game.reaches = None


@rule
def close(game: State, company: Company) -> None:
    if company not in game.closed:
        if game.owner[company]:
            game.note("{} closes", company)
        game.closed |= {company}
        for ability in game.abilities[company]:
            abilities.remove(game, ability)
        give(game, company, None)


def remove_from_game(game: State, company: Company) -> None:
    close(game, company)
    game.companies = tuple(other for other in game.companies if other is not company)


@rule
def close_all(game: State) -> None:
    """Close every company but those that are to close in a later phase, or never."""
    later = {"never", *(phase.name for phase in game.rules.phases[game.phase.index + 1 :])}
    for company in game.companies:
        closings = abilities.usable(game, company, "close", phase=abilities.ANY)
        if not any(closing.on_phase in later for closing in closings):
            close(game, company)


@rule
def close_on(game: State, operator: Entity, occasion: str) -> None:
    """Close the companies that end when this operator pars, buys a train, runs one or has operated."""
    for company in game.companies:
        for ability in game.abilities[company]:
            if ability.kind == "close" and ability["corporation"] == operator.id:
                if ability in abilities.usable(game, company, "close", times=(occasion,)):
                    close(game, company)


@rule
def pay_revenues(game: State) -> None:
    for company in game.companies:
        owner, revenue = game.owner[company], game.terms[company].revenue
        if owner and owner is not BANK and revenue > 0:
            money.pay(game, BANK, revenue, owner)
            game.note("{} collects {:$} from {}", owner, revenue, company)


@rule
def for_sale(game: State, buyer: Entity) -> list[Company]:
    """The companies that could be bought from players."""
    return [
        company
        for company in game.companies
        if isinstance(owner := game.owner[company], Player)
        and owner is not buyer
        and not abilities.usable(game, company, "no_buy")
    ]


@rule
def price_range(game: State, company: Company, buyer: Entity) -> tuple[int, int]:
    """The least and the most that a corporation may pay."""
    terms = game.terms[company]
    return terms.min_price, terms.max_price


@rule
def sell_to_player(game: State, company: Company, player: Entity, price: int) -> None:
    seller = game.owner[company] or BANK
    money.pay(game, player, price, seller)
    give(game, company, player)
    game.note("{} buys {} from {} for {:$}", player, company, seller, price)
    hand_out_gifts(game, company, player)


@rule
def sell_to_operator(game: State, company: Company, buyer: Entity, price: int) -> None:
    seller = game.owner[company] or BANK
    give(game, company, buyer)
    for ability in abilities.usable(game, company, "assign_corporation", times=("sold",)):
        abilities.move_marker(game, company.id, buyer, (*game.corporations, *game.minors))
        abilities.use(game, ability)
    for ability in abilities.usable(game, company, "revenue_change", times=("sold",)):
        amend(game, company, revenue=ability["revenue"])
    abilities.remove_on(game, company, "sold")
    money.pay(game, buyer, price, seller)
    game.note("{} buys {} from {} for {:$}", buyer, company, seller, price)


@rule
def draw_gift_shares(game: State) -> None:
    """Settle, at set-up, which certificates come with which companies."""
    for company in game.companies:
        for ability in abilities.usable(game, company, "shares"):
            drawn = (_draw_share(game, name, ability["corporations"]) for name in ability["shares"])
            abilities.set_options(game, ability, shares=tuple(drawn))


def _draw_share(game: State, name: str, among: list[str] | None) -> str:
    if name == "first_president":
        return f"{game.corporations[0].id}_0"
    if name == "random_president":
        return f"{chance.pick(game, game.corporations).id}_0"
    if name == "random_share":
        corporation = chance.pick(game, [game.rules.corporations[id] for id in among] if among else game.corporations)
        return next(cert.id for cert in certificates.held(game, corporation, corporation) if not cert.president)
    return name


def gift_shares(game: State, company: Company) -> list[Bundle]:
    """The certificates that come with a company, wherever they are now."""
    gifts = []
    for ability in abilities.usable(game, company, "shares"):
        for name in ability["shares"]:
            corporation, _, number = name.rpartition("_")
            if place := certificates.locate(game, game.rules.corporations[corporation], int(number)):
                gifts.append(Bundle.of(*place))
    return gifts


@rule
def hand_out_gifts(game: State, company: Company, player: Entity) -> None:
    """Give a player what comes with a company. On the site that happens at every sale, not only the first."""
    if objection := gift_objection(game, company):
        raise IllegalAction(objection)
    for bundle in gift_shares(game, company):
        if bundle.presidents_cert:
            AWAITING_PAR[game] += (company,)
        else:
            trading.buy(game, player, bundle, 0)
    for ability in abilities.usable(game, company, "acquire_company"):
        sell_to_player(game, game.rules.companies[ability["company"]], player, 0)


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
