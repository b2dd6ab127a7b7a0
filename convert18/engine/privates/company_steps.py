"""Corporations buying private companies, and companies placing their markers."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import ClassVar

from typing_extensions import override

from convert18.engine import money
from convert18.engine.actions import Action, Assign, BuyCompany, Pass
from convert18.engine.board import markers
from convert18.engine.board.graph import Hex
from convert18.engine.entities import Company, Corporation, Entity, Minor, Operator
from convert18.engine.hooks import rule
from convert18.engine.privates import abilities, companies
from convert18.engine.privates.ability import Ability
from convert18.engine.state import State
from convert18.engine.step import CompanyStep, Offers, Step
from convert18.engine.variables import RoundVar
from convert18.errors import IllegalAction

__all__ = [
    "JUST_SOLD",
    "LAST_SELLER",
    "affordable_purchases",
    "assignable_hexes",
    "assignable_operators",
    "can_buy_company",
]

JUST_SOLD = RoundVar[Company | None](None)  # The company that an operator has just bought.
LAST_SELLER = RoundVar[Entity | None](None)  # Who sold it.


@rule
def can_buy_company(game: State, buyer: Entity, waits: bool) -> bool:
    """Whether a corporation is offered companies. `waits` tells the step that holds its turn open from the other."""
    if "can_buy_companies" not in game.phase.status:
        return False
    prices = (game.terms[company].min_price for company in companies.for_sale(game, buyer))
    return any(price <= money.budget(game, buyer, "company") for price in prices)


def affordable_purchases(game: State, buyer: Entity) -> Iterator[BuyCompany]:
    """Each company that is for sale to a corporation, with the prices that it could pay, whatever the phase."""
    for company in companies.for_sale(game, buyer):
        least, most = companies.price_range(game, company, buyer)
        least, most = max(least, 1), min(most, money.funds(game, buyer, "company"))
        if least <= most:
            yield BuyCompany(buyer, least, company, max_price=most)


@rule
def assignable_operators(game: State, company: Entity) -> Sequence[Operator]:
    """Who may take a company's marker."""
    return [corporation for corporation in game.corporations if corporation in game.floated]


@rule
def assignable_hexes(game: State, ability: Ability) -> Sequence[Hex]:
    """Where an ability's marker may go."""
    return [game.rules.hexes[name] for name in ability.hexes if name in game.rules.hexes]


class BuyCompanyStep(Step):
    """With `blocks`, it also holds the end of a turn open while the corporation has an ability that it could use."""

    task = "buy private companies"
    purpose: ClassVar[money.Purpose] = "company"
    blocks = False

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if isinstance(entity, Minor) or entity is not self.actor(game):
            return ()
        if self.can_buy_any(game, entity):
            return (BuyCompany, Pass) if self.blocks else (BuyCompany,)
        return (Pass,) if self.blocks and abilities.usable(game, entity, passive=False) else ()

    @override
    def could_offer(self, kind: type[Action]) -> bool:
        never_passes = not self.blocks and type(self).offers is BuyCompanyStep.offers
        return not (kind is Pass and never_passes) and super().could_offer(kind)

    def can_buy_any(self, game: State, buyer: Entity) -> bool:
        return can_buy_company(game, buyer, self.blocks)

    def list_buy_company(self, game: State, buyer: Entity) -> Iterator[BuyCompany]:
        return affordable_purchases(game, buyer)

    def on_buy_company(self, game: State, action: BuyCompany) -> None:
        company, buyer = action.company, action.entity
        seller = game.owner[company]
        if isinstance(seller, Corporation) or not (game.trusting or company in companies.for_sale(game, buyer)):
            raise IllegalAction(f"{company} is not for sale")
        least, most = companies.price_range(game, company, buyer)
        if not max(least, 1) <= action.price <= most:
            raise IllegalAction(f"{company} costs from {money.as_text(game, least)} to {money.as_text(game, most)}")
        JUST_SOLD[game], LAST_SELLER[game] = company, seller
        self.raise_cash(game, buyer, action.price)
        companies.sell_to_operator(game, company, buyer, action.price)


class AssignStep(CompanyStep):
    """A company puts its marker on a hex or an operator."""

    task = "place a marker"

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        kinds = ("assign_hexes", "assign_corporation") if isinstance(entity, Company) else ()
        return (Assign,) if any(abilities.usable(game, entity, kind) for kind in kinds) else ()

    def list_assign(self, game: State, company: Entity) -> Iterator[Assign]:
        targets: list[Entity | Hex] = [*assignable_operators(game, company)]
        for ability in abilities.usable(game, company, "assign_hexes")[:1]:
            targets += assignable_hexes(game, ability)
        return self.workable(game, (Assign(company, target) for target in targets))

    def on_assign(self, game: State, action: Assign) -> None:
        company, target = action.entity, action.target
        ability = abilities.first_usable(
            game, company, "assign_hexes" if isinstance(target, Hex) else "assign_corporation"
        )
        if ability is None or markers.is_marked(game, target, company.id):
            raise IllegalAction(f"the marker of {company} cannot go to {target} now")
        places = assignable_hexes(game, ability) if isinstance(target, Hex) else assignable_operators(game, company)
        if target not in places and not (game.trusting and isinstance(target, Hex)):
            raise IllegalAction(f"the marker of {company} cannot go to {target}")
        markers.move_marker(game, company.id, target, places)
        companies.close_if_used_up(game, abilities.use(game, ability))
