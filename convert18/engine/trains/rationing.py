"""Other ways to buy trains: with a limit on depot purchases, or at a company's discount."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from typing_extensions import override

from convert18.engine.actions import BuyTrain
from convert18.engine.entities import DEPOT, Company, Entity, Operator
from convert18.engine.privates import abilities, companies
from convert18.engine.privates.ability import Ability
from convert18.engine.quirks.faults import SITE_FAULT
from convert18.engine.state import State
from convert18.engine.step import CompanyStep, Offers
from convert18.engine.trains import depot, fleet
from convert18.engine.trains.buying import FROM_DEPOT, BuyTrainStep, discounted
from convert18.engine.trains.fleet import Train, TrainModel
from convert18.errors import IllegalAction


class _RationedTrainStep(BuyTrainStep):
    @override
    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        from_depot = game.train_owner.get(action.train) is DEPOT
        super().on_buy_train(game, action)
        if from_depot and not self.buyable_trains(game, self.operator(game)):
            self.finish(game)


class OneDepotTrainStep(_RationedTrainStep):
    """One train from the depot in a turn, while the phase says so."""

    window = "single_depot_train_buy"

    @override
    def depot_trains(self, game: State, buyer: Operator) -> list[Train]:
        return (
            [] if FROM_DEPOT[game] and "limited_train_buy" in game.phase.status else super().depot_trains(game, buyer)
        )


class OneOfEachTrainStep(_RationedTrainStep):
    """One train of each kind from the depot in a turn."""

    window = "buy_single_train_of_type"

    @override
    def depot_trains(self, game: State, buyer: Operator) -> list[Train]:
        bought = {train.symbol for train in FROM_DEPOT[game]}
        return [train for train in super().depot_trains(game, buyer) if train.symbol not in bought]


class CompanyBuyTrainStep(CompanyStep, BuyTrainStep):
    """The operator buys from the depot through a company that gives a discount."""

    window = None
    lowest_price = 0  # A discount may cover the whole price.
    discount_times = (*BuyTrainStep.discount_times, "owning_player_or_turn")

    def discounts(self, game: State, company: Entity) -> list[Ability]:
        if not isinstance(company, Company) or game.owner[company] not in (
            game.operator,
            game.owner[self.operator(game)],
        ):
            return []
        return abilities.usable(game, company, "train_discount", times=self.discount_times)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (BuyTrain,) if self.discounts(game, entity) else ()

    def ability_for(self, game: State, company: Entity, model: TrainModel) -> Ability | None:
        return next(
            (each for each in self.discounts(game, company) if not each.trains or model.name in each.trains), None
        )

    @override
    def list_buy_train(self, game: State, company: Entity) -> Iterator[BuyTrain]:
        tries: Iterable[BuyTrain] = (
            BuyTrain(company, discounted(ability, model), train, model.name)
            for train in depot.on_offer(game)
            for model in depot.sides(game, train)
            if (ability := self.ability_for(game, company, model))
        )
        return self.workable(game, tries)

    @override
    def offer_objection(self, game: State, buyer: Operator, action: BuyTrain, model: TrainModel) -> str | None:
        ability = self.ability_for(game, action.entity, model)
        if ability is None or action.price != discounted(ability, model) or game.train_owner[action.train] is not DEPOT:
            return f"{action.entity} does not give that price"
        ordinary = next(step for step in reversed(game.round.steps) if isinstance(step, BuyTrainStep) and step.blocks)
        return ordinary.offer_objection(game, buyer, action.at_price(model.price), model)

    @override
    def on_buy_train(self, game: State, action: BuyTrain) -> None:
        model = action.train.models.get(action.variant or "") or fleet.model(game, action.train)
        ability = self.ability_for(game, action.entity, model)
        if ability is None:
            raise IllegalAction(f"{action.entity} gives no discount on a {model.name} train")
        if not self.ability_for(game, action.entity, shown := fleet.model(game, action.train)):
            SITE_FAULT[game] = f"it finds no discount on a {model.name} train that lies in the depot as a {shown.name}"
        self.buy(game, self.operator(game), action)
        if action.price < model.price:
            companies.close_if_used_up(game, abilities.use(game, ability))
        if not self.can_buy(game, self.operator(game)):
            self.finish(game)
