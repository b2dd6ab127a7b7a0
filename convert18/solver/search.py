"""Branch and bound over the track that trains compete for.

Give each train its best route. If two of them clash, split the search on the track in dispute: either the first train
uses it and no other does, or the first does not. A split rules out whole families of routes in one operation.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, permutations
from typing import NamedTuple

from convert18.engine import routes, trains
from convert18.engine.entities import Operator
from convert18.engine.hooks import is_standard
from convert18.engine.routes import Route
from convert18.engine.state import State
from convert18.solver import coverage
from convert18.solver.budget import Budget, Exhausted
from convert18.solver.fleets import IDLE, Fleet, fleets_of
from convert18.solver.network import Network


class _Effort(NamedTuple):
    steps: int  # To list the links from one stop.
    beam: int  # How many routes of each length are extended.


# The first attempt that cuts nothing short is a proof. Those before it give a run to beat, or to fall back on.
# Steps matter only in a maze, where the first attempt runs out of them. There the shortest links alone give good runs.
_EFFORTS = (
    _Effort(250, 1_500),
    _Effort(60, 6_000),
    _Effort(120, 25_000),
    _Effort(5_000, 100_000),
    _Effort(60_000, 2_000_000),
)
_POLISHING_BEAM = 1_000
_LAST_RESORT, _LAST_RESORT_WORK = _Effort(60, 2), 40_000


class _Node(NamedTuple):
    """The first `settled` trains have one route each, and these earn `shortfall` under their ceilings."""

    options: Sequence[int]  # For each train, the set of routes left to it.
    settled: int
    shortfall: int


class Search:
    """Finds the best run that beats `revenue` and passes `accepts`."""

    _network: Network

    def __init__(self, game: State, operator: Operator, budget: Budget) -> None:
        self._game, self._operator, self._budget = game, operator, budget
        self._bonuses = routes.run_bonuses(game, operator)
        self._fleets: list[Fleet] = []
        self.accepts: Callable[[Sequence[Route]], bool] = lambda run: True
        self.best: Sequence[Route] = ()
        self.revenue = self._total(())
        self._margin = 1  # By how much a run's revenue must beat the best to be worth a look.

    def run(self) -> bool:
        """Returns whether the best run is proven."""
        if not trains.runnable(self._game, self._operator) or not routes.route_stations(self._game, self._operator):
            return True
        with suppress(Exhausted):
            return any(self._attempt(effort) for effort in _EFFORTS)
        if not self.best:
            self._budget.allow(_LAST_RESORT_WORK)
            self._fleets = []
            with suppress(Exhausted):
                self._attempt(_LAST_RESORT)
        return False

    def _attempt(self, effort: _Effort) -> bool:
        """Search as widely as an effort allows. Returns whether that left nothing out."""
        if not self._fleets or not self._network.is_complete:
            runnable = trains.runnable(self._game, self._operator)
            self._network, self._fleets = fleets_of(self._game, self._operator, runnable, effort.steps, self._budget)
            self._seats = [fleet for fleet in self._fleets for _ in fleet.trains]  # One for each train.
            self._rivals = [
                (one, other)
                for one, other in combinations(range(len(self._seats)), 2)
                if self._seats[one].pool == self._seats[other].pool
            ]
        if sum(not seat.is_complete for seat in self._seats) > 1:
            self._polish(min(effort.beam, _POLISHING_BEAM))
            for fleet in self._fleets:
                fleet.prove_ceiling(effort.beam)
        for fleet in self._fleets:
            others = [seat.bound for seat in self._seats]
            others.remove(fleet.bound)
            fleet.find_routes(effort.beam, self.revenue + self._margin - self._headroom() - sum(others))
        if self._network.is_complete and all(fleet.is_complete for fleet in self._fleets):
            self._pack(self._headroom(), math.inf)
            return True
        self._pack(0, 300 + effort.beam // 5)
        return False

    def _polish(self, beam: int) -> None:
        """Give each train its best route on the track that the others leave, for as long as that helps."""
        before = None
        while self.best and self.revenue != before:
            before = self.revenue
            for fleet in self._fleets:
                for train in fleet.trains:
                    others = [route for route in self.best if route.train is not train]
                    least = sum([route.revenue for route in self.best if route.train is train]) + 1
                    for route in fleet.alternatives(train, others, beam, least):
                        self._consider([*others, route])

    def look_for_equal(self, accepts: Callable[[Sequence[Route]], bool]) -> None:
        """Change the best run for one that earns as much and is acceptable, if the budget finds one."""
        self.accepts = accepts
        self.revenue -= 1
        self._fleets = []
        self.run()

    def break_ties(self) -> None:
        """Among the runs that earn as much as the best, find the one with most subsidy, if the budget allows.

        Nothing bounds a subsidy, so each of them is priced. That is why this waits until the revenue is proven.
        """
        pays_subsidies = routes.may_earn_subsidy(self._game, self._operator)
        may_forfeit_all = not self.best and not is_standard(self._game, routes.forfeit)
        if pays_subsidies or may_forfeit_all:
            self.revenue, self._margin, self._fleets = self._total(self.best), 0, []
            self.run()

    def _headroom(self) -> float:
        """The most that routes can earn together beyond what they earn alone."""
        extra = routes.extra_revenue_limit(self._game, self._operator)
        if extra is None or not is_standard(self._game, routes.shared_bonuses):
            return math.inf
        return extra + sum([max(bonus.at_most, 0) for bonus in self._bonuses])

    def _pack(self, headroom: float, most_splits: float) -> None:
        seats, spend = self._seats, self._budget.spend
        spare = sum([fleet.ceiling for fleet in seats]) + headroom - self.revenue - self._margin
        if spare < 0:
            return
        if self._margin and coverage.is_coverage(self._game, self._operator, self._fleets):
            for heads in coverage.ever_better_covers(
                self._network, seats, self.revenue, self._budget, self._may_run_alone
            ):
                self._judge(heads, 0)
            return
        for fleet in self._fleets:
            fleet.shortlist(fleet.ceiling - spare)
        cost = 4 + sum([len(fleet.routes) for fleet in seats]) // 8_000
        stack = [(math.inf, _Node([fleet.legal for fleet in seats], 0, 0))]
        while stack and most_splits:
            bound, node = stack.pop()
            if bound < self.revenue + self._margin:
                continue
            spend(cost)
            most_splits -= 1
            children = []
            for child in self._split(node):
                bound = headroom - child.shortfall
                for fleet, options in zip(seats, child.options, strict=True):
                    if not options:
                        break
                    bound += fleet.routes[options.bit_length() - 1] >> fleet.shift
                else:
                    children.append((bound, child))
            if len(children) == 2 and children[0][0] >= children[1][0]:
                children.reverse()
            stack += children

    def _may_run_alone(self, fleet: Fleet, route: int) -> bool:
        """Trains that share no pool of track are read apart, so `accepts` can judge their routes one by one."""
        priced = fleet.priced(next(iter(fleet.trains)), route)
        return priced is not None and self.accepts([priced])

    def _split(self, node: _Node) -> Sequence[_Node]:
        seats = self._seats
        heads = [fleet.routes[options.bit_length() - 1] for fleet, options in zip(seats, node.options, strict=True)]
        disputed = None
        for one, other in self._rivals:
            if links := heads[one] & seats[other].clashes(heads[other]):
                if disputed is None or links & -links < disputed[0]:
                    disputed = (links & -links, one, other)
        if disputed:
            link, one, other = disputed
            return self._split_on_track(node, one, self._network.bottleneck(link, heads[other]))
        if node.settled < len(seats):
            return self._split_on_route(node, heads[node.settled])
        ceiling = sum([head >> fleet.shift for fleet, head in zip(seats, heads, strict=True)])
        self._judge(heads, ceiling - node.shortfall)
        return ()

    def _split_on_track(self, node: _Node, seat: int, links: int) -> Sequence[_Node]:
        own = self._seats[seat]
        taken = [
            options ^ options & fleet.users(links) if fleet.pool == own.pool else options
            for fleet, options in zip(self._seats, node.options, strict=True)
        ]
        without = taken[seat]
        taken[seat] = node.options[seat] ^ without
        return _Node(taken, node.settled, node.shortfall), self._narrowed(node, seat, without)

    def _split_on_route(self, node: _Node, route: int) -> Sequence[_Node]:
        """The best routes fit together, but what they earn is only a ceiling until the engine has priced them."""
        seat, fleet = node.settled, self._seats[node.settled]
        options = node.options[seat]
        head, ceiling = 1 << options.bit_length() - 1, route >> fleet.shift
        revenue = fleet.revenue(route, ceiling)
        if revenue is None:
            fleet.legal &= ~head
            return (self._narrowed(node, seat, options & fleet.legal),)
        chosen = [*node.options[:seat], head, *node.options[seat + 1 :]]
        return _Node(chosen, seat + 1, node.shortfall + ceiling - revenue), self._narrowed(node, seat, options ^ head)

    def _narrowed(self, node: _Node, seat: int, left: int) -> _Node:
        """Take routes from a train and from its twins: were a twin to run one, the two could change places."""
        own, before = self._seats[seat], node.options[seat]
        options = [
            left if fleet is own and each == before else each
            for fleet, each in zip(self._seats, node.options, strict=True)
        ]
        return _Node(options, node.settled, node.shortfall)

    def _judge(self, heads: Sequence[int], alone: int) -> None:
        """Keep a run if it is the best yet. `alone` is the most that its routes earn, each on its own."""
        most = alone + self._headroom()
        for run in self._assignments(heads, self._fleets):
            if self._consider(run) >= most and self._margin:
                return

    def _consider(self, run: Sequence[Route]) -> float:
        self._budget.spend(10)
        if routes.run_objection(self._game, run):
            return -math.inf
        revenue = self._total(run)
        wins_tie = not self._margin and revenue == self.revenue and self._merits(run) > self._merits(self.best)
        if (revenue > self.revenue or wins_tie) and self.accepts(run):
            self.best, self.revenue = run, revenue
        return revenue

    def _merits(self, run: Sequence[Route]) -> tuple[int, int]:
        """What decides between runs of equal revenue: the subsidy, and then what they earn before any forfeit."""
        self._budget.spend(40 * len(run))
        takings = routes.priced(self._game, self._operator, [replace(route) for route in run])
        return takings.subsidy, takings.forfeit

    def _assignments(self, heads: Sequence[int], fleets: Sequence[Fleet]) -> Iterator[list[Route]]:
        """Each way to give the routes to the trains, as it is asked for. A title's rules may tell twins apart."""
        if not fleets:
            yield []
            return
        fleet = fleets[0]
        running = [head for seat, head in zip(self._seats, heads, strict=True) if seat is fleet and head != IDLE]
        for order in permutations(fleet.trains, len(running)):
            legal = list(filter(None, map(fleet.priced, order, running)))
            if len(legal) < len(running):
                self._budget.spend(len(running))
                continue
            for others in self._assignments(heads, fleets[1:]):
                yield legal + others

    def _total(self, run: Sequence[Route]) -> int:
        game, operator = self._game, self._operator
        shares = routes.shares_of(game, self._bonuses, run)
        total = sum([route.revenue for route in run]) + sum(shares)
        if is_standard(game, routes.extra_revenue, routes.forfeit):
            return total
        run = [replace(route, revenue=route.revenue + share) for route, share in zip(run, shares, strict=True)]
        return total + routes.extra_revenue(game, operator, run) - routes.forfeit(game, operator, run)
