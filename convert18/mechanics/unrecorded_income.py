"""Income that comes with a run, and that game files leave out of its figures. It counts as a negative forfeit."""

from collections.abc import Callable
from typing import NamedTuple

from convert18.kit import (
    FoundRun,
    Operator,
    Rulebook,
    RunRoutes,
    Searcher,
    State,
    as_operator,
    routes,
    running,
    searching,
)

__all__ = ["Income", "add_to_each_run"]


class Income(NamedTuple):
    """What is added to the revenue, and what goes straight to the treasury."""

    revenue: int = 0
    subsidy: int = 0


def add_to_each_run(book: Rulebook, source: str, income: Callable[[State, Operator, int], Income]) -> None:
    """`income(game, operator, revenue)` must not fall as the revenue rises, so that the best run stays the best."""

    def add(game: State, action: RunRoutes) -> None:
        takings = routes.TAKINGS[game]
        more = income(game, as_operator(action.entity), takings.revenue)
        if any(more):
            game.note("{} earns {:$} from {}", action.entity, sum(more), source)
            running.LATEST_TAKINGS[game] = takings = takings._replace(forfeit=takings.forfeit - more.revenue)
            routes.TAKINGS[game] = takings._replace(subsidy=takings.subsidy + more.subsidy)

    def count(game: State, operator: Operator, searcher: Searcher, found: FoundRun) -> FoundRun:
        return found._replace(forfeit=found.forfeit - income(game, operator, found.revenue).revenue)

    book.after_taking(RunRoutes, add)
    book.adjust(searching.best_run, count)
