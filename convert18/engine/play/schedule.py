"""Which round comes next: the usual order, extra rounds between, and rounds that interrupt others."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any, NamedTuple

from convert18.engine import events, turns
from convert18.engine.entities import Entity, Operator, Player
from convert18.engine.hooks import rule
from convert18.engine.rounds import Round
from convert18.engine.settings import PlayerOrder
from convert18.engine.state import State
from convert18.engine.step import Step
from convert18.engine.turns import PASS_ORDER

__all__ = [
    "after_operating_round",
    "after_operating_set",
    "begin_round",
    "begin_usual_round",
    "first_round",
    "interrupt",
    "next_round",
    "play_next",
    "player_order",
    "reorder_players",
    "resume_round",
    "round_name",
    "set_length",
    "wrap_up",
]


class SuspendedRound(NamedTuple):
    """Where a round stood when others broke into it, as fields of the state."""

    round: Round
    round_number: int
    order: tuple[Entity, ...]
    position: int
    done: frozenset[Step]
    passed: frozenset[Entity]
    operator: Operator | None
    operator_acted: bool
    round_untouched: bool
    agenda: tuple[str, ...]
    interlude_of: Round | None
    round_vars: Mapping[Hashable, Any]
    turn_vars: Mapping[Hashable, Any]


@rule
def first_round(game: State) -> None:
    """Begin the game's first round."""
    begin_round(game, "initial", 1)


def play_next(game: State, *names: str) -> None:
    """Have these rounds played once, when this one is over and before the usual order goes on."""
    game.agenda += names


def interrupt(game: State, *names: str) -> None:
    """Suspend this round as soon as the step in hand is through, play these, and go on where it stopped."""
    game.interruption += names
    game.waiting = None


def suspend_round(game: State) -> None:
    """Begin the interruption that is due."""
    game.suspended += (SuspendedRound(*(getattr(game, name) for name in SuspendedRound._fields)),)
    game.agenda, game.interruption = game.interruption, ()
    game.round_vars, game.turn_vars = game.round_vars.copy(), game.turn_vars.copy()
    if not _begin_from_agenda(game):
        _resume(game)


def leave_round(game: State) -> None:
    """Go on from a round that is over."""
    for listener in game.round.closers:
        listener(game)
    if not game.suspended:
        next_round(game)
    elif not _begin_from_agenda(game):
        _resume(game)


def _resume(game: State) -> None:
    stopped, game.suspended = game.suspended[-1], game.suspended[:-1]
    for name, value in stopped._asdict().items():
        setattr(game, name, value.copy() if isinstance(value, dict) else value)
    game.tell(events.RoundResumed(round_name(game)))
    resume_round(game)


@rule
def resume_round(game: State) -> None:
    """Play on in a round that others have interrupted. It stands as it did then."""
    turns.skip_idle_steps(game)
    game.round.move_on(game)


def _begin_from_agenda(game: State) -> bool:
    """Begin the first round on the agenda that is due, and say whether there was one."""
    usual = game.interlude_of or game.round
    while game.agenda:
        name, game.agenda = game.agenda[0], game.agenda[1:]
        is_due = game.rules.round(name).is_due
        if is_due is None or is_due(game):
            begin_round(game, name, game.round_number)
            game.interlude_of = usual
            return True
    return False


@rule
def next_round(game: State) -> None:
    """Begin the round that follows the one that is over: the extra rounds that are due, and then the usual one."""
    if game.interlude_of is None:
        wrap_up(game)
    game.agenda = (*game.round.followers, *game.agenda)
    if not _begin_from_agenda(game):
        begin_usual_round(game, game.interlude_of or game.round)


@rule
def wrap_up(game: State) -> None:
    """Settle what a round of the usual order leaves for the next: the priority, and the length of the set."""
    if game.round.kind == "operating":
        after_operating_round(game)
        return
    if game.round.kind == "stock":
        game.set_length = set_length(game)
    reorder_players(game)


@rule
def begin_usual_round(game: State, last: Round) -> None:
    """The usual order: the first round, and then stock rounds and sets of operating rounds by turns."""
    if last.kind == "operating":
        continue_set(game)
    else:
        begin_round(game, "operating" if last.kind == "stock" else "stock", 1)


def continue_set(game: State) -> None:
    """Begin the next operating round of the set, or the next stock round."""
    if game.round_number < game.set_length:
        begin_round(game, "operating", game.round_number + 1)
    else:
        game.turn += 1
        after_operating_set(game)
        begin_round(game, "stock", 1)


@rule
def set_length(game: State) -> int:
    """How many operating rounds follow the stock round that has just ended."""
    return game.phase.operating_rounds


@rule
def after_operating_round(game: State) -> None:
    """When an operating round is over."""


@rule
def after_operating_set(game: State) -> None:
    """When the last operating round of a set is over, or everyone passes in a waterfall auction."""


@rule
def begin_round(game: State, name: str, number: int) -> None:
    """Start one of the rulebook's rounds."""
    if game.finished:
        return
    round = game.round = game.rules.round(name)
    game.round_number, game.position, game.interlude_of = number, 0, None
    game.round_vars, game.passed = {}, frozenset()
    game.operator, game.operator_acted, game.round_untouched = None, False, True
    turns.begin_turn(game)
    game.tell(events.RoundBegan(round_name(game)))
    game.order = tuple(round.participants(game))
    for step in round.steps:
        step.begin_round(game)
    for listener in round.openers:
        listener(game)
    round.begin(game)


def round_name(game: State) -> str:
    """Such as "Operating round 2.1"."""
    is_in_set = game.round.kind == "operating" and not game.round.label
    return f"{game.round.title} {game.turn}" + (f".{game.round_number}" if is_in_set else "")


@rule
def reorder_players(game: State) -> None:
    """Settle the priority for the next stock round."""
    game.players = tuple(player_order(game, game.settings.next_sr_player_order))
    game.tell(events.PriorityTaken(game.players[0]))


def player_order(game: State, method: PlayerOrder) -> list[Player]:
    """The players as one way of settling the priority would seat them."""
    players, cash = list(game.players), game.cash.__getitem__
    match method:
        case "first_to_pass":
            return [player for player in PASS_ORDER[game] if isinstance(player, Player)] or players
        case "most_cash" | "least_cash":
            return sorted(players, key=cash, reverse=method == "most_cash")
        case "after_last_to_act":
            first = players.index([player for player in players if player not in game.bankrupt][game.position])
        case "most_cash_keep_order":
            first = players.index(max(players, key=cash))
        case _:
            first = 1 if method == "next_clockwise" else 0
    return players[first:] + players[:first]
