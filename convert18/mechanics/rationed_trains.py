"""Buying one train of each kind in a turn, with a president who helps only an empty treasury to buy second-hand."""

from convert18.kit import BANK, BuyTrainStep, OneOfEachTrainStep, Operator, State, Train, buying, override, trains

__all__ = ["RationedTrainStep"]


class RationedTrainStep(OneOfEachTrainStep):
    """The operator buys at most one train of each kind from the depot."""

    window = "buy_train"

    def is_unrationed(self, game: State, train: Train) -> bool:
        """Whether the depot sells a train to a buyer that has already had one of its kind."""
        return False

    @override
    def depot_trains(self, game: State, buyer: Operator) -> list[Train]:
        rationed = super().depot_trains(game, buyer)
        on_offer = BuyTrainStep.depot_trains(self, game, buyer)
        return [train for train in on_offer if train in rationed or self.is_unrationed(game, train)]

    @override
    def other_trains(self, game: State, buyer: Operator) -> list[Train]:
        has_sold = buying.LAST_SALE[game] is not None
        return [] if has_sold and not game.cash[buyer] else super().other_trains(game, buyer)

    @override
    def spend_range(self, game: State, buyer: Operator, train: Train) -> tuple[int, int]:
        return 1, game.cash[buyer] or min(trains.model(game, train).price, game.cash[game.owner[buyer] or BANK])
