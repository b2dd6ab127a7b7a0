"""Routes that meet each other at a stop, and so make one network."""

from collections.abc import Callable, Sequence

from convert18.kit import Route, Rulebook, State, routes

__all__ = ["networks", "routes_must_meet", "share_a_stop"]


def routes_must_meet(book: Rulebook) -> None:
    """All the routes of a run must make one network."""

    def check(game: State, run: Sequence[Route], objection: str | None) -> str | None:
        if objection is None and len(networks(run)) > 1:
            return "the routes must meet each other"
        return objection

    book.adjust(routes.run_objection, check)


def share_a_stop(one: Route, other: Route) -> bool:
    """Whether two routes visit the same stop, paid or not."""
    return not set(one.stops).isdisjoint(other.stops)


def networks(run: Sequence[Route], meet: Callable[[Route, Route], bool] = share_a_stop) -> list[list[Route]]:
    """The routes in groups that hang together. In each, every route but the first meets an earlier one."""
    found, left = [], list(run)
    while left:
        network = [left.pop(0)]
        for route in network:
            joining = [other for other in left if meet(route, other)]
            network += joining
            left = [other for other in left if not any(other is each for each in joining)]
        found.append(network)
    return found
