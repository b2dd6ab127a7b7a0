"""1804: corporations are paid while they wait to float, and trading trains moves share prices."""

from convert18.kit import (
    BANK,
    BuyTrain,
    BuyTrainStep,
    Corporation,
    Operator,
    Rulebook,
    State,
    Step,
    StockTurnStep,
    market,
    money,
    override,
)
from convert18.mechanics import player_sales

FINGERPRINT = "38f919884c8a22d7"


def rules(book: Rulebook) -> None:
    book.set(market_share_limit=40)
    book.use_steps(BuySellParShares=StockTurnStep, ExploratoryCommittee=_CommitteeStep, BuyTrain=_BuyTrainStep)
    player_sales.none_in_first_stock_round(book)


class _CommitteeStep(Step):
    """In each operating round, a started corporation that has not floated gets its par price."""

    blocks = False

    @override
    def begin_round(self, game: State) -> None:
        for corporation in game.corporations:
            if corporation in game.par and corporation not in game.floated:
                money.pay(game, BANK, game.par[corporation].price, corporation)
                game.note("{} receives {:$} while it waits to float", corporation, game.par[corporation].price)


class _BuyTrainStep(BuyTrainStep):
    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        seller = game.train_owner.get(action.train)
        super().buy(game, buyer, action)
        market.move(game, buyer, "up")
        if isinstance(seller, Corporation):
            market.move(game, seller, "down")
