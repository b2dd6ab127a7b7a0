"""An operating corporation deals in shares, and issues before its president may help it to a train.

One that becomes the president of another takes it over, as soon as there is an operating round.
"""

from collections.abc import Sequence

from convert18.kit import (
    CompanyBuyTrainStep,
    CorporateBuyShares,
    Corporation,
    Operator,
    Rulebook,
    SellShares,
    State,
    Train,
    TrainModel,
    bankruptcy,
    buying,
    emergency,
    operating_round,
    override,
)
from convert18.mechanics import sliding_prices, takeovers
from convert18.mechanics.corporate_holdings import CorporateBuyStep, CorporateSellStep


def corporations_deal_in_shares(book: Rulebook) -> None:
    sliding_prices.issue_and_redeem(book)
    book.use_steps(CorporateBuyShares=CorporateBuyStep, CorporateSellShares=CorporateSellStep)
    book.round("operating").only_if(CorporateBuyStep, lambda game, entity: entity in game.last_run)


def presidents_take_over(book: Rulebook) -> None:
    book.use_steps(Takeover=takeovers.ReplaceStationsStep)
    book.before(operating_round.begin_operating, lambda game, operator: takeovers.by_presidents(game))
    book.after(bankruptcy.declare_bankrupt, lambda game, player: takeovers.by_presidents(game))
    book.after_taking(CorporateBuyShares, lambda game, action: takeovers.by_presidents(game))


def issue_before_emergency(book: Rulebook) -> None:
    book.use_steps(BuyTrain=_BuyTrainStep, SpecialBuyTrain=CompanyBuyTrainStep)
    book.replace(buying.must_issue_first, _has_shares_to_issue)
    book.adjust(buying.president_may_pay, lambda game, buyer, usual: usual and not _has_shares_to_issue(game, buyer))


def _has_shares_to_issue(game: State, operator: Operator) -> bool:
    if not isinstance(operator, Corporation) or game.trains[operator]:
        return False
    return bool(emergency.emergency_issuable(game, operator))


class _BuyTrainStep(sliding_prices.IssuingBuyTrainStep):
    @override
    def may_issue(self, game: State, corporation: Corporation) -> bool:
        return buying.must_issue_first(game, corporation)

    @override
    def models(self, game: State, buyer: Operator, train: Train) -> Sequence[TrainModel]:
        """A train that is beyond the treasury stays on offer, since a discount may bring it within reach."""
        return [train.front]

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        super().on_sell_shares(game, action)
        takeovers.by_presidents(game)
