"""1804: corporations are paid while they wait to float, and trading trains moves share prices."""

from convert18.kit import (
    BANK,
    BuyTrainStep,
    Corporation,
    Entity,
    Operator,
    Rulebook,
    State,
    StockTurnStep,
    Train,
    buying,
    market,
    money,
)
from convert18.mechanics import player_sales

FINGERPRINT = "38f919884c8a22d7"


def rules(book: Rulebook) -> None:
    book.set(market_share_limit=40)
    book.use_steps(BuySellParShares=StockTurnStep, BuyTrain=BuyTrainStep)
    book.round("operating").remove("ExploratoryCommittee").on_begin(_pay_those_waiting_to_float)
    book.after(buying.complete_purchase, _move_both_prices)
    player_sales.none_in_first_stock_round(book)


def _pay_those_waiting_to_float(game: State) -> None:
    """Each gets its par price."""
    for corporation in game.corporations:
        if corporation in game.par and corporation not in game.floated:
            money.pay(game, BANK, game.par[corporation].price, corporation)
            game.note("{} receives {:$} while it waits to float", corporation, game.par[corporation].price)


def _move_both_prices(game: State, buyer: Operator, train: Train, seller: Entity, price: int) -> None:
    market.move(game, buyer, "up")
    if isinstance(seller, Corporation):
        market.move(game, seller, "down")
