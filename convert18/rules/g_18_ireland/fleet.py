"""Trains: a rusted one is for sale again with half its range, and the last ones can be had for a trade-in."""

from collections.abc import Iterator

from convert18.kit import (
    BANK,
    DEPOT,
    Bundle,
    BuyTrain,
    BuyTrainStep,
    Entity,
    GameVar,
    Operator,
    Rulebook,
    SellShares,
    State,
    Train,
    TurnVar,
    bankruptcy,
    buying,
    certificates,
    closing,
    depot,
    events,
    money,
    opening,
    operators,
    override,
    turns,
)

_REBUILT = GameVar[tuple[Train, ...]](())  # The short trains that are yet to come into play.
_TRADE_INS_ALLOWED = GameVar(False)
_HAS_TRADED_IN = TurnVar(False)


def fleet_rules(book: Rulebook) -> None:
    book.after(opening.set_up, _set_rebuilt_trains_aside)
    book.before(depot.rust, _rebuild)
    book.on_event("train_trade_allowed", _allow_trade_ins)
    book.adjust(buying.trade_ins, _one_trade_in_a_turn)
    book.use_steps(BuyTrain=BuyWithinMeansStep)
    book.replace(buying.may_buy, _within_means_if_possible)
    book.replace(buying.spend_range, _up_to_face_value)


def bankruptcy_rules(book: Rulebook) -> None:
    book.keep_standard("Bankrupt")
    book.replace(bankruptcy.wind_up, _wind_up)


def _is_rebuilt(train: Train) -> bool:
    return bool(train.front.extras["reserved"])


def _set_rebuilt_trains_aside(game: State) -> None:
    _REBUILT[game] = tuple(filter(_is_rebuilt, game.upcoming))
    for train in _REBUILT[game]:
        depot.remove(game, train)


def _rebuild(game: State, old: Train) -> None:
    if not _is_rebuilt(old) and isinstance(distance := old.front.distance, int):
        new = next(train for train in _REBUILT[game] if train.front.distance == distance // 2)
        _REBUILT[game] = tuple(train for train in _REBUILT[game] if train is not new)
        depot.discard(game, new)
        game.note("A {} train is for sale again as a {}", old.symbol, new.symbol)


def _allow_trade_ins(game: State) -> None:
    _TRADE_INS_ALLOWED[game] = True


def _one_trade_in_a_turn(game: State, buyer: Operator, usual: list[BuyTrain]) -> list[BuyTrain]:
    return usual if _TRADE_INS_ALLOWED[game] and not _HAS_TRADED_IN[game] else []


def _within_means_if_possible(game: State, buyer: Operator, train: Train) -> bool:
    cash = game.cash[buyer]
    return game.train_owner[train] is not DEPOT or train.front.price <= cash or cash < depot.min_price(game)


def _up_to_face_value(game: State, buyer: Operator, train: Train, budget: int) -> tuple[int, int]:
    """With the president's money, of which no more may have been raised than the train needs."""
    if budget >= train.front.price:
        return 1, budget
    together, last_sale = budget + game.cash[game.owner[buyer] or BANK], buying.LAST_SALE[game]
    return 1 if last_sale is None else together - last_sale + 1, min(train.front.price, together)


class BuyWithinMeansStep(BuyTrainStep):
    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        super().buy(game, buyer, action)
        _HAS_TRADED_IN[game] |= action.exchange is not None

    @override
    def sale_objection(self, game: State, seller: Entity, bundle: Bundle) -> str | None:
        operator = self.operator(game)
        if buying.LAST_SALE[game] is None and game.cash[operator] >= depot.min_price(game):
            return f"{operator} can pay for a train itself"
        return super().sale_objection(game, seller, bundle)

    @override
    def list_sell_shares(self, game: State, seller: Entity) -> Iterator[SellShares]:
        """With a presidency, the site takes a share more than is needed, and then sells no train."""
        for sale in super().list_sell_shares(game, seller):
            all_but_one = certificates.price_of(game, sale.shares) - certificates.unit_price(game, sale.shares)
            if all_but_one < self.shortfall(game, seller):
                yield sale


def _wind_up(game: State, president: Entity, operator: Operator) -> None:
    """The bankrupt's corporations close, and the bank buys out their other shareholders."""
    bankruptcy.sell_largest_blocks(game, president, game.corporations)
    game.note("{} forfeits {:$}", president, game.cash[president])
    money.surrender_cash(game, president)
    for corporation in game.corporations:
        if game.owner[corporation] is president:
            price = game.price[corporation].price
            game.tell(events.ShareholdersPaid(corporation, price))
            for player in game.players:
                if player is not president and player not in game.bankrupt:
                    money.pay(game, BANK, price * certificates.shares_held(game, player, corporation), player)
            turns.reconsider(game)
            closing.close(game, corporation)
    operators.reorder_remaining_operators(game)
