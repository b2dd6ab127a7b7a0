"""The best run: every route that a railway could run, put as a covering problem for `covering` to solve."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import cache
from itertools import islice, permutations
from math import gcd

from convert18.kit import FoundRun, Link, Operator, Route, Searcher, State, Stop, Train, board, routes, stations
from convert18.rules.g_1873 import concessions, equipment, networks
from convert18.rules.g_1873.covering import Choice, Covering, Option
from convert18.rules.g_1873.equipment import DIESEL, SECTIONS, SPARE_SECTIONS, TRAIN
from convert18.rules.g_1873.track import is_town

Way = tuple[Link, ...]
Prizes = dict[Hashable, int]  # What a route could earn, by where it comes from.

MOST_WAYS = 100_000
MOST_ORDERS = 120
FREE_STEPS = 300  # Enough for a fair run, however small the budget.
STEP_WORK = 25


def best_run(game: State, railway: Operator, searcher: Searcher) -> FoundRun:
    """Diesels share neither track nor revenue with the other trains, so each kind has a search of its own."""
    game = game.copy()
    fleets = [
        Fleet(game, railway, owned, searcher)
        for sort in (DIESEL, TRAIN)
        if (owned := [each for each in equipment.owned(game, railway, sort) if each not in game.has_run])
    ]
    is_proven = all([fleet.covering.solve() and fleet.is_complete for fleet in fleets])
    run = [route for fleet in reversed(fleets) for route in fleet.arranged(fleet.covering.best)]
    action = searcher.written(game, railway, run)
    found = FoundRun(action, is_proven, routes.forfeit(game, railway, run))
    return found._replace(optimal=is_proven and found.revenue == sum(networks.revenues(game, run)))


def stops_of(way: Way) -> tuple[Stop, ...]:
    return (way[0].start, *[link.end for link in way])


def track_of(way: Way) -> int:
    return sum(link.mask for link in way)


def ways_from(
    game: State, starts: Sequence[Stop], may_use: Callable[[Link], bool], may_pass: Callable[[Stop], bool]
) -> Iterator[Way]:
    """Each way that uses no stop or track twice and passes through no town, shortest first."""

    @cache
    def onward(stop: Stop) -> list[tuple[Link, int, bool]]:
        sound = (link for link in board.links_of(game, stop) if not link.doubles_back and not link.crosses_terminal)
        return [
            (link, link.mask | link.end.bit, not is_town(link.end.laid.tile) and may_pass(link.end))
            for link in sound
            if may_use(link)
        ]

    queue = deque[tuple[Way, Stop, int]](((), start, start.bit) for start in starts)
    while queue:
        way, end, used = queue.popleft()
        for link, bits, goes_on in onward(end):
            if not used & bits:
                yield (longer := (*way, link))
                if goes_on:
                    queue.append((longer, link.end, used | bits))


def concession_ways(game: State, railway: Operator, names: Sequence[str]) -> list[Way]:
    """The ways over just the hexes of a concession route, which no full city blocks."""
    hexes, own = {game.rules.hexes[name] for name in names}, stations.cities_of(game, railway)
    starts = [city for city in own if city.hex.id == names[0]]
    ways = ways_from(game, starts, lambda link: hexes.issuperset(link.hexes), lambda stop: True)
    return [way for way in ways if way[-1].end in own and {leg.hex for link in way for leg in link.legs} == hexes]


class Fleet:
    """A railway's diesel, or its other trains, with the routes open to them."""

    def __init__(self, game: State, railway: Operator, trains: Sequence[Train], searcher: Searcher) -> None:
        self.game, self.railway = game, railway
        self.trains = sorted(trains, key=lambda train: -equipment.size(game, train))
        self.by_diesel = networks.is_diesel(trains[0])
        self.own, self.rates = stations.cities_of(game, railway), networks.mine_rates(game)
        self.is_open = cache(lambda stop: not stations.blocks(game, stop, railway))
        self.is_complete = True
        for train in trains:
            if not SECTIONS[game, train]:  # As on a board that was entered by hand.
                equipment.make_sections(game, train)
        spares = SPARE_SECTIONS[game] if self.by_diesel else ()
        self.sections = [(*SECTIONS[game, train], *spares) for train in self.trains]

        duties = [
            list(filter(self.is_sound, concession_ways(game, railway, names)))
            for names in concessions.routes_of(game, railway)
        ]
        duties = [ways for ways in duties if ways][: sum(map(len, self.sections))]
        self.ways = [way for ways in duties for way in ways]
        numbers = [[self.ways.index(way) for way in ways] for ways in duties]
        self.ways += self.free_ways(sum(track_of(ways[0]) for ways in duties if len(ways) == 1), searcher)
        self.unit, options = self.options()
        rooms = [len(sections) for sections in self.sections]
        self.covering = Covering(options, rooms, numbers, self.worth, searcher.may_go_on)

    def is_sound(self, way: Way) -> bool:
        return self.by_diesel or not _repeats_hex(way)

    def free_ways(self, taken: int, searcher: Searcher) -> Iterator[Way]:
        ends = networks.termini(self.game, self.railway, self.by_diesel)
        in_reach = {*filter(self.is_open, networks.stops_in_reach(self.game, self.railway, self.by_diesel))}
        rank = {stop: place for place, stop in enumerate(ends) if stop in in_reach}
        own = set(self.own)
        # A diesel may as well begin a new route at each station, unless that parts two villages on one hex.
        splits = self.by_diesel and len({stop.hex for stop in in_reach}) == len(in_reach)
        ways = ways_from(
            self.game,
            list(rank),
            lambda link: link.end in in_reach and not link.mask & taken,
            lambda stop: not (splits and stop in own),
        )
        for steps, way in enumerate(ways):
            if steps > MOST_WAYS or (steps > FREE_STEPS and not searcher.may_go_on(STEP_WORK)):
                self.is_complete = False
                return
            if rank.get(way[-1].end, -1) > rank[way[0].start]:
                stops = stops_of(way)
                if self.by_diesel:
                    if own.isdisjoint(stops[1:-1]) or _repeats_hex(way):
                        yield way
                elif not own.isdisjoint(stops) and not _repeats_hex(way):
                    yield way

    def prizes(self, stop: Stop, size: int) -> Prizes:
        """The most that a stop can pay a train of some size."""
        constants = self.game.rules.constants
        if not self.is_open(stop):
            return {}
        if self.by_diesel:
            return {("fare", stop.hex): constants["DIESEL_STOP_REVENUE"] * stop.is_city}
        fare = constants["STOP_REVENUE"] * stop.is_city
        full_fare = routes.stop_revenue(self.game, stop, self.trains[0].front) if stop in self.own else fare
        return {
            ("fare", stop.hex): fare + networks.factory_revenue(self.game, stop),
            ("station", stop): max(full_fare - fare, 0),
            ("mine", stop.hex): self.rates.get(stop.hex.id, 0) * size,
        }

    def options(self) -> tuple[int, list[list[Option]]]:
        """Each prize is a field of bits, one for each unit of money. Those that the fewest routes win come first."""
        visits = [stops_of(way) for way in self.ways]
        counts = Counter(stop for stops in visits for stop in stops)
        sizes = [equipment.size(self.game, train) for train in self.trains]
        prizes = {
            size: {stop: self.prizes(stop, size) for stop in sorted(counts, key=counts.__getitem__)} for size in sizes
        }
        unit = gcd(*(amount for table in prizes.values() for each in table.values() for amount in each.values())) or 1
        places: dict[Hashable, int] = {}
        width = 0
        for each in prizes[sizes[0]].values():
            for source, amount in each.items():
                if source not in places:
                    places[source], width = width, width + amount // unit
        options = {}
        for size, table in prizes.items():
            bits = {
                stop: sum(((1 << amount // unit) - 1) << places[source] for source, amount in each.items())
                for stop, each in table.items()
            }
            options[size] = [
                Option(_won(stops, bits, width), track_of(way), sum([s.bit for s in stops if self.is_open(s)]), number)
                for number, (way, stops) in enumerate(zip(self.ways, visits, strict=True))
            ]
        return unit, [options[size] for size in sizes]

    def worth(self, chosen: Sequence[Choice]) -> int:
        return sum(networks.revenues(self.game, self.arranged(chosen))) // self.unit

    def arranged(self, chosen: Sequence[Choice]) -> list[Route]:
        """The routes in the order that pays most. Only those that stop on a hex with two villages can change that."""
        unused = [iter(sections) for sections in self.sections]
        run = []
        for train, option in chosen:
            section, way = next(unused[train]), self.ways[option.number]
            run.append(Route(self.railway, section, section.front, stops_of(way), way))
        hexes = Counter(stop.hex for stop in {stop for route in run for stop in route.stops})
        rivals = [route for route in run if any(hexes[stop.hex] > 1 for stop in route.stops)]
        rest = [route for route in run if route not in rivals]
        orders = ([*order, *rest] for order in islice(permutations(rivals), MOST_ORDERS))
        return max(orders, key=lambda order: sum(networks.revenues(self.game, order)))


def _repeats_hex(way: Way) -> bool:
    return len({way[0].start.hex, *[link.end.hex for link in way]}) <= len(way)


def _won(stops: Sequence[Stop], bits: dict[Stop, int], width: int) -> int:
    """A second village on a hex pays only the route that also has the first, so it is a prize of its own."""
    won = 0
    for stop in stops:
        won |= bits[stop] << width if won & bits[stop] else bits[stop]
    return won
