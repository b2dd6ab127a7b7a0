"""A new train that can rust does not do so before its owner's next run. A star after its name shows that."""

from dataclasses import replace

from convert18.kit import (
    DEPOT,
    BuyTrain,
    BuyTrainStep,
    Entity,
    GameVar,
    Operator,
    Rulebook,
    State,
    Train,
    TrainModel,
    buying,
    depot,
    events,
    override,
    payouts,
    progress,
    trains,
)

_STAR = "*"
_OVERDUE = GameVar[frozenset[Train]](frozenset())  # Only a warranty keeps these from rusting.


def rules(book: Rulebook) -> None:
    book.use_steps(BuyTrain=WarrantedTrainStep)
    book.after(buying.complete_purchase, _give_warranty)
    book.before(progress.age_trains, _note_overdue)
    book.adjust(progress.rusts, lambda game, train, newcomer, usual: usual and train not in _OVERDUE[game])
    book.after(payouts.settle, _expire)


class WarrantedTrainStep(BuyTrainStep):
    @override
    def bargain(self, game: State, buyer: Operator, train: Train, model: TrainModel) -> BuyTrain:
        """On the site, a purchase that names the train's variant voids its warranty."""
        return replace(super().bargain(game, buyer, train, model), variant=None)


def _give_warranty(game: State, buyer: Operator, train: Train, seller: Entity, price: int) -> None:
    if seller is DEPOT and train.front.rusts_on:
        trains.amend(game, train, name=train.symbol + _STAR)


def _has_warranty(game: State, train: Train) -> bool:
    return trains.model(game, train).name.endswith(_STAR)


def _note_overdue(game: State, newcomer: Train, buyer: Operator | None) -> None:
    if spared := [train for train in progress.outdated_by(game, newcomer) if _has_warranty(game, train)]:
        _OVERDUE[game] |= set(spared)


def _expire(game: State, operator: Operator, kind: str) -> None:
    for train in game.trains[operator]:
        game.train_models.pop(train, None)
        if train in _OVERDUE[game]:
            _OVERDUE[game] -= {train}
            game.tell(events.TrainRusted(operator, train.symbol))
            depot.rust(game, train)
