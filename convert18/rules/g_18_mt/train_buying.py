"""A corporation that cannot afford a train issues shares before its president may help."""

from collections.abc import Iterator, Sequence

from convert18.engine import certificates, depot, rounds, trading
from convert18.engine.actions import BuyTrain, SellShares
from convert18.engine.certificates import Bundle
from convert18.engine.entities import Corporation, Entity, Operator
from convert18.engine.rulebook import Rulebook
from convert18.engine.state import State
from convert18.engine.step import Offers
from convert18.engine.steps.emergency import emergency_issuable
from convert18.engine.steps.train import HAS_ISSUED, BuyTrainStep
from convert18.engine.steps.train_limits import CompanyBuyTrainStep
from convert18.engine.trains import Train, TrainModel
from convert18.rules.g_18_mt import dealing, takeover


def issue_before_emergency(book: Rulebook) -> None:
    book.use_steps(BuyTrain=_BuyTrainStep, SpecialBuyTrain=_DiscountStep)
    book.replace(emergency_issuable, _no_more_than_needed)


def _no_more_than_needed(game: State, corporation: Corporation) -> list[Bundle]:
    lacking = depot.min_price(game) - game.cash[corporation]
    if lacking <= 0:
        return []
    bundles = trading.issuable(game, corporation)
    return bundles[: 1 + sum([certificates.price_of(game, bundle) < lacking for bundle in bundles])]


class _IssuingFirst(BuyTrainStep):
    def models(self, game: State, buyer: Operator, train: Train) -> Sequence[TrainModel]:
        """A train that is beyond the treasury stays on offer, since a discount may bring it within reach."""
        return [train.front]

    def must_issue_first(self, game: State, operator: Operator) -> bool:
        return (
            isinstance(operator, Corporation) and not game.trains[operator] and bool(emergency_issuable(game, operator))
        )

    def president_may_pay(self, game: State, operator: Operator) -> bool:
        return super().president_may_pay(game, operator) and not self.must_issue_first(game, operator)


class _BuyTrainStep(_IssuingFirst):
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = self.operator(game)
        if entity is operator and self.must_issue_first(game, operator):
            return (SellShares, BuyTrain)
        return super().offers(game, entity)

    def other_trains(self, game: State, buyer: Operator) -> list[Train]:
        return [] if HAS_ISSUED[game] else super().other_trains(game, buyer)

    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        if isinstance(seller, Corporation):
            return (SellShares(seller, bundle) for bundle in emergency_issuable(game, seller))
        return super().list_sell_shares(game, seller)

    def on_sell_shares(self, game: State, action: SellShares) -> None:
        if isinstance(action.entity, Corporation):
            dealing.issue(game, action.shares, emergency_issuable(game, action.entity))
            rounds.reorder_remaining_operators(game)
            HAS_ISSUED[game] = True
        else:
            super().on_sell_shares(game, action)
            takeover.carry_out_all(game)


class _DiscountStep(CompanyBuyTrainStep, _IssuingFirst):
    pass
