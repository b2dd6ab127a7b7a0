"""Buying one train of each kind in a turn, with a president who helps only an empty treasury to buy second-hand."""

from convert18.engine import trains
from convert18.engine.entities import BANK, Operator
from convert18.engine.state import State
from convert18.engine.steps.train import LAST_SALE, BuyTrainStep
from convert18.engine.steps.train_limits import OneOfEachTrainStep
from convert18.engine.trains import Train


class RationedTrainStep(OneOfEachTrainStep):
    window = "buy_train"

    def is_unrationed(self, game: State, train: Train) -> bool:
        """Whether the depot sells a train to a buyer that has already had one of its kind."""
        return False

    def depot_trains(self, game: State, buyer: Operator) -> list[Train]:
        rationed = super().depot_trains(game, buyer)
        on_offer = BuyTrainStep.depot_trains(self, game, buyer)
        return [train for train in on_offer if train in rationed or self.is_unrationed(game, train)]

    def other_trains(self, game: State, buyer: Operator) -> list[Train]:
        has_sold = LAST_SALE[game] is not None
        return [] if has_sold and not game.cash[buyer] else super().other_trains(game, buyer)

    def spend_range(self, game: State, buyer: Operator, train: Train) -> tuple[int, int]:
        return 1, game.cash[buyer] or min(trains.model(game, train).price, game.cash[game.owner[buyer] or BANK])
