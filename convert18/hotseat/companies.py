"""Private companies: what each pays, what it does and who bids for it."""

from __future__ import annotations

from collections.abc import Iterable
from textwrap import shorten

from convert18.engine.entities import Company, Entity
from convert18.hotseat.sight import Sight
from convert18.hotseat.terminal import Terminal, filled_table
from convert18.render.wording.powers import synergies

_SUMMARY_LENGTH = 200


def summary(sight: Sight, company: Company) -> str:
    revenue = sight.state.terms[company].revenue
    income = f"Pays {sight.money(revenue)}. " if revenue else ""
    return shorten(income + power(sight, company), _SUMMARY_LENGTH, placeholder=f" ... More: companies {company.id}")


def power(sight: Sight, company: Company) -> str:
    """The words on its card. One that has none is described by its abilities."""
    card = next((card for card in sight.state.rules.setup.companies if card.sym == company.id), None)
    if card and card.desc:
        return " ".join(card.desc.split())
    if card and (lines := synergies(card)):
        return lines[0]
    abilities = sight.state.abilities.get(company, ())
    return "; ".join(each.description or " ".join([each.kind.replace("_", " "), *each.hexes]) for each in abilities)


def show_cards(terminal: Terminal, sight: Sight, companies: Iterable[Company]) -> None:
    game = sight.state
    for company in companies:
        terms, owner = game.terms[company], game.owner[company]
        standing = "closed" if company in game.closed else f"owned by {owner}" if owner else "unsold"
        figures = f"value {sight.money(terms.value)}, pays {sight.money(terms.revenue)}"
        terminal.say(f"{company.id} ({company.name}): {figures}, {standing}")
        if words := power(sight, company):
            terminal.say(f"    {words}")


def show_lots(terminal: Terminal, sight: Sight) -> None:
    filled_table(terminal, ["Lot", "Name", "Value", "Pays", "Bids"], [_lot(sight, lot) for lot in sight.lots])


def _lot(sight: Sight, lot: Entity) -> list[object]:
    terms = sight.state.terms[lot] if isinstance(lot, Company) else None
    bids = sorted((bid for bid in sight.bids if bid.lot is lot), key=lambda bid: -bid.price)
    offers = ", ".join(f"{bid.bidder} {sight.money(bid.price)}" for bid in bids)
    return [lot.id, lot.name, terms and terms.value, (terms and terms.revenue) or None, offers]
