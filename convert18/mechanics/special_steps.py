"""Purchases and choices that only a title's own rules give a meaning. Without those, these steps offer nothing."""

from collections.abc import Mapping, Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    Ability,
    ChooseAbility,
    Company,
    CompanyStep,
    Entity,
    Offers,
    Pass,
    SpecialBuy,
    State,
    Step,
    abilities,
    companies,
    money,
    override,
    rule,
)

__all__ = ["SpecialBuyStep", "SpecialChooseStep", "ability_choices", "buy_ware", "make_choice", "wares"]


@rule
def wares(game: State, buyer: Entity) -> Mapping[str, int]:
    """What is on sale to an entity besides shares, companies and trains, with its prices."""
    return {}


@rule
def buy_ware(game: State, buyer: Entity, ware: str, price: int) -> None:
    """Pay the bank for one of `wares`. A title hands it over afterwards, or replaces this to pay someone else."""
    money.pay(game, buyer, price)
    game.note("{} buys {} for {:$}", buyer, ware, price)


class SpecialBuyStep(Step):
    """Whoever's turn it is buys any of `wares`. Play waits for that only with the option `blocks`."""

    task = "make a special purchase"
    blocks = False

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        if entity is not self.actor(game) or not self.list_special_buy(game, entity):
            return ()
        return (SpecialBuy, Pass) if self.blocks else (SpecialBuy,)

    def list_special_buy(self, game: State, buyer: Entity) -> list[SpecialBuy]:
        on_sale = wares(game, buyer).items()
        return [SpecialBuy(buyer, ware, price) for ware, price in on_sale if price <= self.funds(game, buyer)]

    def on_special_buy(self, game: State, action: SpecialBuy) -> None:
        if action not in (listed := self.list_special_buy(game, action.entity)):
            on_sale = (f"{each.description} for {money.as_text(game, each.cost)}" for each in listed)
            raise IllegalAction(f"{action.entity} can buy {' or '.join(on_sale)}")
        self.raise_cash(game, action.entity, action.cost)
        buy_ware(game, action.entity, action.description, action.cost)


@rule
def ability_choices(game: State, ability: Ability) -> Sequence[str]:
    """The answers that a `choose_ability` takes. Those on its card do nothing unless a title's rules say what."""
    return ()


@rule
def make_choice(game: State, ability: Ability, choice: str) -> None:
    """Carry out one of `ability_choices`. This only uses the ability up: a title adds the effect."""
    game.note("{} chooses {}", ability.holder, choice)
    companies.close_if_used_up(game, abilities.use(game, ability))


class SpecialChooseStep(CompanyStep):
    """A company makes one of the `ability_choices` of its `choose_ability`."""

    def ability(self, game: State, company: Entity) -> Ability | None:
        return abilities.first_usable(game, company, "choose_ability") if isinstance(company, Company) else None

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (ChooseAbility,) if self.ability(game, entity) else ()

    def list_choose_ability(self, game: State, company: Entity) -> list[ChooseAbility]:
        ability = self.ability(game, company)
        return [ChooseAbility(company, choice) for choice in ability_choices(game, ability)] if ability else []

    def on_choose_ability(self, game: State, action: ChooseAbility) -> None:
        ability = self.ability(game, action.entity)
        assert ability
        if not (choices := ability_choices(game, ability)):
            raise IllegalAction(f"the title has no rule code that says what the choices of {action.entity} do")
        if action.choice not in choices:
            raise IllegalAction(f"the choice is {' or '.join(choices)}")
        make_choice(game, ability, action.choice)
