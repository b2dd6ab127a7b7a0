"""Private companies: owning, paying and closing them, and selling them to operators."""

from __future__ import annotations

from typing import Any

from convert18.engine import events, money
from convert18.engine.amending import keywords_of
from convert18.engine.board import markers
from convert18.engine.entities import BANK, Company, Entity, Player, Terms
from convert18.engine.hooks import rule
from convert18.engine.privates import abilities
from convert18.engine.privates.ability import Ability
from convert18.engine.state import State

__all__ = [
    "amend",
    "close",
    "close_all",
    "close_if_used_up",
    "close_on",
    "for_sale",
    "give",
    "pay_revenues",
    "price_range",
    "remove_from_game",
    "revenue_payee",
    "sell_to_operator",
]


@keywords_of(Terms)
def amend(game: State, company: Company, **changes: Any) -> None:
    """Change figures on a company's card."""
    game.terms[company] = game.terms[company]._replace(**changes)


def give(game: State, company: Company, taker: Entity | None) -> None:
    """Hand a company over, or with None to nobody. Nothing is paid and nothing follows."""
    if giver := game.owner[company]:
        game.privates[giver] = tuple(other for other in game.privates[giver] if other is not company)
    game.owner[company] = taker
    if taker:
        game.privates[taker] += (company,)
    game.over_train_limit = game.reaches = None


@rule
def close(game: State, company: Company) -> None:
    """Close a company. It loses its owner and its abilities."""
    if company not in game.closed:
        if game.owner[company]:
            game.tell(events.CompanyClosed(company))
        game.closed |= {company}
        for ability in game.abilities[company]:
            abilities.remove(game, ability)
        give(game, company, None)


def remove_from_game(game: State, company: Company) -> None:
    """Close a company, and strike it from the list."""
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
            if ability.kind == "close" and ability.corporation == operator.id:
                if ability in abilities.usable(game, company, "close", times=(occasion,)):
                    close(game, company)


@rule
def pay_revenues(game: State) -> None:
    """Each company pays its owner."""
    for company in game.companies:
        owner, revenue = game.owner[company], game.terms[company].revenue
        if owner and owner is not BANK and revenue > 0:
            payee = revenue_payee(game, company, owner)
            money.pay(game, BANK, revenue, payee)
            game.tell(events.CompanyPaid(payee, company, revenue))


@rule
def revenue_payee(game: State, company: Company, owner: Entity) -> Entity:
    """Who collects a company's revenue."""
    return owner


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
def sell_to_operator(game: State, company: Company, buyer: Entity, price: int) -> None:
    """Complete an operator's purchase of a company, with all that the sale sets off."""
    seller = game.owner[company] or BANK
    give(game, company, buyer)
    for ability in abilities.usable(game, company, "assign_corporation", times=("sold",)):
        markers.move_marker(game, company.id, buyer, (*game.corporations, *game.minors))
        abilities.use(game, ability)
    for ability in abilities.usable(game, company, "revenue_change", times=("sold",)):
        amend(game, company, revenue=ability.revenue)
    abilities.remove_on(game, company, "sold")
    money.pay(game, buyer, price, seller)
    game.tell(events.CompanyBought(buyer, company, seller, price))


def close_if_used_up(game: State, ability: Ability) -> None:
    """Close a company whose last use of an ability ends it."""
    if ability.count == 0 and ability.closed_when_used_up and isinstance(ability.holder, Company):
        close(game, ability.holder)
