"""A corporation that cannot afford a train issues shares before its president may help."""

from collections.abc import Iterator, Sequence

from convert18.kit import (
    DEPOT,
    Bundle,
    BuyTrain,
    BuyTrainStep,
    CompanyBuyTrainStep,
    Corporation,
    Entity,
    Offers,
    Operator,
    Rulebook,
    SellShares,
    State,
    Train,
    TrainModel,
    buying,
    certificates,
    depot,
    emergency,
    operators,
    override,
    trading,
)
from convert18.rules.g_18_mt import dealing, takeover


def issue_before_emergency(book: Rulebook) -> None:
    book.use_steps(BuyTrain=_BuyTrainStep, SpecialBuyTrain=CompanyBuyTrainStep)
    book.replace(emergency.emergency_issuable, _no_more_than_needed)
    book.replace(buying.must_issue_first, _has_shares_to_issue)
    book.adjust(buying.president_may_pay, lambda game, buyer, usual: usual and not _has_shares_to_issue(game, buyer))
    book.adjust(buying.may_buy, _only_new_after_an_issue)


def _no_more_than_needed(game: State, corporation: Corporation) -> list[Bundle]:
    lacking = depot.min_price(game) - game.cash[corporation]
    if lacking <= 0:
        return []
    bundles = trading.issuable(game, corporation)
    return bundles[: 1 + sum([certificates.price_of(game, bundle) < lacking for bundle in bundles])]


def _has_shares_to_issue(game: State, operator: Operator) -> bool:
    if not isinstance(operator, Corporation) or game.trains[operator]:
        return False
    return bool(emergency.emergency_issuable(game, operator))


def _only_new_after_an_issue(game: State, buyer: Operator, train: Train, allowed: bool) -> bool:
    return allowed and (game.train_owner[train] is DEPOT or not buying.HAS_ISSUED[game])


class _BuyTrainStep(BuyTrainStep):
    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = self.operator(game)
        if entity is operator and buying.must_issue_first(game, operator):
            return (SellShares, BuyTrain)
        return super().offers(game, entity)

    @override
    def models(self, game: State, buyer: Operator, train: Train) -> Sequence[TrainModel]:
        """A train that is beyond the treasury stays on offer, since a discount may bring it within reach."""
        return [train.front]

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        if isinstance(seller, Corporation):
            return (SellShares(seller, bundle) for bundle in emergency.emergency_issuable(game, seller))
        return super().list_sell_shares(game, seller)

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        if isinstance(action.entity, Corporation):
            dealing.issue(game, action.shares, emergency.emergency_issuable(game, action.entity))
            operators.reorder_remaining_operators(game)
            buying.HAS_ISSUED[game] = True
        else:
            super().on_sell_shares(game, action)
            takeover.carry_out_all(game)
