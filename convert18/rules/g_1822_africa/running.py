"""Before a run: a late train may be made an express, and others take the Pullman and the safari car."""

from collections.abc import Sequence
from dataclasses import replace

from convert18.kit import Bonus, Choose, Hex, Operator, Rulebook, State, Train, TrainModel, routes, trains, turns
from convert18.mechanics import attached_trains
from convert18.mechanics.attached_trains import Attachment
from convert18.rules.families.g_1822 import fleet
from convert18.rules.families.g_1822.cards import is_major

_EXPRESS, _SAFARI = "express timetable", "safari car"
_SAFARI_CAR, _SKIP = "S", "Skip"


def running_rules(book: Rulebook) -> None:
    attached_trains.offer(
        book,
        Attachment(_EXPRESS, _dual_trains, _as_express, _SKIP),
        fleet.pullman(declined_by=_SKIP),
        Attachment(_SAFARI, _safari_hosts, lambda model: replace(model, name=model.name + _SAFARI_CAR), _SKIP),
    )
    book.forbid(Choose, _a_minors_only_train)
    book.adjust(routes.route_bonuses, _add_safari_bonus)


def game_reserves(game: State) -> list[Hex]:
    colour = game.rules.tiles[game.rules.constants["GAME_RESERVE_TILE"]].color
    return [hex for hex, laid in game.laid.items() if laid.tile.color == colour]


def _dual_trains(game: State, operator: Operator) -> list[Train]:
    return [train for train in game.trains[operator] if train.symbol.endswith("E")]


def _as_express(model: TrainModel) -> TrainModel:
    return replace(model, name=f"E/{model.distance}", distance=fleet.UNLIMITED, multiplier=2)


def _a_minors_only_train(game: State, action: Choose) -> str | None:
    """A minor cannot run with nothing but an express."""
    minor, step = action.entity, turns.waiting_step(game)
    if not isinstance(minor, Operator) or is_major(game, minor) or not step or step.window != "route":
        return None
    question = attached_trains.next_question(game, minor)
    if question and question[0].name == _EXPRESS and action.choice != _SKIP and len(trains.runnable(game, minor)) == 1:
        return "a minor may not run its only train as an express"
    return None


def _safari_hosts(game: State, operator: Operator) -> list[Train]:
    hosts = fleet.through_trains(game, operator) if fleet.has_car(game, operator, _SAFARI_CAR) else []
    return [train for train in hosts if not attached_trains.is_attached(game, fleet.PULLMAN, train)]


def _add_safari_bonus(game: State, operator: Operator, train: Train, others: Sequence[Bonus]) -> Sequence[Bonus]:
    if not attached_trains.is_attached(game, _SAFARI, train):
        return others
    amount = game.rules.constants["SAFARI_TRAIN_BONUS"]
    return [*others, *(Bonus(amount, hex, over="visited") for hex in game_reserves(game))]
