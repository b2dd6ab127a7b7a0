"""The best run. Trains share track and each stop pays once, so the search is for the services that cover most.

It picks a service from each menu while the most that the others could add would beat the best run. Only then does it
look for routes that give those services and meet each other, and the rules judge and price these.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce
from operator import or_
from typing import NamedTuple

from convert18.kit import FoundRun, Operator, Route, Searcher, State, Train, routes, trains
from convert18.rules.g_1862 import charters, freight, menus, revenue
from convert18.rules.g_1862.charters import FREIGHT, LOCAL
from convert18.rules.g_1862.fleet import kind_of
from convert18.rules.g_1862.menus import Ceiling, Menu, Service, Tally, numbers_in
from convert18.rules.g_1862.ways import Network, Way, joined_to

_STEPS = (600, 6_000, 60_000, 1_000_000)  # For listing one train's ways, in each attempt. The last fills the memory.
_WORK_FOR_A_STEP = 6
_WORK_TO_PRICE = 60  # One route.


class _OutOfWork(Exception):
    pass


class _Slot(NamedTuple):
    """A passenger train, or a group of freight trains that make one chain."""

    trains: tuple[Train, ...]
    menu: Menu


def best_run(game: State, operator: Operator, searcher: Searcher) -> FoundRun:
    search, is_proven = _Search(game, operator, searcher), False
    with suppress(_OutOfWork):
        for steps in _STEPS:
            is_proven = search.attempt(steps)
            if search.has_all_ways:
                break
    return FoundRun(searcher.written(game, operator, search.best), is_proven)


def _partitions(items: Sequence[Train]) -> Iterator[list[tuple[Train, ...]]]:
    if not items:
        yield []
        return
    for blocks in _partitions(items[1:]):
        yield [(items[0],), *blocks]
        yield from ([(items[0], *block), *blocks[:at], *blocks[at + 1 :]] for at, block in enumerate(blocks))


def _islands(networks: Sequence[int]) -> list[int]:
    """Sets of stops, joined where they overlap."""
    islands: list[int] = []
    for stops in filter(None, networks):
        met = [each for each in islands if each & stops]
        islands = [*(each for each in islands if not each & stops), reduce(or_, met, stops)]
    return islands


class _Search:
    def __init__(self, game: State, operator: Operator, searcher: Searcher) -> None:
        self.game, self.operator, self.searcher = game, operator, searcher
        self.models = {train: trains.model(game, train) for train in trains.runnable(game, operator)}
        self.network = Network(game, operator)
        home = charters.home_city(game, operator)
        self.home = self.network.bits[home] if home in self.network.stations else 0
        self.best: list[Route] = []
        self.paid = self.subsidy = 0
        self.doubt = 0  # The most that a run might be paid if its routes were written in another order.
        self.has_all_ways = True
        self._ways: dict[str, list[Way]] = {}
        self._menus: dict[tuple[str, ...], Menu] = {}
        self._slots: list[_Slot] = []
        self._ceilings: list[Ceiling] = []  # For the slots from each place on.

    def _spend(self, work: int) -> None:
        if not self.searcher.may_go_on(work):
            raise _OutOfWork

    def attempt(self, steps: int) -> bool:
        """Search among the ways that so many steps find, and say whether the best run is proven."""
        if not self.home:
            return True
        self._ways, self._menus, self.has_all_ways = {}, {}, True
        for model in {model.name: model for model in self.models.values()}.values():
            self._ways[model.name], taken = self.network.ways(model, steps, self._spend)
            self.has_all_ways &= taken <= steps
        self._ways = joined_to(self.home, self._ways)
        passengers = [(train,) for train, model in self.models.items() if kind_of(model) != FREIGHT]
        layouts = [
            [_Slot(group, self._menu(group)) for group in (*chains, *passengers)] for chains in self._groupings()
        ]
        for slots in layouts:
            slots.sort(key=lambda slot: (not slot.menu.most_bonus, len(slot.menu.services), self._names(slot.trains)))
            self._slots = slots
            self._refit_all()
        if not self.has_all_ways and steps != _STEPS[-1]:
            return False
        for slots in filter(None, layouts):
            self._slots = slots
            in_order = [slot.menu for slot in self._slots]
            self._ceilings = [Ceiling(self.network, in_order[first:]) for first in range(len(in_order) + 1)]
            self._pick([], 0, 0, [menu.tally for menu in in_order], -1)
        with suppress(_OutOfWork):
            self._refit_all()  # For the subsidy.
        return self.has_all_ways and self.doubt <= self.paid

    def _names(self, group: Sequence[Train]) -> tuple[str, ...]:
        return tuple(self.models[train].name for train in group)

    def _groupings(self) -> Iterator[list[tuple[Train, ...]]]:
        """Each way to share the freight trains among chains. Those that will rust all go with a permanent one."""
        hauling = [train for train, model in self.models.items() if kind_of(model) == FREIGHT]
        lasting = [train for train in hauling if freight.is_permanent(self.models[train])]
        rusting = tuple(train for train in hauling if train not in lasting)
        if not lasting:
            yield [rusting] if rusting else []
            return
        seen = set()
        for blocks in sorted(_partitions(lasting), key=len, reverse=True):
            for at, block in enumerate(blocks):
                groups = [(*block, *rusting), *blocks[:at], *blocks[at + 1 :]]
                groups = [tuple(sorted(group, key=lambda train: self.models[train].name)) for group in groups]
                if (shape := tuple(sorted(map(self._names, groups)))) not in seen:
                    seen.add(shape)
                    yield groups

    def _menu(self, group: Sequence[Train]) -> Menu:
        names, models = self._names(group), [self.models[train] for train in group]
        if names not in self._menus:
            self._spend(2 * sum(len(self._ways[name]) for name in set(names)))
            if kind_of(models[0]) == FREIGHT:
                hauls = {name: menus.hauls_of(self._ways[name]) for name in dict.fromkeys(names)}
                menu = menus.freight_menu(self.game, self.network, [(m, hauls[m.name]) for m in models], self._spend)
            else:
                menu = menus.passenger_menu(self.network, models[0], self._ways[names[0]])
            self._menus[names] = menu
            self._spend(_WORK_FOR_A_STEP * len(menu.services))
        return self._menus[names]

    def _pick(self, picked: list[Service], covered: int, paid: int, tallies: list[Tally], among: int) -> None:
        """Try services for the next slot. `tallies` say what each would add, for this slot and the later ones."""
        menu, *later = [slot.menu for slot in self._slots[len(picked) :]]
        self._spend(len(tallies) * (12 + len(menu.services) // 400))
        # Slots with one menu take their services in its order, since the other orders give the same runs.
        twins, members = later.count(menu), menu.everything & among
        gains = [
            tally.most(members if each is menu else each.everything)[0]
            for each, tally in zip(later, tallies[1:], strict=True)
        ]
        if not later:
            members &= menu.joining(_islands([self.home, *(service.within for service in picked)]))
        to_come = min(sum(gains), self._ceilings[len(picked) + 1].given(covered))
        ceiling = paid + self._ceilings[len(picked)].given(covered)
        for gain, number in tallies[0].descending(members):
            if min(paid + gain + to_come, ceiling) <= self.paid:
                return
            service = menu.services[number]
            now_covered = covered | service.markets
            self._spend(_WORK_FOR_A_STEP)
            if any(service.ends & each.ends for each in picked):
                continue
            if not later:
                self._try_routes([*picked, service], paid + gain)
            elif paid + gain + self._ceilings[len(picked) + 1].given(now_covered) > self.paid:
                reduced = self._without(later, tallies[1:], service.markets & ~covered)
                self._pick([*picked, service], now_covered, paid + gain, reduced, -1 << number if twins else -1)

    def _without(self, later: Sequence[Menu], tallies: Sequence[Tally], markets: int) -> list[Tally]:
        """The tallies, once some more stops have been paid for."""
        reduced: dict[Menu, Tally] = {}
        for menu, tally in zip(later, tallies, strict=True):
            if menu not in reduced:
                for number in numbers_in(markets & menu.markets):
                    tally = tally.less(self.network.values[number], menu.paid_for[number])
                reduced[menu] = tally
                self._spend(markets.bit_count() * (3 + len(menu.services) // 500))
        return [reduced[menu] for menu in later]

    def _try_routes(self, services: Sequence[Service], promised: int) -> None:
        for run in self._runs(services, [self.home], []):
            self._consider(run)
            if self.paid >= promised:
                return
            if _depends_on_wording(run):
                self.doubt = max(self.doubt, promised)

    def _runs(
        self, services: Sequence[Service], networks: list[int], ways: list[tuple[Train, Way]]
    ) -> Iterator[list[Route]]:
        """The connected runs that give some services, after the ways that are settled."""
        if not services:
            yield [self._route(train, way) for train, way in ways]
            return
        group, possible = self._slots[-len(services)].trains, [service.within for service in services[1:]]
        for plan in services[0].plans():
            self._spend(_WORK_FOR_A_STEP * (1 + len(networks)))
            stops = reduce(or_, [way.visited for _, way in plan], 0)
            if len(_islands([*networks, stops, *possible])) == 1:
                more = [(group[place], way) for place, way in plan]
                yield from self._runs(services[1:], [*networks, stops], ways + more)

    def _route(self, train: Train, way: Way) -> Route:
        links = way.links
        return Route(self.operator, train, self.models[train], (links[0].start, *[link.end for link in links]), links)

    def _consider(self, run: list[Route]) -> None:
        """Keep a run if the rules allow it, and pay it more than the best so far."""
        self._spend(_WORK_TO_PRICE * len(run))
        if routes.why_illegal_together(self.game, run) or any(routes.why_illegal(self.game, each) for each in run):
            return
        takings = routes.priced(self.game, self.operator, run)
        if (takings.revenue, takings.subsidy) > (self.paid, self.subsidy):
            self.best, self.paid, self.subsidy = run, takings.revenue, takings.subsidy

    def _refit_all(self) -> None:
        """Each slot in turn takes the best routes that join the others, for as long as that helps."""
        before = None
        while before is not self.best:
            before = self.best
            for slot in reversed(self._slots):
                self._refit(slot)

    def _refit(self, slot: _Slot) -> None:
        menu, bits = slot.menu, self.network.bits
        others = [replace(route) for route in self.best if route.train not in slot.trains]
        if freight.objection(others):
            return
        self._spend(_WORK_TO_PRICE * len(self.best))
        paid = routes.priced(self.game, self.operator, others).revenue
        covered = sum({self.network.markets[stop] for route in others for stop in route.paid})
        (tally,) = self._without([menu], [menu.tally], covered)
        islands = _islands([self.home, *(sum([bits[stop] for stop in route.stops]) for route in others)])
        is_local = kind_of(self.models[slot.trains[0]]) == LOCAL
        for gain, number in tally.descending(menu.joining(islands)):
            for plan in menu.services[number].plans():
                if paid + gain < self.paid + (not is_local):
                    return
                self._spend(_WORK_FOR_A_STEP * len(self.models))
                if all(any(way.visited & island for _, way in plan) for island in islands):
                    run = [*map(replace, others), *(self._route(slot.trains[place], way) for place, way in plan)]
                    if paid + gain > self.paid or sum(revenue.subsidies(run)) > self.subsidy:
                        self._consider(run)


def _depends_on_wording(run: Sequence[Route]) -> bool:
    """Whether the order or direction in which routes are written could change what they are paid."""
    hauls = [route for route in run if kind_of(route.model) == FREIGHT]
    ends = Counter(stop for route in hauls for stop in (route.stops[0], route.stops[-1]))
    has_ring = any(len(set(chain.ends)) == 1 for chain in freight.chains_of(run))
    if has_ring or any(count > 2 for count in ends.values()):
        return True
    return any(
        sum(not revenue.is_town(stop) for stop in route.stops) > revenue.stops_paid(route.model)
        for route in run
        if route not in hauls
    )
