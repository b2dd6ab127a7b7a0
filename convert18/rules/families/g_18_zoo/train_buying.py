"""Buying trains: a new one raises the share price, and the first of most kinds raises it again."""

from convert18.kit import (
    BuyTrain,
    BuyTrainStep,
    Entity,
    Offers,
    Operator,
    Pass,
    Rulebook,
    SellShares,
    State,
    TurnVar,
    buying,
    depot,
    market,
    override,
    payouts,
    trains,
)
from convert18.rules.families.g_18_zoo import patch, powers, tickets

ROSE_FOR_TRAIN = TurnVar(False)


def purchase_rules(book: Rulebook) -> None:
    book.use_steps(BuyTrain=_BuyTrainStep)
    book.replace(buying.spend_range, lambda game, buyer, train, budget: (1, budget))
    book.after(buying.take_from_president, _note_help)
    book.on_event("new_train", _reward_pioneer)
    book.on_event("rust_own_3s_4s", _rust_buyers_obsolete_trains)


def _note_help(game: State, buyer: Operator, amount: int) -> None:
    powers.PRESIDENT_HELPED[game] = True


def _reward_pioneer(game: State) -> None:
    if game.operator:
        market.move(game, game.operator, "right")


def _rust_buyers_obsolete_trains(game: State) -> None:
    if game.operator:
        payouts.retire_obsolete_trains(game, game.operator)


class _BuyTrainStep(BuyTrainStep):
    """It waits while tickets could pay for a train. A corporation with the patched train can only pass."""

    @override
    def is_active(self, game: State) -> bool:
        return super().is_active(game) or patch.LEFT_WITHOUT_TRAIN[game]

    @override
    def finish(self, game: State) -> None:
        patch.LEFT_WITHOUT_TRAIN[game] = False
        super().finish(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        usual = tuple(super().offers(game, entity))
        return (Pass,) if BuyTrain in usual and patch.runs_patched_train(game, self.operator(game)) else usual

    @override
    def can_afford_any(self, game: State, buyer: Operator) -> bool:
        if powers.PRESIDENT_HELPED[game] or not trains.has_room(game, buyer):
            return False
        least = min(depot.min_price(game), 1) if depot.held_by_others(game, buyer) else depot.min_price(game)
        return least <= game.cash[buyer] + tickets.presidents_worth(game, buyer)

    @override
    def buy(self, game: State, buyer: Operator, action: BuyTrain) -> None:
        is_new = action.train in game.upcoming
        super().buy(game, buyer, action)
        if is_new and not ROSE_FOR_TRAIN[game]:
            ROSE_FOR_TRAIN[game] = True
            market.move(game, buyer, "right")

    @override
    def on_sell_shares(self, game: State, action: SellShares) -> None:
        super().on_sell_shares(game, action)
        buying.CORPORATIONS_SOLD[game] = frozenset()  # An emergency's sales need not be made in blocks.
