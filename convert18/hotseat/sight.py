"""The game as one seat sees it. A title keeps its secrets in variables, which are read here from `position(player)`."""

from __future__ import annotations

from functools import cached_property
from random import Random
from typing import Any

from convert18.engine import journal, money, secrecy
from convert18.engine.actions import Action, Bid
from convert18.engine.entities import Entity, Player
from convert18.engine.play.auction import LOTS, StandingBid
from convert18.engine.state import State
from convert18.errors import IllegalAction
from convert18.game import Game
from convert18.study.figures import Figures, holds_bids

_TRIAL_DEALS = 3


class Sight:
    def __init__(self, game: Game, viewer: Player) -> None:
        self.viewer = viewer
        self.state: State = game.state.scratch()
        self._game = game

    def money(self, amount: int) -> str:
        return money.as_text(self.state, amount)

    @cached_property
    def position(self) -> dict[str, Any]:
        return self._game.position(self.viewer)

    @cached_property
    def figures(self) -> Figures:
        return Figures(self.state, self.position)

    @cached_property
    def bids(self) -> list[StandingBid]:
        """Those that stand, in whatever kind of auction."""
        parties = self.figures.parties
        return [
            StandingBid(parties[bid["bidder"]], parties[bid["lot"]], bid["price"])
            for value in self.position["variables"].values()
            if holds_bids(value)
            for bid in value
            if bid["bidder"] in parties and bid["lot"] in parties
        ]

    @property
    def lots(self) -> list[Entity]:
        """What is in the auction, or may be or has been bid for."""
        unsold = [self.figures.parties[lot] for lot in self.position["variables"].get(LOTS.name, ())]
        open_to_bids = [move.company for move in self._game.legal_actions(self.viewer) if isinstance(move, Bid)]
        return list(dict.fromkeys([*unsold, *filter(None, open_to_bids), *(bid.lot for bid in self.bids)]))

    def after(self, action: Action) -> State | None:
        """The state once an action is taken, before play moves on. None where chance or a secret has a say in it."""
        outcomes = []
        for seed in range(_TRIAL_DEALS if secrecy.in_force(self.state) else 1):
            trial = secrecy.dealt_afresh(self.state, self.viewer, Random(seed))
            luck = trial.random
            try:
                trial.round.taker(trial, action).perform(trial, action)
                for listener in trial.rules.action_listeners.get(action.offered_as, ()):
                    listener(trial, action)
            except IllegalAction:
                return None
            if trial.random != luck:
                return None
            journal.close_chapter(trial)
            outcomes.append(trial)
        return outcomes[0] if len({tuple(self.news(each)) for each in outcomes}) == 1 else None

    def news(self, later: State) -> list[str]:
        return journal.lines(later, self.state.journal)
