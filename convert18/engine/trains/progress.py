"""All that a new train sets off: the next phase, rusting and events."""

from __future__ import annotations

from convert18.engine import events
from convert18.engine.entities import Operator
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.trains import depot, fleet, phases
from convert18.engine.trains.fleet import Train
from convert18.engine.trains.phases import SEEN_TRAINS
from convert18.engine.variables import GameVar

__all__ = [
    "age_trains",
    "export",
    "make_obsolete",
    "outdated_by",
    "rust",
    "rusts",
    "train_enters_play",
    "turns_obsolete",
]

_ANNOUNCED = GameVar[frozenset["Train"]](frozenset())  # Trains whose events have fired.


@rule
def train_enters_play(game: State, train: Train, buyer: Operator | None) -> None:
    """Follow up the purchase of a train, or its export if there is no buyer."""
    for upcoming in game.rules.phases[game.phase.index + 1 :]:
        if train.symbol not in upcoming.on and train.id not in upcoming.on:
            break
        phases.begin(game, upcoming)
    if train.symbol not in SEEN_TRAINS[game]:
        SEEN_TRAINS[game] |= {train.symbol}
        game.trains_on_offer = None
    age_trains(game, train, buyer)
    if train.events and train not in _ANNOUNCED[game]:
        _ANNOUNCED[game] |= {train}
        for event in train.events:
            phases.fire(game, event)


@rule
def age_trains(game: State, newcomer: Train, buyer: Operator | None) -> None:
    """Make obsolete, or rust, the trains that a newcomer outdates."""
    for train in outdated_by(game, newcomer):
        if turns_obsolete(game, train, newcomer):
            make_obsolete(game, train)
        if rusts(game, train, newcomer):
            rust(game, train)


def rust(game: State, train: Train) -> None:
    """Take a train out of the game, and tell of it if an operator had it."""
    if isinstance(owner := game.train_owner.get(train), Operator):
        game.tell(events.TrainRusted(owner, fleet.model(game, train).name))
    depot.rust(game, train)


def make_obsolete(game: State, train: Train) -> None:
    """Leave a train one last run, unless that has been done."""
    if train not in game.obsolete:
        if isinstance(owner := game.train_owner.get(train), Operator):
            game.tell(events.TrainObsolete(owner, fleet.model(game, train).name))
        game.obsolete |= {train}
        game.over_train_limit = None


@rule
def outdated_by(game: State, newcomer: Train) -> list[Train]:
    """The trains in the game whose cards name the newcomer."""
    symbol, flipped = newcomer.symbol, game.train_models
    return [
        train
        for train in game.train_owner
        if symbol in (model := flipped.get(train) or train.front).rusts_on or symbol in model.obsolete_on
    ]


@rule
def turns_obsolete(game: State, train: Train, newcomer: Train) -> bool:
    """Whether a new train leaves an older one a last run."""
    return newcomer.symbol in fleet.model(game, train).obsolete_on


@rule
def rusts(game: State, train: Train, newcomer: Train) -> bool:
    """Whether a new train takes an older one out of the game."""
    model = fleet.model(game, train)
    return newcomer.symbol in model.rusts_on or (newcomer.symbol in model.obsolete_on and train in game.discarded)


@rule
def export(game: State) -> None:
    """Remove the next train, with all that its purchase would set off."""
    train = game.upcoming[0]
    game.tell(events.TrainExported(train.symbol))
    depot.remove(game, train)
    train_enters_play(game, train, None)
