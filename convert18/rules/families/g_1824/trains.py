"""Every railway must own a train. One may be traded in each turn, and a president borrows what is lacking."""

from convert18.kit import (
    POOL,
    BuyTrain,
    BuyTrainStep,
    Entity,
    GameVar,
    Operator,
    Rulebook,
    State,
    Train,
    buying,
    depot,
    override,
)
from convert18.mechanics import train_trading
from convert18.rules.families.g_1837 import goods

_GOODS_ON_SALE = GameVar(False)  # They are, once a railway has bought one of the first passenger trains.


def train_rules(book: Rulebook) -> None:
    book.use_steps(BuyTrain=BuyTrainOnCredit)
    book.after_taking(BuyTrain, _note_purchase)
    book.adjust(buying.buys_trains, lambda game, operator, usual: usual and game.owner[operator] is not POOL)
    book.adjust(buying.may_buy, _goods_trains_wait)
    book.adjust(buying.must_buy_train, _only_if_one_is_open_to_it)
    train_trading.one_trade_in_a_turn(book, even_on_trust=True)
    train_trading.face_value_between_players(book)
    book.replace(buying.has_done_buying, lambda game, buyer, usual: False)


class BuyTrainOnCredit(BuyTrainStep):
    """Only the trains that a railway may own count, for whether it waits and for what its president may sell."""

    @override
    def can_buy(self, game: State, buyer: Operator) -> bool:
        return super().can_buy(game, buyer) and bool(self.buyable_trains(game, buyer))

    @override
    def shortfall(self, game: State, seller: Entity) -> int:
        if game.trusting:
            return super().shortfall(game, seller)
        operator = self.operator(game)
        prices = [train.front.price for train in self.depot_trains(game, operator)]
        cash = game.cash[operator]
        return max(prices) - cash - game.cash[seller] if prices and cash < min(prices) else 0


def _note_purchase(game: State, action: BuyTrain) -> None:
    _GOODS_ON_SALE[game] |= action.train.symbol == game.rules.setup.trains[0].name


def _goods_trains_wait(game: State, buyer: Operator, train: Train, allowed: bool) -> bool:
    return allowed and (_GOODS_ON_SALE[game] or not goods.is_goods(train))


def _only_if_one_is_open_to_it(game: State, operator: Operator, usual: bool) -> bool:
    if not usual or not buying.buys_trains(game, operator):
        return False
    return any(buying.may_buy(game, operator, train) for train in depot.on_offer(game))
