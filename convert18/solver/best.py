"""The solver as users meet it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, NamedTuple

from typing_extensions import override

from convert18.engine import routes
from convert18.engine.actions import RunRoutes
from convert18.engine.entities import Entity, Operator
from convert18.engine.routes import claims, searching
from convert18.engine.routes.claims import Claim
from convert18.engine.routes.searching import FoundRun
from convert18.engine.state import State
from convert18.engine.step import as_operator
from convert18.solver.budget import Budget, Exhausted
from convert18.solver.search import Search
from convert18.solver.wording import faithful_order

_LISTED_RUN_WORK = 300_000


class TrainRun(NamedTuple):
    train: str
    stops: tuple[str, ...]
    revenue: int


class _BestRoutesItems(NamedTuple):
    revenue: int
    """What the routes earn, as a game file has it."""
    optimal: bool
    """Whether it is proven that no run is `paid` more."""
    action: RunRoutes
    runs: tuple[TrainRun, ...]


class BestRoutes(_BestRoutesItems):
    """It unpacks as four items. Its other figures have only names."""

    forfeit: int = 0
    """What the title's rules take from the revenue."""

    @property
    def paid(self) -> int:
        """What there is to pay out or withhold: with any revenue that belongs to no route, and less the forfeit."""
        return self.revenue + (self.action.extra_revenue or 0) - self.forfeit

    @property
    def subsidy(self) -> int:
        """What goes to the treasury besides."""
        return self.action.subsidy or 0


def best_routes(game: State, operator: Operator, time_limit: float) -> BestRoutes:
    """The run that is paid most. Among equals, one that 18xx.games reads right, and then the one with most subsidy."""
    found = searching.best_run(game, operator, _Searcher(Budget(seconds=time_limit)))
    runs = tuple(TrainRun(claim.train.id, tuple(claim.hexes), claim.revenue or 0) for claim in found.action.routes)
    best = BestRoutes(found.revenue, found.optimal, found.action, runs)
    best.forfeit = found.forfeit
    return best


class _Searcher:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def usual(self, game: State, operator: Operator) -> FoundRun:
        search = Search(game, operator, self._budget)
        optimal = search.run()
        is_read_right = partial(_is_read_right, game)
        if not is_read_right(search.best):
            search.look_for_equal(is_read_right)
        if optimal:
            search.accepts = lambda run: is_read_right(run) or not is_read_right(search.best)
            search.break_ties()
        return _found_run(game, operator, search.best, optimal)

    def written(self, game: State, operator: Operator, run: Sequence[routes.Route]) -> RunRoutes:
        return _found_run(game, operator, run, optimal=False).action

    def may_go_on(self, work: int) -> bool:
        try:
            self._budget.spend(work)
        except Exhausted:
            self._budget.allow(-1)  # So that the next answer is no as well.
            return False
        return True


class _FaithfulSearcher(_Searcher):
    """Finds only runs that 18xx.games reads right."""

    @override
    def usual(self, game: State, operator: Operator) -> FoundRun:
        search = Search(game, operator, self._budget)
        search.accepts = partial(_is_read_right, game)
        if optimal := search.run():
            search.break_ties()
        return _found_run(game, operator, search.best, optimal)


def run_within(game: State, operator: Operator, work: int) -> RunRoutes:
    """The best run that 18xx.games reads right and that this much work finds."""
    return searching.best_run(game, operator, _FaithfulSearcher(Budget(work=work))).action


class BestRunAction(RunRoutes, abstract=True):
    """The listed run: the best that 18xx.games reads right. Its routes are found only when they are asked for."""

    def __init__(self, game: State, entity: Entity) -> None:
        self.entity, self._game = entity, game

    @cached_property
    def _found(self) -> RunRoutes:
        return run_within(self._game, as_operator(self.entity), _LISTED_RUN_WORK)

    @property
    @override
    def routes(self) -> Sequence[Claim]:  # type: ignore[override]
        return self._found.routes

    @override
    def details(self) -> dict[str, Any]:
        return self._found.details()

    def __copy__(self) -> BestRunAction:
        return self

    @override
    def __reduce__(self) -> tuple[Any, ...]:
        found = self._found  # The routes are far smaller than the state in which to look for them.
        return RunRoutes, (self.entity, found.routes, found.extra_revenue, found.subsidy)


def _is_read_right(game: State, run: Sequence[routes.Route]) -> bool:
    return faithful_order(game, run) is not None


def _found_run(game: State, operator: Operator, run: Sequence[routes.Route], optimal: bool) -> FoundRun:
    worded = faithful_order(game, run) or [(route, claims.write(route)) for route in run]
    takings = routes.priced(game, operator, [replace(route) for route, _ in worded])
    priced = [
        claim._replace(revenue=route.revenue, subsidy=route.subsidy)
        for route, (_, claim) in zip(takings.routes, worded, strict=True)
    ]
    return FoundRun(RunRoutes(operator, priced, takings.extra_revenue, takings.subsidy), optimal, takings.forfeit)
