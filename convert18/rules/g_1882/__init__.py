"""1882: neutral tokens that the Canadian National inherits, a rebellion, and a company that becomes a corporation."""

from collections.abc import Sequence

from convert18.kit import (
    Bonus,
    BuyTrain,
    BuyTrainStep,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    State,
    Train,
    WaterfallAuctionStep,
    abilities,
    auction,
    buying,
    opening,
    override,
    reach,
    routes,
)
from convert18.rules.g_1882 import neutral_tokens, rebellion, saskatchewan_central

FINGERPRINT = "904ad84f3c309e07"

_FISHING_GROUND = "B6"
_HUDSON_BAY_RUN = (Bonus(100, ("I1", "B2"), "B12"),)


def rules(book: Rulebook) -> None:
    book.use_steps(WaterfallAuction=_FallingPriceAuctionStep, BuyTrain=_FishingBuyTrainStep)
    neutral_tokens.add_to(book)
    saskatchewan_central.add_to(book)
    rebellion.add_to(book)
    book.after(opening.set_up, _tie_canadian_pacific_to_its_corporation)
    book.replace(routes.route_bonuses, _hudson_bay_run)


def _tie_canadian_pacific_to_its_corporation(game: State) -> None:
    abilities.grant(game, abilities.new(game.rules.companies["CP"], "close", when=("bought_train",), corporation="CPR"))


def _hudson_bay_run(game: State, operator: Operator, train: Train) -> Sequence[Bonus]:
    return _HUDSON_BAY_RUN


class _FallingPriceAuctionStep(WaterfallAuctionStep):
    """When everyone passes, the next company gets cheaper, whichever it is."""

    @override
    def all_passed(self, game: State) -> None:
        self.cut_price(game, auction.LOTS[game][0], auction.PRICE_CUT)


class _FishingBuyTrainStep(BuyTrainStep):
    """A route to the fishing ground obliges nobody to buy a train, but lets the president help with one."""

    @override
    def president_may_pay(self, game: State, operator: Operator) -> bool:
        if game.trains[operator]:
            return False
        return (
            buying.must_buy_train(game, operator) or game.rules.hexes[_FISHING_GROUND] in reach.of(game, operator).hexes
        )

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        operator = self.operator(game)
        if entity is operator and not buying.must_buy_train(game, operator):
            return (BuyTrain, Pass) if self.can_buy(game, operator) else ()
        return super().offers(game, entity)
