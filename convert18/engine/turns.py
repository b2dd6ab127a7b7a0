"""Where play stands within a round: which step waits, for whom, and the verbs that move the turn."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from convert18.engine.actions import Action
from convert18.engine.entities import Entity, Operator, Player
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.step import Step
from convert18.engine.variables import RoundVar

__all__ = [
    "PASS_ORDER",
    "acting",
    "acting_afresh",
    "advance",
    "advance_to_unpassed",
    "all_from_current",
    "before_skipping",
    "begin_turn",
    "clear_passes",
    "clockwise_from",
    "current",
    "dismiss_operator",
    "earlier",
    "end_turn",
    "everyone_passed",
    "give_turn_to",
    "later",
    "note_pass",
    "reconsider",
    "reopen",
    "reorder",
    "replace_operator",
    "skip_idle_steps",
    "waiting_step",
    "withdraw_pass",
]

PASS_ORDER = RoundVar[tuple[Entity, ...]](())  # The players who have passed and not acted since, earliest first.

_INTERRUPTION = Step()  # It holds up a round that is about to be suspended.


def waiting_step(game: State) -> Step | None:
    """The first step that holds up play. It is remembered until the next action, or a verb of this module."""
    if game.waiting is None:
        game.offered = None
        if game.interruption:
            return _INTERRUPTION
        for step, conditional in game.round.holding_steps:
            if (step.is_active(game) if conditional else step not in game.done) and step.waits(game):
                game.waiting = step
                break
    return game.waiting


def reconsider(game: State) -> None:
    """Have the game ask again which step waits. A step need not: this is for changes made between steps."""
    game.waiting = None


def acting(game: State) -> Entity | None:
    """Whom the game waits for."""
    step = waiting_step(game)
    return step.actor(game) if step else None


def automatic_action(game: State) -> Action | None:
    """The action that the game waits for, if that is nobody's decision."""
    step = None if game.finished else waiting_step(game)
    if step and step.is_automatic and (actor := step.actor(game)):
        return next((each for kind in step.offers(game, actor) for each in step.choices(game, actor, kind)), None)
    return None


def acting_afresh(game: State) -> Entity | None:
    """As `acting`, for a caller in the middle of an action."""
    game.waiting = None
    actor = acting(game)
    game.waiting = None
    return actor


@rule
def before_skipping(game: State, action: Action) -> None:
    """After any action, even chat, while the steps that it leaves idle have yet to be skipped."""


def skip_idle_steps(game: State) -> None:
    """Skip the steps that have nothing to offer, up to the first that waits."""
    game.waiting = game.offered = None
    if game.interruption or (game.order and game.order[game.position] in game.closed):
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
            if game.interruption:
                return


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


def current(game: State) -> Entity:
    """Whose turn it is in the round's order. The game may be waiting for someone else."""
    return game.order[game.position]


def earlier(game: State) -> Sequence[Entity]:
    """Those who come before this turn in the round's order."""
    return game.order[: game.position]


def later(game: State) -> Sequence[Entity]:
    """Those who come after this turn in the round's order."""
    return game.order[game.position + 1 :]


def all_from_current(game: State) -> tuple[Entity, ...]:
    """The round's whole order, beginning with whoever's turn it is."""
    return (current(game), *later(game), *earlier(game))


def clockwise_from(game: State, first: Entity | None) -> tuple[Player, ...]:
    """The players round the table, beginning with one of them, or with the first seat if it is given no player."""
    seat = game.players.index(first) if isinstance(first, Player) else 0
    return game.players[seat:] + game.players[:seat]


def advance(game: State) -> None:
    """Move on to the next entity in the round's order."""
    game.round.advance(game)
    game.waiting = None


def advance_to_unpassed(game: State) -> None:
    """Move on to the next entity that has not passed. There must be one."""
    advance(game)
    while current(game) in game.passed:
        advance(game)


def give_turn_to(game: State, entity: Entity | None) -> None:
    """Move to someone in the round's order, or with None to its start. The turn's steps stay as they are."""
    game.position = 0 if entity is None else game.order.index(entity)
    game.waiting = None


def reorder(game: State, order: Iterable[Entity], current: Entity | None) -> None:
    """Change the round's order, and say whose turn it is in the new one."""
    game.order = tuple(order)
    give_turn_to(game, current)


def begin_turn(game: State) -> None:
    """Open every step again, and reset each `TurnVar`."""
    game.done = frozenset()
    game.turn_vars = {}
    game.waiting = None


def reopen(game: State, step: Step) -> None:
    """Open one step of this turn again."""
    game.done -= {step}
    game.waiting = None


def end_turn(game: State) -> None:
    """Close every step of this turn, with none of the effects of skipping it."""
    game.done = frozenset(game.round.steps)
    game.waiting = None


def dismiss_operator(game: State) -> None:
    """Have nobody be operating, for what is settled after an operating round's last turn."""
    game.operator = game.waiting = None


def replace_operator(game: State, operator: Operator) -> None:
    """Have another operator carry on with this turn, as the survivor of a merger does."""
    game.operator, game.waiting = operator, None


def note_pass(game: State, entity: Entity) -> None:
    """Count someone as having passed in this round."""
    game.passed |= {entity}
    game.waiting = None


def withdraw_pass(game: State, entity: Entity) -> None:
    """Count someone as not having passed."""
    game.passed -= {entity}
    game.waiting = None


def clear_passes(game: State) -> None:
    """Count nobody as having passed."""
    game.passed = frozenset()
    game.waiting = None


def everyone_passed(game: State) -> bool:
    """Whether all in the round's order have passed."""
    return game.passed.issuperset(game.order)
