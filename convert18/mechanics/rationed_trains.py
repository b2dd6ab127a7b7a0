"""Buying one train of each kind in a turn, with a president who helps only an empty treasury to buy second-hand."""

from collections.abc import Callable

from convert18.kit import BANK, DEPOT, BuyTrainStep, Operator, Rulebook, State, Train, buying, trains

__all__ = ["done_when_nothing_is_left", "one_of_each_kind"]


def one_of_each_kind(book: Rulebook, *, but_for: Callable[[State, Train], bool]) -> None:
    """`but_for(game, train)` says whether the depot sells a train to a buyer that has just had one of its kind."""

    def ration(game: State, buyer: Operator, train: Train, allowed: bool) -> bool:
        if game.train_owner[train] is not DEPOT:
            return allowed and (buying.LAST_SALE[game] is None or game.cash[buyer] != 0)
        return allowed and (but_for(game, train) or all(had.symbol != train.symbol for had in buying.FROM_DEPOT[game]))

    book.adjust(buying.may_buy, ration)
    book.replace(buying.spend_range, _treasury_or_president)
    done_when_nothing_is_left(book)


def _treasury_or_president(game: State, buyer: Operator, train: Train, budget: int) -> tuple[int, int]:
    return 1, game.cash[buyer] or min(trains.model(game, train).price, game.cash[game.owner[buyer] or BANK])


def done_when_nothing_is_left(book: Rulebook) -> None:
    """A purchase from the depot, and no other, closes the train step if it leaves nothing that may be bought."""

    def is_done(game: State, buyer: Operator, usual: bool, done: bool) -> bool:
        from_depot = game.trains[buyer][-1:] == buying.FROM_DEPOT[game][-1:]
        return done or (from_depot and not game.round.step(BuyTrainStep).buyable_trains(game, buyer))

    book.adjust(buying.has_done_buying, is_done)
