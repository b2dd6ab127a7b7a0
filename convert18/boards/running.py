"""An operator's run outside the order of play."""

from __future__ import annotations

from collections.abc import Iterator
from time import monotonic
from typing import Any

from convert18.engine import routes
from convert18.engine.actions import Choose
from convert18.engine.entities import Operator
from convert18.engine.routes import claims
from convert18.engine.routes.running import LATEST_TAKINGS, RouteStep
from convert18.engine.state import State
from convert18.engine.step import as_operator
from convert18.picture import board_svg
from convert18.solver import BestRoutes, best_routes


def at_its_run(state: State, operator: Operator) -> State:
    """A copy in an operator's turn, when all its trains are yet to run."""
    game = state.copy()
    game.turn_vars = game.turn_vars if operator is game.operator else {}
    game.round, game.has_run = game.rules.round("operating"), frozenset()
    game.order, game.position, game.operator = (operator,), 0, operator
    game.done = frozenset()
    steps = (step for step in game.round.steps if isinstance(step, RouteStep) and step.is_active(game))
    game.waiting = next(steps, None)
    game.done = frozenset(game.round.steps[: game.round.steps.index(game.waiting)] if game.waiting else ())
    game.offered = game.reaches = None
    return game


def best_run(state: State, operator: Operator, time_limit: float) -> tuple[BestRoutes, State]:
    """The best under any choices that come with a run, such as which train takes a Pullman, and where they lead."""
    deadline, is_proven = monotonic() + time_limit, True
    found: list[tuple[BestRoutes, State]] = []
    for game in _after_any_choices(at_its_run(state, operator), operator, []):
        if found and monotonic() > deadline:
            is_proven = False
            break
        run = best_routes(game, operator, max(0, deadline - monotonic()))
        found.append((run, game))
        is_proven &= run.optimal
    run, game = max(found, key=lambda each: (each[0].paid, each[0].subsidy))
    best = run._replace(optimal=is_proven)
    best.forfeit = run.forfeit
    return best, game


def _after_any_choices(game: State, operator: Operator, seen: list[State]) -> Iterator[State]:
    """A choice that can be taken back leads to a state that has been `seen`."""
    seen.append(game)
    step: Any = game.waiting
    if step and Choose in step.offers(game, operator):
        for choice in step.list_choose(game, operator):
            chosen = game.copy()
            step.on_choose(chosen, choice)
            if all(_variables(chosen) != _variables(each) for each in seen):
                yield from _after_any_choices(chosen, operator, seen)
    yield game


def _variables(game: State) -> tuple[object, ...]:
    return game.turn_vars, game.round_vars, game.game_vars


def run_svg(game: State, run: BestRoutes) -> str:
    """The map, with a run that has been found on it."""
    game, operator = game.scratch(), as_operator(run.action.entity)
    LATEST_TAKINGS[game] = routes.priced(game, operator, claims.read(game, operator, run.action.routes))
    return board_svg(game)
