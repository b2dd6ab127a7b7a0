"""The course of a game: taking an action, and going from one round to the next."""

from __future__ import annotations

from convert18.engine import ending, operators, turns
from convert18.engine.actions import Action, EndGame, Log, Message, Program
from convert18.engine.entities import Entity, Player
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.variables import RoundVar
from convert18.errors import IllegalAction

LAST_TURN = 100  # The site abandons a game here.

PASS_ORDER = RoundVar[tuple[Entity, ...]](())

_OUTSIDE_PLAY = frozenset({Message, Log, EndGame, Program})


def perform(game: State, action: Action) -> None:
    """Take an action and play on to the next decision. A refusal may leave the state half changed, so pass a copy."""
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
    if game.rules.market.has_close_cell:
        _close_worthless(game)
    play_on(game)


def _close_worthless(game: State) -> None:
    """A closure can leave whoever is acting with nothing to do."""
    step, position = game.waiting or turns.waiting_step(game), game.position
    if operators.close_worthless(game):
        game.waiting = None
        if step and game.position == position and step.is_active(game) and not step.waits(game):
            turns.skip_idle_steps(game)
            game.round.after_closure(game)


def _goes_on_after(game: State, action: Action) -> bool:
    """Deal with what is no move in the game, and say whether the round should still hear of it."""
    if game.finished and not isinstance(action, Message):
        raise IllegalAction("the game is over")
    if isinstance(action, Message | Log):
        game.note("{}: {}", action.entity, action.message)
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
    while not game.finished and game.round.is_over(game):
        game.operator = None
        if due and ending.is_due(game, due):
            ending.end_game(game, due.reason)
        elif game.turn >= LAST_TURN:
            ending.end_game(game, "dnf")
        else:
            ended, game.rounds_just_ended = game.rounds_just_ended, ()
            game.rounds_just_ended = (*ended, game.copy())
            next_round(game)


@rule
def first_round(game: State) -> None:
    begin_round(game, "initial", 1)


@rule
def next_round(game: State) -> None:
    """Begin the round that follows the one that is over."""
    if game.round.kind == "stock":
        game.set_length = set_length(game)
        reorder_players(game)
        begin_round(game, "operating", 1)
    elif game.round.kind == "operating":
        after_operating_round(game)
        continue_set(game)
    else:
        reorder_players(game)
        begin_round(game, "stock", 1)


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
    round = game.round = game.rules.rounds[name]
    game.round_number, game.position = number, 0
    game.round_vars, game.passed = {}, frozenset()
    game.operator, game.operator_acted, game.round_untouched = None, False, True
    turns.begin_turn(game)
    game.note("-- {} {} --", round.title, f"{game.turn}.{number}" if round.kind == "operating" else game.turn)
    game.order = tuple(round.participants(game))
    for step in round.steps:
        step.begin_round(game)
    round.begin(game)


@rule
def reorder_players(game: State) -> None:
    """Settle the priority for the next stock round."""
    game.players = tuple(player_order(game, game.settings.next_sr_player_order))
    game.note("{} has priority", game.players[0])


def player_order(game: State, method: str) -> list[Player]:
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
