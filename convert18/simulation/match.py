"""A game with a player of its own in each seat, who sees only what that seat may and is asked before any deal."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from random import Random
from typing import Any

from convert18.engine import seats
from convert18.engine.actions import Action, EndGame, Pass
from convert18.engine.entities import Player
from convert18.engine.notation import reading
from convert18.errors import IllegalAction
from convert18.game import Game
from convert18.simulation.player import BuiltInPlayer

Choice = Action | Mapping[str, Any]
PlayerFunction = Callable[[Game], Choice | None]


class Match:
    """It chooses for the whole table, by asking the seat that must decide."""

    def __init__(self, players: Sequence[PlayerFunction], seed: int) -> None:
        self._players = players
        self._random = Random(f"match {seed}")
        self._stand_in = BuiltInPlayer(seed)

    def __call__(self, game: Game) -> Choice | None:
        seat = game.decider
        if seat is None:
            return None
        view, refusers = self._view(game, seat), set()
        own = seats.own_actions(view.state, seat, view.legal_actions())
        while True:
            offered = [action for action in own if action.consent not in refusers]
            choice = self._players[game.players.index(seat)](view.offering(offered))
            if choice is None:
                return None
            action = _as_action(game, choice, own)
            rival = _whose_leave(game, seat, action, own)
            if rival is None:
                return choice
            if rival in refusers:
                return self._move_on(view, [each for each in own if not each.consent])
            if agrees(self._players[game.players.index(rival)], self._view(game, rival), action, rival):
                return choice
            refusers.add(rival)

    def _view(self, game: Game, seat: Player) -> Game:
        return game.redeal(seat, self._random.getrandbits(32))

    def _move_on(self, game: Game, free: Sequence[Action]) -> Action | None:
        """For a player who will not take no for an answer."""
        passes = (action for action in free if isinstance(action, Pass) and action.entity is game.acting)
        return next(passes, None) or self._stand_in.choose(game.state, free)


def agrees(player: object, game: Game, deal: Action, seat: Player) -> bool:
    """Ask a player's `consents(game, action)`. One that has no such method says no."""
    consents = getattr(player, "consents", None)
    asked = copy(deal)
    asked.consent = seat
    return consents is not None and bool(consents(game, asked))


def _as_action(game: Game, choice: Choice, listed: Sequence[Action]) -> Action:
    if isinstance(choice, Action) and any(choice is each for each in listed):
        return choice
    written = choice.to_dict() if isinstance(choice, Action) else choice
    game.copy().apply(written)  # So that a mistake is told in the usual words, and no rival is asked about it.
    action = reading.from_dict(game.state.scratch(), written)
    if isinstance(action, EndGame) or written.get("auto_actions"):
        raise IllegalAction("a seat in a match takes one action at a time, and cannot end the game")
    return action


def _whose_leave(game: Game, seat: Player, action: Action, listed: Sequence[Action]) -> Player | None:
    state = game.state
    if (owner := seats.decider_for(state, action.entity)) is not seat:
        return owner
    rival = seats.consenter(state, action)
    is_forced = rival is not None and any(not each.consent and seats.consenter(state, each) for each in listed)
    return None if is_forced else rival
