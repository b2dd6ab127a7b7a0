"""Playing a game on to its end at random."""

from __future__ import annotations

from typing import TYPE_CHECKING

from convert18.engine.actions import EndGame

if TYPE_CHECKING:
    from convert18.game import Game

MAX_ACTIONS = 50_000  # Far beyond any real game: it stops a player who goes round in circles.


def play_out(game: Game, seed: int) -> None:
    """The built-in player takes every seat, and makes no deals between them."""
    from convert18.simulation.player import BuiltInPlayer

    player = BuiltInPlayer(seed)
    for _ in range(MAX_ACTIONS):
        if game.finished:
            return
        action = player.choose(game.state, [each for each in game.legal_actions() if not each.consent])
        if action is None:
            abandon(game, f"no action was found for {game.acting}")
            return
        game.apply(action)
    if not game.finished:
        abandon(game, f"it was not over after {MAX_ACTIONS} actions")


def abandon(game: Game, cause: str) -> Game:
    """End a game that cannot go on, with a warning that says why."""
    game.warnings.append(f"the game was ended by hand: {cause}")
    game.apply(EndGame(game.players[0]))
    return game
