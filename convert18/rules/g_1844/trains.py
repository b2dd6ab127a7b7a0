"""Each train is sold as an ordinary one or as one that counts hexes, and the ordinary ones turn into those with age."""

from collections.abc import Sequence
from functools import partial

from convert18.kit import (
    DEPOT,
    BuyTrainStep,
    Operator,
    Rulebook,
    State,
    Train,
    TrainModel,
    buying,
    depot,
    override,
    progress,
    schedule,
    trains,
)
from convert18.mechanics import train_trading
from convert18.rules.g_1844.kinds import FORERUNNER, REGIONAL, counts_hexes, is_a

_GIVEN_AWAY = "5"  # Two of these are not for sale.


def train_rules(book: Rulebook) -> None:
    for train in book.setup.trains:
        if f"{train.name}t_downgrade" in book.setup.constants["EVENTS_TEXT"]:
            book.on_event(f"{train.name}t_downgrade", partial(_downgrade, train.name))
    for name in ("train_exports", "company_abilities", "buy_across"):
        book.on_event(name, lambda game: None)  # They only announce what comes with a phase.
    book.after(schedule.after_operating_round, _export)
    train_trading.second_hand_from(book, "3")
    book.adjust(buying.may_buy, _regionals_buy_hex_trains)
    book.adjust(buying.must_buy_train, lambda game, operator, usual: usual and not is_a(game, operator, FORERUNNER))
    train_trading.face_value_between_players(book)


def set_aside(game: State) -> Train:
    """Take a train out of the depot, with the side up that counts hexes."""
    train = next(each for each in game.upcoming if each.symbol == _GIVEN_AWAY and not each.events)
    depot.remove(game, train)
    _turn_over(game, train)
    return train


class BuyTrainOrHexTrain(BuyTrainStep):
    """A regional corporation owns only trains that count hexes."""

    @override
    def models(self, game: State, buyer: Operator, train: Train) -> Sequence[TrainModel]:
        sides = super().models(game, buyer, train)
        return [model for model in sides if counts_hexes(model) or not is_a(game, buyer, REGIONAL)]


def _turn_over(game: State, train: Train) -> None:
    game.train_models[train] = next(filter(counts_hexes, train.models.values()))


def _downgrade(symbol: str, game: State) -> None:
    for train in game.train_owner:
        if train.symbol == symbol:
            _turn_over(game, train)


def _export(game: State) -> None:
    """After each set of rounds, once a train has been bought. It comes before the national is formed."""
    if game.round_number >= game.set_length and game.phase.index > 0 and game.upcoming:
        progress.export(game)


def _regionals_buy_hex_trains(game: State, buyer: Operator, train: Train, allowed: bool) -> bool:
    if game.train_owner[train] is DEPOT or not is_a(game, buyer, REGIONAL):
        return allowed
    return allowed and counts_hexes(trains.model(game, train))
