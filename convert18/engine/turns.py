"""Where play stands within a round: which step waits, and for whom."""

from __future__ import annotations

from typing import TYPE_CHECKING

from convert18.engine.entities import Entity
from convert18.engine.state import State

if TYPE_CHECKING:
    from convert18.engine.step import Step


def waiting_step(game: State) -> Step | None:
    """The first step that holds up play. It is remembered: set `game.waiting = None` after changing what decides it."""
    if game.waiting is None:
        game.offered = None
        for step, conditional in game.round.holding_steps:
            if (step.is_active(game) if conditional else step not in game.done) and step.waits(game):
                game.waiting = step
                break
    return game.waiting


def acting(game: State) -> Entity | None:
    step = waiting_step(game)
    return step.actor(game) if step else None


def acting_afresh(game: State) -> Entity | None:
    """As `acting`, for a caller in the middle of an action."""
    game.waiting = None
    actor = acting(game)
    game.waiting = None
    return actor


def skip_idle_steps(game: State) -> None:
    """Skip the steps that have nothing to offer, up to the first that waits."""
    game.waiting = game.offered = None
    if game.order and game.order[game.position] in game.closed:
        return
    steps = game.round.holding_steps
    skipped = False
    for step, conditional in steps:
        if not step.is_active(game) if conditional else step in game.done:
            continue
        if step.waits(game):
            # A skip has effects, which may have given an earlier step something to wait for.
            game.waiting = _first_to_wait(game, step) if skipped else step
            return
        if step.blocks:
            step.skip(game)
            game.waiting = game.offered = None
            skipped = True


def _first_to_wait(game: State, known: Step) -> Step:
    for step, conditional in game.round.holding_steps:
        if step is known or ((step.is_active(game) if conditional else step not in game.done) and step.waits(game)):
            break
    return step


def ability_step(game: State) -> Step | None:
    """The part of the operating turn that play has come to, as abilities reckon it."""
    for step in game.round.window_steps:
        if step not in game.done and step.is_active(game):
            return step
    return None


def advance(game: State) -> None:
    """Move on to the next entity in the round's order."""
    game.round.advance(game)
    game.waiting = None


def begin_turn(game: State) -> None:
    game.done = frozenset()
    game.turn_vars = {}
    game.waiting = None
