"""The solver as users meet it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from typing_extensions import override

from convert18.engine import routes
from convert18.engine.actions import RunRoutes
from convert18.engine.entities import Entity, Operator
from convert18.engine.routes import claims
from convert18.engine.routes.claims import Claim
from convert18.engine.state import State
from convert18.engine.step import as_operator
from convert18.solver.budget import Budget
from convert18.solver.search import Search
from convert18.solver.wording import faithful_order

_LISTED_RUN_WORK = 300_000


class TrainRun(NamedTuple):
    train: str
    stops: tuple[str, ...]
    revenue: int


class BestRoutes(NamedTuple):
    revenue: int
    """What the routes earn. Any revenue that belongs to no route is in the action's `extra_revenue`."""
    optimal: bool
    """Whether it is proven that no run earns more."""
    action: RunRoutes
    runs: tuple[TrainRun, ...]


def best_routes(game: State, operator: Operator, time_limit: float) -> BestRoutes:
    """The best run. Among equals it is one that 18xx.games reads right, if there is one."""
    search = Search(game, operator, Budget(seconds=time_limit))
    optimal = search.run()
    worded = faithful_order(game, search.best)
    if worded is None:
        search.look_for_equal(lambda run: faithful_order(game, run) is not None)
        worded = faithful_order(game, search.best) or [(route, claims.write(route)) for route in search.best]
    action = _action(game, operator, worded)
    runs = tuple(TrainRun(claim.train.id, tuple(claim.hexes), claim.revenue or 0) for claim in action.routes)
    return BestRoutes(sum(run.revenue for run in runs), optimal, action, runs)


class BestRunAction(RunRoutes, abstract=True):
    """The listed run: the best that 18xx.games reads right. Its routes are found only when they are asked for."""

    def __init__(self, game: State, entity: Entity) -> None:
        self.entity, self._game = entity, game

    @cached_property
    def _found(self) -> RunRoutes:
        game, operator = self._game, as_operator(self.entity)
        search = Search(game, operator, Budget(work=_LISTED_RUN_WORK))
        search.accepts = lambda run: faithful_order(game, run) is not None
        search.run()
        return _action(game, operator, faithful_order(game, search.best) or ())

    @property
    @override
    def routes(self) -> Sequence[Claim]:  # type: ignore[override]
        return self._found.routes

    @override
    def details(self) -> dict[str, Any]:
        return self._found.details()


def _action(game: State, operator: Operator, worded: Sequence[tuple[routes.Route, Claim]]) -> RunRoutes:
    takings = routes.priced(game, operator, [replace(route) for route, _ in worded])
    claims = [
        claim._replace(revenue=route.revenue, subsidy=route.subsidy)
        for route, (_, claim) in zip(takings.routes, worded, strict=True)
    ]
    return RunRoutes(operator, claims, takings.extra_revenue, takings.subsidy)
