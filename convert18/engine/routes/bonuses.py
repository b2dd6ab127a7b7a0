"""Bonuses as data. The engine pays them and the solver plans with them, so the two cannot disagree."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from convert18.engine.board.graph import Hex, Stop

if TYPE_CHECKING:
    from convert18.engine.routes.legality import Route

Place: TypeAlias = str | Hex | Iterable[str | Hex]  # One hex, or any one of several.


class BonusTooLarge(Exception):
    """A rules module's bonus came to more than the most that it declared."""


class Bonus:
    """An amount that a route earns once, if it takes in every one of some places.

    `over` says what counts: the stops that pay, all the stops visited, or every hex under the track. With `worth`, the
    route earns what that function says of it and its paid stops, and `amount` is the most that this can be.
    `by_count` promises that it asks only how many stops pay, which spares a long route trying every choice of them.
    `limit` may say from the stops visited, in no order, that it is less; that keeps the search fast.
    """

    __slots__ = ("amount", "by_count", "limit", "over", "places", "worth")

    def __init__(
        self,
        amount: int,
        *places: Place,
        over: Literal["paid", "visited", "track"] = "paid",
        worth: Callable[[Route, Sequence[Stop]], int] | None = None,
        by_count: bool = False,
        limit: Callable[[Sequence[Stop]], int] | None = None,
    ) -> None:
        self.amount = amount
        self.by_count = by_count
        self.places = [_hex_ids(place) for place in places]
        self.over = over
        self.worth = worth
        self.limit = limit

    def earned(self, route: Route, paid: Sequence[Stop]) -> int:
        if not self.is_met(route, paid):
            return 0
        if self.worth is None:
            return self.amount
        most = self.amount if self.limit is None else min(self.amount, self.limit(route.stops))
        return _at_most(most, self.worth(route, paid), self.worth)

    def is_met(self, route: Route, paid: Sequence[Stop]) -> bool:
        if self.over == "track":
            hexes = [hex.id for hex in route.hexes]
        else:
            hexes = [stop.hex.id for stop in (paid if self.over == "paid" else route.stops)]
        for place in self.places:  # noqa: SIM110 (a generator would double the cost)
            if place.isdisjoint(hexes):
                return False
        return True


@dataclass(frozen=True, slots=True)
class RunBonus:
    """Revenue that depends on all of an operator's routes. `shares` gives each route's; their sum is `at_most` this."""

    at_most: int
    shares: Callable[[Sequence[Route]], Sequence[int]]

    @classmethod
    def for_one_route(cls, at_most: int, worth: Callable[[Route], int]) -> RunBonus:
        """Paid for the route that is worth most. Among equals it is that of the train whose id sorts last."""

        def shares(routes: Sequence[Route]) -> list[int]:
            ranks = [(worth(route), route.train.id) for route in routes]
            return [rank[0] if rank == max(ranks) else 0 for rank in ranks]

        return cls(at_most, shares)

    def earned(self, routes: Sequence[Route]) -> Sequence[int]:
        shares = self.shares(routes)
        _at_most(self.at_most, sum(shares), self.shares)
        return shares


def _hex_ids(place: Place) -> frozenset[str]:
    hexes = (place,) if isinstance(place, str | Hex) else place
    return frozenset([hex if isinstance(hex, str) else hex.id for hex in hexes])


def _at_most(limit: int, amount: int, source: object) -> int:
    if amount > limit:
        raise BonusTooLarge(f"{source} pays {amount}, but is declared to pay at most {limit}")
    return amount
