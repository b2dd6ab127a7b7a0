"""Discarding the trains that are over the limit."""

from __future__ import annotations

from collections.abc import Iterable

from typing_extensions import override

from convert18.engine import events
from convert18.engine.actions import DiscardTrain
from convert18.engine.entities import Entity, Operator
from convert18.engine.state import State
from convert18.engine.step import Offers, Step, as_operator
from convert18.engine.trains import depot, fleet
from convert18.errors import IllegalAction


class DiscardTrainStep(Step):
    """Operators over the train limit discard, out of turn."""

    task = "discard a train"

    @override
    def is_active(self, game: State) -> bool:
        return game.over_train_limit != () and bool(fleet.crowded(game))

    @override
    def actor(self, game: State) -> Entity | None:
        return fleet.crowded(game)[0]

    @override
    def candidates(self, game: State) -> Iterable[Entity]:
        return fleet.crowded(game)

    @override
    def offers(self, game: State, entity: Entity) -> Offers:
        return (DiscardTrain,) if entity in fleet.crowded(game) else ()

    def list_discard_train(self, game: State, operator: Operator) -> list[DiscardTrain]:
        return [DiscardTrain(operator, train) for train in depot.one_of_each(game, list(game.trains[operator]))]

    def on_discard_train(self, game: State, action: DiscardTrain) -> None:
        if game.train_owner.get(action.train) is not action.entity:
            raise IllegalAction(f"train {action.train} is not {action.entity}'s")
        game.tell(events.TrainDiscarded(as_operator(action.entity), fleet.model(game, action.train).name))
        depot.discard(game, action.train)
