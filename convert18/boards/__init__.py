"""Boards entered by hand or taken from a game, and the best run on them."""

from __future__ import annotations

from collections.abc import Mapping
from copy import deepcopy
from typing import TYPE_CHECKING, Any

from typing_extensions import override

from convert18.boards import building, form, running, writing
from convert18.engine.entities import Operator
from convert18.engine.state import State
from convert18.errors import BoardError
from convert18.picture import board_svg
from convert18.solver import BestRoutes

if TYPE_CHECKING:
    from convert18.corpus import Title
    from convert18.game import Game

__all__ = ["Board"]


class Board:
    """Made by `Corpus.load_board` and `Board.of`."""

    def __init__(self, title: Title, written: Mapping[str, Any]) -> None:
        self.title = title
        self._written = deepcopy(dict(written))
        self._state, doubts = building.build(title, written)
        self._runs: list[tuple[BestRoutes, State]] = []  # Each with the state in which it is legal.
        self.warnings = [*title.doubts, *doubts]
        """Reasons to doubt its runs, such as what it lacks of the game that it was taken from."""

    @classmethod
    def of(cls, game: Game, time_limit: float = 10) -> Board:
        """A game's position. Its `warnings` name each corporation whose best run is not the same as in the game."""
        written, omissions = writing.write(game.state)
        board = cls(game.title, written)
        board.warnings = [*game.warnings, *omissions, *writing.changed_runs(game.state, board._state, time_limit)]
        return board

    def best_routes(self, corporation: str | None = None, time_limit: float = 10) -> BestRoutes:
        """The best run of a corporation or minor. It need not be named if no other has trains."""
        best, state = running.best_run(self._state, self._operator(corporation), time_limit)
        self._runs.append((best, state))
        return best

    def svg(self, run: BestRoutes | None = None) -> str:
        """A picture of it, with one of its runs if that is given."""
        if run is None:
            return board_svg(self._state)
        for found, state in self._runs:
            if found is run:
                return running.run_svg(state, run)
        raise BoardError("that run was not found on this board")

    def to_dict(self) -> dict[str, Any]:
        """The board form."""
        return deepcopy(self._written)

    def _operator(self, name: str | None) -> Operator:
        if name is not None:
            return form.named(name, building.operators(self._state), "corporation", self.title.name)
        runners = [operator for operator, trains in self._state.trains.items() if trains]
        if len(runners) != 1:
            names = ", ".join(operator.id for operator in runners)
            raise BoardError(f"name the corporation to run: {names}" if names else "no corporation has a train")
        return runners[0]

    def _repr_svg_(self) -> str:
        return self.svg()

    @override
    def __repr__(self) -> str:
        return f"<Board of {self.title.name} in phase {self._state.phase.name}>"
