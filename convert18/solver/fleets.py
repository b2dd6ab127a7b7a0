"""Trains that can run the same routes, with those routes indexed so that a set of them is one integer."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from heapq import nlargest

from convert18.engine import routes
from convert18.engine.entities import Operator
from convert18.engine.hooks import is_standard
from convert18.engine.routes import Route
from convert18.engine.state import State
from convert18.engine.trains import Train, TrainModel
from convert18.solver.budget import Budget
from convert18.solver.candidates import Candidates
from convert18.solver.network import Network, bits_of
from convert18.solver.train_profile import TrainProfile, profile_of

IDLE = 0  # The route of a train that does not run.
_ALTERNATIVES = 20
_DIGIT_OF_BIT = [bytes(b"01"[byte >> bit & 1] for byte in range(256)) for bit in range(8)]


class Fleet:
    def __init__(
        self, game: State, operator: Operator, network: Network, profile: TrainProfile, pool: Hashable, budget: Budget
    ) -> None:
        self._game, self._operator, self._network, self._budget = game, operator, network, budget
        self.profile = profile
        self.pool = pool
        self.trains: dict[Train, TrainModel] = {}
        self._candidates = Candidates(network, profile, budget)
        self.shift = self._candidates.shift
        self._track = (1 << self.shift) - 1
        self._priced: dict[tuple[Train, int], Route | None] = {}
        self.found: list[int] = []
        self._is_plain = is_standard(game, routes.route_revenue)  # If not, the profile says nothing of revenue.
        self.is_complete = False  # Whether all the routes that could be part of a better run are found.
        self.ceiling = 0  # Of the routes found.
        self.bound = math.inf  # The ceiling of all routes, once it is proven.
        self.routes: list[int] = []  # Those still worth a look, worst first.
        self.legal = 0  # Those of them that are not known to be illegal.

    def prove_ceiling(self, beam: int) -> None:
        """Look only for routes that beat the best so far. That is quick, and lets other searches leave out more."""
        if self._is_plain and self.found and not self.is_complete and self.bound > self.ceiling:
            better, are_all = self._candidates.find(beam, self.ceiling + 1)
            if are_all:
                self.bound = self.ceiling = max(self.ceiling, max(better, default=0) >> self.shift)

    def find_routes(self, beam: int, least: float) -> None:
        if self.is_complete:
            return
        self.found, self.is_complete = self._candidates.find(beam, least if self._is_plain else -math.inf)
        if not self._is_plain:
            revenues = ((route & self._track, self.revenue(route, None)) for route in self.found)
            self.found = [route + (revenue << self.shift) for route, revenue in revenues if revenue is not None]
        self.found.insert(0, IDLE)
        self.ceiling = max(self.found) >> self.shift
        if self.is_complete:
            self.bound = self.ceiling

    def alternatives(self, train: Train, others: Sequence[Route], beam: int, least: int) -> Iterator[Route]:
        """A few of the best legal routes for a train that keep clear of others, and could earn at least this much."""
        taken = 0
        for link in (link for route in others for link in route.links):
            taken |= link.mask
        banned = sum([1 << number for number, link in enumerate(self._network.links) if link.mask & taken])
        found, _ = self._candidates.find(beam, least, banned)
        for route in nlargest(_ALTERNATIVES, found):
            if route >> self.shift >= least and (run := self.priced(train, route)):
                yield run

    def shortlist(self, least: float) -> None:
        """Index the routes that could earn at least this much."""
        shift = self.shift
        by_value: defaultdict[int, list[int]] = defaultdict(list)
        for batch in self._budget.batches(self.found):
            for route in batch:
                if (value := route >> shift) >= least:
                    by_value[value].append(route)
        # Among equals those found first come last, and so are tried first. They tend to be the shorter.
        self.routes = [route for value in sorted(by_value) for route in reversed(by_value[value])]
        self.legal = (1 << len(self.routes)) - 1
        self._table = b""
        self._users: dict[int, int] = {}
        self._clashes: dict[int, int] = {}

    def users(self, links: int) -> int:
        """The routes that use any of these links."""
        users = self._users.get(links)
        if users is None:
            if links & links - 1:
                users = 0
                for number in bits_of(links):
                    users |= self.users(1 << number)
            else:
                users = self._column(links.bit_length() - 1)
            self._users[links] = users
        return users

    def _column(self, number: int) -> int:
        """One bit of every route. Cutting it from a table of bytes leaves the loop over the routes to C."""
        all_links = self._network.all_links
        size = all_links.bit_length() // 8 + 1
        if not self._table:
            self._table = b"".join(
                b"".join([(route & all_links).to_bytes(size, "little") for route in batch])
                for batch in self._budget.batches(self.routes[::-1])
            )
        self._budget.spend(len(self.routes) // 128)
        return int(self._table[number >> 3 :: size].translate(_DIGIT_OF_BIT[number & 7]), 2)

    def clashes(self, route: int) -> int:
        """The links that a route leaves to no other."""
        clashes = self._clashes.get(route)
        if clashes is None:
            clashes = 0
            for number in bits_of(route & self._network.all_links):
                clashes |= self._network.clashes[number]
            self._clashes[route] = clashes
        return clashes

    def priced(self, train: Train, route: int) -> Route | None:
        """The engine's own verdict: the route with its revenue, or None if it is illegal."""
        key = (train, route & self._track)
        if key not in self._priced:
            self._budget.spend(40)
            run = Route(self._operator, train, self.trains[train], *self._network.trace(route))
            self._priced[key] = None
            if not routes.why_illegal(self._game, run):
                routes.price_alone(self._game, run)
                self._priced[key] = run
        return self._priced[key]

    def revenue(self, route: int, ceiling: int | None) -> int | None:
        """The most that any of the trains earns on a route, or None if none may run it."""
        if route == IDLE:
            return 0
        most = None
        for train in self.trains:
            if (run := self.priced(train, route)) and (most is None or run.revenue > most):
                most = run.revenue
                if most == ceiling:
                    break
        return most


def fleets_of(
    game: State, operator: Operator, trains: Sequence[Train], steps: int, budget: Budget
) -> tuple[Network, list[Fleet]]:
    models = {train: routes.running_model(game, operator, train) for train in trains}
    network = Network(game, operator, list(dict.fromkeys(models.values())), steps, budget)
    fleets: dict[Hashable, Fleet] = {}
    for train, model in models.items():
        profile, pool = profile_of(game, operator, train, model, network), routes.track_pool(game, train, model)
        key = (model.name, profile, pool)
        if key not in fleets:
            fleets[key] = Fleet(game, operator, network, profile, pool, budget)
        fleets[key].trains[train] = model
    return network, list(fleets.values())
