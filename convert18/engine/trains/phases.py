"""Phases: which have come, and what each brings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from convert18.engine import events
from convert18.engine.hooks import rule
from convert18.engine.privates import abilities, companies
from convert18.engine.state import State
from convert18.engine.trains.fleet import Train
from convert18.engine.variables import GameVar

__all__ = ["SEEN_TRAINS", "begin", "has_reached"]

SEEN_TRAINS = GameVar[frozenset[str]](frozenset())  # The symbols of those bought or exported so far.


@dataclass(frozen=True, slots=True, eq=False)
class Phase:
    """One phase of the game."""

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
    """Whether a phase has begun, now or earlier."""
    return any(phase.name == name for phase in game.rules.phases[: game.phase.index + 1])


def has_released(game: State, train: Train) -> bool:
    """Whether a train may be bought ahead of its turn. It waits for a phase or, if none has that name, a train."""
    if any(phase.name == train.available_on for phase in game.rules.phases):
        return has_reached(game, train.available_on or "")
    return train.available_on in SEEN_TRAINS[game]


@rule
def begin(game: State, phase: Phase) -> None:
    """Begin a phase, with its closures and events."""
    game.phase = phase
    game.trains_on_offer = game.over_train_limit = None
    game.tell(events.PhaseBegan(phase.name))
    for company in game.companies:
        if game.owner[company]:
            for ability in abilities.usable(game, company, "revenue_change", phase=phase.name):
                companies.amend(game, company, revenue=ability.revenue)
            if abilities.usable(game, company, "close", phase=phase.name):
                companies.close(game, company)
    abilities.remove_all_on(game, phase.name)
    for event in phase.events:
        fire(game, event)


def fire(game: State, event: str) -> None:
    game.tell(events.TitleEvent(event.replace("_", " ")))
    game.rules.events[event](game)
