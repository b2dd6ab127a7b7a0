"""Branch and bound for the most prizes that trains can win, each with a few routes that meet and share no track."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from convert18.rules.g_1873.networks import joined

NODE_WORK = 40


class Option(NamedTuple):
    """A route for one train. Its first three fields are sets of bits."""

    prizes: int
    track: int
    junctions: int
    number: int


Choice = tuple[int, Option]  # The train's place among the trains, and its route.


class Plan(NamedTuple):
    """The routes so far, and for each train its sections left, the parts of its network and the routes still open."""

    chosen: tuple[Choice, ...]
    won: int
    rooms: Sequence[int]
    parts: Sequence[Sequence[int]]
    options: Sequence[Sequence[Option]]

    def plus(self, train: int, route: Option) -> "Plan":
        rooms, parts, track = list(self.rooms), list(self.parts), route.track
        rooms[train] -= 1
        parts[train] = joined(parts[train], route.junctions)
        options = [
            [each for each in open_to if not each[1] & track] if room else []
            for open_to, room in zip(self.options, rooms, strict=True)
        ]
        for part in parts[train] if rooms[train] == 1 else ():  # The last route must tie all together.
            options[train] = [each for each in options[train] if each[2] & part]
        return Plan((*self.chosen, (train, route)), self.won | route.prizes, rooms, parts, options)

    def meets(self, train: int, route: Option) -> bool:
        return not self.parts[train] or any(part & route.junctions for part in self.parts[train])


class _OutOfTime(Exception):
    pass


class Covering:
    """A run must take one route from each list of `duties`. Its `worth` is at most its count of prizes."""

    def __init__(
        self,
        options: Sequence[Sequence[Option]],
        rooms: Sequence[int],
        duties: Sequence[Sequence[int]],
        worth: Callable[[Sequence[Choice]], int],
        may_go_on: Callable[[int], bool],
    ) -> None:
        self._start = Plan((), 0, rooms, [()] * len(rooms), options)
        self._duties, self._worth, self._may_go_on = duties, worth, may_go_on
        self.best: Sequence[Choice] = ()
        self._record = -1
        self._doubt = -1  # The most prizes of any run that proved to be worth less.
        for first in range(len(rooms)):
            self._build_greedily(first)

    def solve(self) -> bool:
        """Improve on `best`, and say whether it is proven."""
        try:
            self._explore(self._start)
        except _OutOfTime:
            return False
        return self._record >= self._doubt

    def _consider(self, plan: Plan) -> None:
        if (prizes := plan.won.bit_count()) > self._record and all(len(parts) < 2 for parts in plan.parts):
            if (worth := self._worth(plan.chosen)) > self._record:
                self.best, self._record = plan.chosen, worth
            if worth < prizes:
                self._doubt = max(self._doubt, prizes)

    def _build_greedily(self, first: int) -> None:
        """Give the duties to one train, as far as it has room, and then always add the route that gains most."""
        plan = self._start
        for duty in self._duties:
            ways = [
                (train, each) for train, routes in enumerate(plan.options) for each in routes if each.number in duty
            ]
            if not ways:
                return
            plan = plan.plus(*min(ways, key=lambda way: way[0] != first))
        while True:
            left = ~plan.won
            gains = [
                ((each.prizes & left).bit_count(), -train, -each.track.bit_count(), each)
                for train, routes in enumerate(plan.options)
                for each in routes
                if each.prizes & left and plan.meets(train, each)
            ]
            if not gains:
                break
            _, train, _, route = max(gains, key=lambda gain: gain[:3])
            plan = plan.plus(-train, route)
        self._consider(plan)

    def _explore(self, plan: Plan) -> None:
        """Settle the rarest prize that is still to be had: some route wins it, or none does."""
        if not self._may_go_on(NODE_WORK + 2 * sum(map(len, plan.options))):
            raise _OutOfTime
        taken = {route.number for _, route in plan.chosen}
        duty = next((each for each in self._duties if taken.isdisjoint(each)), None)
        if duty is None:
            self._consider(plan)
        if (narrowed := self._narrowed(plan)) is None:
            return
        plan, to_be_had = narrowed
        broken = next((train for train, parts in enumerate(plan.parts) if len(parts) > 1), None)
        choices = [(train, each) for train, routes in enumerate(plan.options) for each in routes]
        if duty is not None:
            self._try_each(plan, [choice for choice in choices if choice[1].number in duty])
        elif to_be_had:
            prize = to_be_had & -to_be_had
            self._explore(self._try_each(plan, [choice for choice in choices if choice[1].prizes & prize]))
        elif broken is not None:
            part = plan.parts[broken][0]
            self._try_each(plan, [(broken, each) for each in plan.options[broken] if each.junctions & part])

    def _narrowed(self, plan: Plan) -> tuple[Plan, int] | None:
        """Drop the routes that are in no better run, if there can be one, and give the prizes that the rest win."""
        left, needed = ~plan.won, self._record + 1 - plan.won.bit_count()
        gains = [[(each[0] & left).bit_count() for each in routes] for routes in plan.options]
        bests = [sorted(own, reverse=True)[:room] for own, room in zip(gains, plan.rooms, strict=True)]
        if (slack := sum(map(sum, bests)) - needed) < 0:
            return None
        options, to_be_had = [], 0
        for routes, own, best, parts in zip(plan.options, gains, bests, plan.parts, strict=True):
            least = best[-1] - slack if best else 0
            kept = [each for each, gain in zip(routes, own, strict=True) if gain >= least] if least > 0 else routes
            junctions = 0
            for each in kept:
                to_be_had |= each[0]
                junctions |= each[2]
            if len(parts) > 1 and not all(part & junctions for part in parts):
                return None
            options.append(kept)
        to_be_had &= left
        return (plan._replace(options=options), to_be_had) if to_be_had.bit_count() >= needed else None

    def _try_each(self, plan: Plan, choices: list[Choice]) -> Plan:
        """Explore each choice without those before it, and return the plan without any."""
        left = ~plan.won
        choices.sort(key=lambda choice: (not plan.meets(*choice), -(choice[1].prizes & left).bit_count()))
        options = [list(routes) for routes in plan.options]
        plan = plan._replace(options=options)
        for train, route in choices:
            # Of two like trains that have yet to run, it is no matter which takes a route.
            twins = [
                other
                for other in range(len(options))
                if other == train
                or (
                    not plan.parts[train]
                    and not plan.parts[other]
                    and plan.rooms[other] == plan.rooms[train]
                    and options[other] == options[train]
                )
            ]
            if route in options[train]:
                self._explore(plan.plus(train, route))
                for twin in twins:
                    options[twin].remove(route)
        return plan
