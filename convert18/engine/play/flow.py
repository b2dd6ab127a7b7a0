"""The course of a game: taking an action, and playing on to the next decision."""

from __future__ import annotations

from convert18.engine import events, turns
from convert18.engine.actions import Action, EndGame, Log, Message, Program
from convert18.engine.entities import Player
from convert18.engine.hooks import rule
from convert18.engine.play import closing, ending, schedule
from convert18.engine.state import State
from convert18.errors import IllegalAction

__all__ = ["after_action", "before_action"]

LAST_TURN = 100  # The site abandons a game here.

_OUTSIDE_PLAY = frozenset({Message, Log, EndGame, Program})
# How the log tells of an action about which the rules had nothing to say.
_DEEDS = {
    "pass": "is done",
    "program": "changes what is played automatically",
    "choose": "makes a choice",
    "choose_ability": "uses its power",
    "run_routes": "runs no train",
    "destination_connection": "claims no destination",
    "reassign_trains": "leaves its trains where they are",
}


def perform(game: State, action: Action) -> None:
    """Take an action and play on to the next decision. A refusal may leave the state half changed, so pass a copy."""
    told_before = game.jottings
    if (game.finished or type(action) in _OUTSIDE_PLAY) and not _goes_on_after(game, action):
        return
    customised = game.rules.customised
    if before_action in customised:
        before_action(game, action)
        game.waiting = None
    game.round.process(game, action)
    if after_action in customised:
        after_action(game, action)
        game.waiting = None
    if game.rules.market.has_close_cell and not game.interruption:
        _close_worthless(game)
    play_on(game)
    if game.jottings is told_before:
        game.tell(events.Acted(action.entity, _DEEDS.get(action.type) or f"chooses to {action.type.replace('_', ' ')}"))


def can_go_on(game: State) -> bool:
    """Whether the game is over, or lists something to do."""
    return game.finished or any(game.round.moves(game.scratch()))


def _close_worthless(game: State) -> None:
    """A closure can leave whoever is acting with nothing to do."""
    step, position = game.waiting or turns.waiting_step(game), game.position
    if closing.close_worthless(game):
        game.waiting = None
        if step and game.position == position and step.is_active(game) and not step.waits(game):
            turns.skip_idle_steps(game)
            game.round.after_closure(game)


def _goes_on_after(game: State, action: Action) -> bool:
    """Deal with what is no move in the game, and say whether the round should still hear of it."""
    if game.finished and not isinstance(action, Message):
        raise IllegalAction("the game is over")
    if isinstance(action, Message | Log):
        game.tell(events.Said(action.entity, action.message))
    elif isinstance(action, EndGame):
        ending.end_game(game, "manually_ended")
    elif not isinstance(action.entity, Player):
        raise IllegalAction("only a player can program actions")
    return not game.finished


@rule
def before_action(game: State, action: Action) -> None:
    """Before any step is offered an action."""


@rule
def after_action(game: State, action: Action) -> None:
    """After an action, once the turn has moved on."""


def play_on(game: State) -> None:
    """End the game or start new rounds, until someone has a decision to make."""
    due = ending.check(game)
    if due and due.timing == "immediate":
        ending.end_game(game, due.reason)
    while not game.finished and (game.interruption or game.round.is_over(game)):
        if game.interruption:
            schedule.suspend_round(game)
            continue
        game.operator = None
        if due and ending.is_due(game, due):
            ending.end_game(game, due.reason)
        elif game.turn >= LAST_TURN:
            ending.end_game(game, "dnf")
        else:
            if (ended := game.rounds_just_ended) is not None:
                game.rounds_just_ended = ()
                game.rounds_just_ended = (*ended, game.copy())
            schedule.leave_round(game)
