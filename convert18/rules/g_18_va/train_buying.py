"""Buying trains, with the help of two companies, and the bankruptcy that a game survives."""

from collections.abc import Iterable

from convert18.errors import IllegalAction
from convert18.kit import (
    POOL,
    BankruptStep,
    Bundle,
    BuyTrain,
    BuyTrainStep,
    ChooseAbility,
    Company,
    CompanyBuyTrainStep,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    abilities,
    bankruptcy,
    buying,
    certificates,
    closing,
    companies,
    market,
    money,
    opening,
    override,
    trading,
    trains,
)
from convert18.mechanics import rationed_trains

_IRON_WORKS, _YARDS = "P2", "P3"
_CLOSE_YARDS = "close"


def purchase_rules(book: Rulebook) -> None:
    book.use_steps(BuyTrain=_BuyTrainStep, SpecialBuyTrain=CompanyBuyTrainStep, Bankrupt=BankruptStep)
    rationed_trains.one_of_each_kind(book, but_for=lambda game, train: train in game.discarded or train.symbol == "4D")
    book.replace(bankruptcy.wind_up, _wind_up)
    book.after(opening.set_up, _discount_both_sides)
    book.forbid(BuyTrain, _no_discount_on_used_goods_train)


def owns_yards(game: State, entity: Entity) -> bool:
    return game.owner[game.rules.companies[_YARDS]] is entity


class _BuyTrainStep(BuyTrainStep):
    """The owner of the Potomac Yards may close them for a higher train limit."""

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return (*super().candidates(game), game.rules.companies[_YARDS])

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = self.operator(game)
        if not owns_yards(game, operator):
            return super().offers(game, entity)
        if entity is game.rules.companies[_YARDS]:
            return (ChooseAbility,)
        return super().offers(game, entity) or ((Pass,) if entity is operator else ())

    def list_choose_ability(self, game: State, company: Entity) -> list[ChooseAbility]:
        return [ChooseAbility(company, _CLOSE_YARDS)]

    def on_choose_ability(self, game: State, action: ChooseAbility) -> None:
        if action.choice != _CLOSE_YARDS and not game.trusting:
            raise IllegalAction(f"the only choice is {_CLOSE_YARDS!r}")
        game.note("{} may own one more train", self.operator(game))
        abilities.grant(game, abilities.new(self.operator(game), "train_limit", increase=1))
        companies.close(game, game.rules.companies[_YARDS])


def _discount_both_sides(game: State) -> None:
    """The Iron Works name the fronts of the train cards, and their discount holds for the backs too."""
    (discount,) = game.abilities[game.rules.companies[_IRON_WORKS]]
    abilities.amend(game, discount, trains=())


def _no_discount_on_used_goods_train(game: State, action: BuyTrain) -> str | None:
    if (
        isinstance(action.entity, Company)
        and not game.trusting
        and trains.model(game, action.train) is not action.train.front
    ):
        return f"{action.entity} gives no discount on a used goods train"
    return None


def _wind_up(game: State, president: Entity, operator: Operator) -> None:
    """All the president's shares go to the market. A corporation that nobody can take over closes."""
    bankruptcy.sell_largest_blocks(game, president, game.corporations)
    by_price = market.by_share_price(game, game.corporations)
    for corporation in by_price:
        if certs := certificates.held(game, president, corporation):
            trading.transfer(game, Bundle.of(president, *certs), POOL)
    buying.LAST_SALE[game] = None
    for company in game.privates[president]:
        companies.close(game, company)
    money.surrender_cash(game, president, operator)
    for corporation in by_price:
        if game.owner[corporation] is president:
            closing.close(game, corporation)
