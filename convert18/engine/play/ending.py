"""What ends a game, when, and the scores."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from convert18.engine import events, money
from convert18.engine.entities import Player
from convert18.engine.hooks import rule
from convert18.engine.state import State
from convert18.engine.stock import certificates
from convert18.engine.trains import depot

__all__ = [
    "check",
    "closes_operations",
    "end_game",
    "is_due",
    "schedule",
    "scores",
    "timing",
    "too_many_bankrupt",
    "worth",
]


class Ending(NamedTuple):
    """Why the game is to end, and when."""

    reason: str
    timing: str


@rule
def too_many_bankrupt(game: State) -> bool:
    """Whether bankruptcies trigger the end."""
    if game.settings.bankruptcy_ends_game_after == "all_but_one":
        return len(set(game.players) - game.bankrupt) == 1
    return game.settings.bankruptcy_ends_game_after == "one" and bool(game.bankrupt)


STANDARD_TRIGGERS: dict[str, Callable[[State], bool]] = {
    "all_closed": lambda game: not game.corporations and game.closed.issuperset(game.companies),
    "bank": lambda game: game.bank_broken,
    "bankrupt": too_many_bankrupt,
    "final_phase": lambda game: game.phase is game.rules.phases[-1],
    "final_train": lambda game: not depot.on_offer(game),
    "fixed_round": lambda game: False,
    "stock_market": lambda game: game.market_topped,
}


def check(game: State) -> Ending | None:
    """Note the end that has been triggered. An earlier timing displaces a later one."""
    for reason, is_triggered in game.rules.end_triggers:
        if game.ending and game.settings.game_end_lock_first_trigger:
            break
        if is_triggered(game):
            due, priority = Ending(reason, timing(game, reason)), game.settings.game_end_timing_priority
            if game.ending is None or priority.index(due.timing) < priority.index(game.ending.timing):
                game.ending = due
                game.tell(events.EndTriggered(reason.replace("_", " ")))
    if game.ending:
        schedule(game, game.ending)
    return game.ending


@rule
def timing(game: State, reason: str) -> str:
    """How soon a trigger ends the game."""
    return game.rules.end_timings[reason]


@rule
def schedule(game: State, due: Ending) -> None:
    """Called at every check once an end is triggered."""
    if due.timing == "one_more_full_or_set" and game.final_turn is None:
        game.final_turn = game.turn + 1


@rule
def is_due(game: State, due: Ending) -> bool:
    """Whether the game ends with the round that is just over."""
    if due.timing in ("immediate", "current_round"):
        return True
    if not closes_operations(game):
        return False
    if due.timing == "current_or":
        return True
    return game.round_number == game.set_length and (
        due.timing != "one_more_full_or_set" or game.turn == game.final_turn
    )


@rule
def closes_operations(game: State) -> bool:
    """Whether this round is the last part of an operating round."""
    return game.round.kind == "operating"


@rule
def end_game(game: State, reason: str) -> None:
    """End the game at once."""
    if not game.finished:
        game.finished, game.end_reason = True, reason
        game.tell(events.GameEnded(reason.replace("_", " ")))
        for player, score in scores(game).items():
            game.tell(events.Scored(player, score))


@rule
def worth(game: State, player: Player) -> int:
    """A player's score if the game ended now."""
    total = game.cash[player] - money.DEBT[game, player] - money.PENALTY[game, player]
    for corporation, stakes in game.percent.items():
        if stakes.get(player) and corporation in game.started:
            each = certificates.price_per_share(game, corporation, player)
            total += sum(
                [
                    certificates.as_shares(game, corporation, each * cert.percent)
                    for cert in game.certs[corporation][player]
                ]
            )
    return total + sum([game.terms[company].value for company in game.privates[player]])


@rule
def scores(game: State) -> dict[Player, int]:
    """Best first."""
    return dict(sorted(((player, worth(game, player)) for player in game.players), key=lambda entry: -entry[1]))
