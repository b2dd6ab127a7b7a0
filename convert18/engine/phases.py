"""Phases, and all that a new train sets off: the next phase, rusting and events."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from convert18.engine import abilities, companies, depot, operators, trains
from convert18.engine.entities import Operator
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.variables import GameVar

if TYPE_CHECKING:
    from convert18.engine.trains import Train

SEEN_TRAINS = GameVar[frozenset[str]](frozenset())  # The symbols of those bought or exported so far.
_ANNOUNCED = GameVar[frozenset["Train"]](frozenset())  # Trains whose events have fired.


@dataclass(frozen=True, slots=True, eq=False)
class Phase:
    index: int
    name: str
    on: tuple[str, ...]
    train_limit: int | Mapping[str, int]
    tiles: tuple[str, ...]
    operating_rounds: int
    status: tuple[str, ...] = ()
    events: tuple[str, ...] = ()
    extras: Mapping[str, Any] = field(default_factory=dict)


def has_reached(game: State, name: str) -> bool:
    return any(phase.name == name for phase in game.rules.phases[: game.phase.index + 1])


def has_released(game: State, train: Train) -> bool:
    """Whether a train may be bought ahead of its turn. It waits for a phase or, if none has that name, a train."""
    if any(phase.name == train.available_on for phase in game.rules.phases):
        return has_reached(game, train.available_on or "")
    return train.available_on in SEEN_TRAINS[game]


@rule
def train_enters_play(game: State, train: Train, buyer: Operator | None) -> None:
    """Follow up the purchase of a train, or its export if there is no buyer."""
    for upcoming in game.rules.phases[game.phase.index + 1 :]:
        if train.symbol not in upcoming.on and train.id not in upcoming.on:
            break
        begin(game, upcoming)
    if train.symbol not in SEEN_TRAINS[game]:
        SEEN_TRAINS[game] |= {train.symbol}
        game.trains_on_offer = None
    age_trains(game, train, buyer)
    if train.events and train not in _ANNOUNCED[game]:
        _ANNOUNCED[game] |= {train}
        for event in train.events:
            fire(game, event)


@rule
def begin(game: State, phase: Phase) -> None:
    game.phase = phase
    game.trains_on_offer = game.over_train_limit = None
    game.note("Phase {} begins", phase.name)
    for company in game.companies:
        if game.owner[company]:
            for ability in abilities.usable(game, company, "revenue_change", phase=phase.name):
                companies.amend(game, company, revenue=ability["revenue"])
            if abilities.usable(game, company, "close", phase=phase.name):
                companies.close(game, company)
    operators.remove_abilities_on(game, phase.name)
    for event in phase.events:
        fire(game, event)


def fire(game: State, event: str) -> None:
    game.note("Event: {}", event.replace("_", " "))
    game.rules.events[event](game)


@rule
def age_trains(game: State, newcomer: Train, buyer: Operator | None) -> None:
    """Make obsolete, or rust, the trains that a newcomer outdates."""
    for train in outdated_by(game, newcomer):
        if turns_obsolete(game, train, newcomer) and train not in game.obsolete:
            game.note("Train {} is obsolete", train)
            game.obsolete |= {train}
            game.over_train_limit = None
        if rusts(game, train, newcomer):
            if isinstance(owner := game.train_owner.get(train), Operator):
                game.note("{}'s {} train rusts", owner, trains.model(game, train).name)
            depot.rust(game, train)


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
    return newcomer.symbol in trains.model(game, train).obsolete_on


@rule
def rusts(game: State, train: Train, newcomer: Train) -> bool:
    model = trains.model(game, train)
    return newcomer.symbol in model.rusts_on or (newcomer.symbol in model.obsolete_on and train in game.discarded)
