"""The rule that the solver asks, so that a title can search for the best run in its own way."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from convert18.engine.actions import RunRoutes
from convert18.engine.entities import Operator
from convert18.engine.hooks import rule
from convert18.engine.routes.legality import Route
from convert18.engine.state import State

__all__ = ["FoundRun", "Searcher", "best_run"]


class FoundRun(NamedTuple):
    """A run with its revenues filled in, whether it is proven that none is paid more, and what it forfeits."""

    action: RunRoutes
    optimal: bool
    forfeit: int = 0

    @property
    def revenue(self) -> int:
        """What the routes earn, without any extra revenue."""
        return sum([claim.revenue or 0 for claim in self.action.routes])


class Searcher(Protocol):
    """What the solver lends to a title's search. All of it draws on one budget."""

    def usual(self, game: State, operator: Operator) -> FoundRun:
        """The solver's own search, in this game or in a changed copy of it."""

    def written(self, game: State, operator: Operator, run: Sequence[Route]) -> RunRoutes:
        """Legal routes, priced and put as an action."""

    def may_go_on(self, work: int) -> bool:
        """Count some work, in microseconds or so. Once this says no, return the best so far as not optimal."""


@rule
def best_run(game: State, operator: Operator, searcher: Searcher) -> FoundRun:
    """The run that `best_routes` gives and that `legal_actions` lists. It must leave the game as it is."""
    return searcher.usual(game, operator)
