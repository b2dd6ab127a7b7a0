"""Who must buy a train, who may have an express, and the last run of the first trains."""

from collections.abc import Sequence

from convert18.errors import IllegalAction
from convert18.kit import (
    BuyTrainStep,
    Entity,
    Offers,
    Operator,
    Rulebook,
    SellShares,
    State,
    Train,
    TrainModel,
    buying,
    override,
    progress,
    trains,
)
from convert18.mechanics.dividends import is_minor
from convert18.mechanics.moves.companies import SellCompany
from convert18.mechanics.receivership import has_president
from convert18.rules.g_18_ardennes import insolvency
from convert18.rules.g_18_ardennes.growth import LARGE


def train_rules(book: Rulebook) -> None:
    book.use_steps(BuyTrain=TrainStep)
    book.adjust(buying.must_buy_train, _majors_only)
    book.adjust(buying.trade_ins, lambda game, buyer, usual: usual if _may_have_express(game, buyer) else [])
    book.adjust(progress.turns_obsolete, lambda game, train, newcomer, usual: usual and _has_run_left(game, train))
    book.adjust(progress.rusts, lambda game, train, newcomer, usual: usual and not _has_run_left(game, train))


def is_express(model: TrainModel) -> bool:
    return model.multiplier > 1


def _majors_only(game: State, operator: Operator, usual: bool) -> bool:
    return usual and not is_minor(game, operator) and has_president(game, operator)


def _may_have_express(game: State, buyer: Operator) -> bool:
    return game.charter[buyer].type == LARGE and not any(
        is_express(trains.model(game, each)) for each in game.trains[buyer]
    )


def _has_run_left(game: State, train: Train) -> bool:
    """The first trains outlast their rusting with an owner that has yet to operate in this round."""
    owner = game.train_owner.get(train)
    if not isinstance(owner, Operator) or not trains.model(game, train).obsolete_on:
        return False
    run = game.last_run.get(owner)
    return run is None or (run.turn, run.round_number) != (game.turn, game.round_number)


class TrainStep(BuyTrainStep):
    """A president who must raise money may also sell a company to the bank."""

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        usual = tuple(super().offers(game, entity))
        return (*usual, SellCompany) if SellShares in usual else usual

    @override
    def models(self, game: State, buyer: Operator, train: Train) -> Sequence[TrainModel]:
        return [
            each
            for each in super().models(game, buyer, train)
            if not is_express(each) or _may_have_express(game, buyer)
        ]

    def list_sell_company(self, game: State, president: Entity) -> list[SellCompany]:
        return insolvency.company_sales(game, president)

    def on_sell_company(self, game: State, action: SellCompany) -> None:
        if action not in self.list_sell_company(game, action.entity):
            raise IllegalAction("the bank buys a president's own company at its value")
        insolvency.sell_company(game, action)
