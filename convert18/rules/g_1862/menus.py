"""What a passenger train, or a group of freight trains, could be paid for. A set of services is one integer."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial, reduce
from itertools import combinations, permutations
from operator import or_
from typing import NamedTuple

from convert18.kit import State, TrainModel
from convert18.rules.g_1862 import freight, revenue
from convert18.rules.g_1862.charters import LOCAL
from convert18.rules.g_1862.fleet import kind_of
from convert18.rules.g_1862.freight import Terminus
from convert18.rules.g_1862.ways import Network, Way

Plan = tuple[tuple[int, Way], ...]  # A way for each train that runs, by its place in the menu's group.
Hauls = Mapping[Terminus, Mapping[Terminus, Sequence[Way]]]  # One freight train's ways, from either end to the other.


class Service(NamedTuple):
    """All the plans that are paid for the same."""

    markets: int
    bonus: int
    within: int  # The stops that any of its plans visits.
    ends: int  # Of a chain of freight trains. Two chains with an end in common would be one.
    plans: Callable[[], Iterable[Plan]]


_IDLE = Service(0, 0, 0, 0, lambda: ((),))


def numbers_in(members: int) -> Iterator[int]:
    while members:
        lowest = members & -members
        members ^= lowest
        yield lowest.bit_length() - 1


def _columns(rows: Sequence[int], width: int) -> list[int]:
    """For each bit, the rows that have it."""
    digits = "".join([format(row, f"0{width}b") for row in reversed(rows)])
    return [int(digits[width - 1 - bit :: width], 2) for bit in range(width)]


class Tally(NamedTuple):
    """An amount for each service, kept digit by digit so that one operation reaches them all."""

    digits: list[int]

    def less(self, amount: int, members: int) -> "Tally":
        digits, borrow = [], 0
        for digit in self.digits:
            taken = members if amount & 1 else 0
            changed = taken ^ borrow
            digit ^= changed
            digits.append(digit)
            borrow = (taken & borrow) | (digit & changed)
            amount >>= 1
        return Tally(digits)

    def most(self, members: int) -> tuple[int, int]:
        """The largest amount among some services, and those that have it."""
        amount = 0
        for digit in reversed(self.digits):
            amount <<= 1
            if having := members & digit:
                amount, members = amount + 1, having
        return amount, members

    def descending(self, members: int) -> Iterator[tuple[int, int]]:
        """Some services' amounts and numbers, the largest amount first."""
        while members:
            amount, richest = self.most(members)
            members ^= richest
            yield from ((amount, number) for number in numbers_in(richest))


class Menu:
    """Services, the richest first. The last is not to run at all."""

    def __init__(self, network: Network, services: Iterable[Service]) -> None:
        by_value: dict[int, int] = defaultdict(int)
        for number, value in enumerate(network.values):
            by_value[value] |= 1 << number
        valued = [
            (each.bonus + sum([value * (each.markets & bits).bit_count() for value, bits in by_value.items()]), each)
            for each in services
        ]
        valued = [*sorted(valued, key=lambda entry: -entry[0]), (0, _IDLE)]
        self.services = [service for _, service in valued]
        self.idle = 1 << len(valued) - 1
        self.everything = 2 * self.idle - 1
        self.most_bonus = max([service.bonus for service in self.services])
        self.markets = reduce(or_, [service.markets for service in self.services])
        self.most_of = {
            stops: max([(service.markets & stops).bit_count() for service in self.services])
            for stops in network.classes.values()
        }
        self.tally = Tally(_columns([value for value, _ in valued], valued[0][0].bit_length()))
        self.paid_for = _columns([service.markets for service in self.services], len(network.stops))
        self._visiting = _columns([service.within for service in self.services], len(network.stops))

    def joining(self, islands: Sequence[int]) -> int:
        """The services that might make one network of some sets of stops."""
        members = self.everything
        for stops in islands:
            members &= reduce(or_, [self._visiting[number] for number in numbers_in(stops)])
        return members | self.idle if len(islands) == 1 else members


class Ceiling:
    """The most that one service from each of some menus could add, by the best stops of each class."""

    def __init__(self, network: Network, menus: Sequence[Menu]) -> None:
        markets = reduce(or_, [menu.markets for menu in menus], 0)
        self._bonus = sum([menu.most_bonus for menu in menus])
        self._classes = [
            (
                sum([menu.most_of[stops] for menu in menus]),
                sorted([(network.values[each], 1 << each) for each in numbers_in(stops & markets)], reverse=True),
            )
            for stops in network.classes.values()
        ]

    def given(self, covered: int) -> int:
        best = [sum([value for value, bit in stops if not bit & covered][:count]) for count, stops in self._classes]
        return self._bonus + sum(best)


def _each_alone(ways: Iterable[Way]) -> Iterator[Plan]:
    return (((0, way),) for way in ways)


def passenger_menu(network: Network, model: TrainModel, ways: Iterable[Way]) -> Menu:
    paying, is_local, markets = revenue.stops_paid(model), kind_of(model) == LOCAL, network.markets
    moved = {network.bits[stop]: market for stop, market in markets.items() if market != network.bits[stop]}
    grouped, towns = sum(moved), network.towns
    alike: dict[int, list[Way]] = defaultdict(list)
    for way in ways:
        stops = way.visited if is_local else way.visited & ~towns
        for number in numbers_in(stops & grouped):
            stops = stops & ~(1 << number) | moved[1 << number]
        alike[stops].append(way)

    by_markets: dict[int, list[Way]] = defaultdict(list)
    within: dict[int, int] = defaultdict(int)
    for stops, twins in alike.items():
        visited, surplus = reduce(or_, [way.visited for way in twins]), (stops & ~towns).bit_count() - paying
        bits = [1 << number for number in numbers_in(stops & ~towns)] if surplus > 0 else []
        for unpaid in combinations(bits, max(surplus, 0)):
            by_markets[paid := stops - sum(unpaid)] += twins
            within[paid] |= visited
    return Menu(
        network, [Service(paid, 0, within[paid], 0, partial(_each_alone, twins)) for paid, twins in by_markets.items()]
    )


def hauls_of(ways: Iterable[Way]) -> Hauls:
    """The ways with most stops come first, since they meet most."""
    hauls: dict[Terminus, dict[Terminus, list[Way]]] = defaultdict(dict)
    by_links = defaultdict(list)
    for way in ways:
        by_links[way.arm[-1], way.other_arm[-1] if way.other_arm else way.arm[0].reversed()].append(way)
    for (last, first), twins in by_links.items():
        one, other = Terminus.of(last), Terminus.of(first)
        hauls[other][one] = hauls[one].setdefault(other, [])
        hauls[one][other] += twins
    for onward in hauls.values():
        for twins in onward.values():
            twins.sort(key=lambda way: -way.visited.bit_count())
    return dict(hauls)


class _Chaining:
    """The chains that some freight trains can make, in one order."""

    def __init__(self, order: Sequence[tuple[int, Hauls]]) -> None:
        self.order = order

    def plans(self, start: Terminus, end: Terminus, position: int = 0) -> Iterator[Plan]:
        place, hauls = self.order[position]
        is_last = position == len(self.order) - 1
        for origin in [start] if position == 0 else [each for each in hauls if each.stop is start.stop]:
            for far, ways in hauls.get(origin, {}).items():
                if not is_last:
                    onward = self.plans(far, end, position + 1)
                    yield from (((place, way), *rest) for rest in onward for way in ways)
                elif far == end:
                    yield from (((place, way),) for way in ways)


def _chain_plans(orders: Sequence[_Chaining], start: Terminus, end: Terminus) -> Iterator[Plan]:
    return (plan for order in orders for plan in order.plans(start, end))


def freight_menu(
    game: State, network: Network, group: Sequence[tuple[TrainModel, Hauls]], spend: Callable[[int], None]
) -> Menu:
    """The chains of any of a group's trains, in any order."""
    # A terminus goes by its number here, which is far quicker to look up.
    termini = list({terminus: None for _, hauls in group for terminus in hauls})
    numbers = {terminus: number for number, terminus in enumerate(termini)}
    hops = {
        model.name: {
            (numbers[one], numbers[other]): reduce(or_, [way.visited for way in ways])
            for one, onward in hauls.items()
            for other, ways in onward.items()
        }
        for model, hauls in group
    }
    leaving: dict[tuple[str, object], list[tuple[int, int]]] = defaultdict(list)
    for name, pairs in hops.items():
        for (one, other), visited in pairs.items():
            leaving[name, termini[one].stop].append((other, visited))

    spans: dict[tuple[str, ...], dict[tuple[int, int], int]] = {}  # By the trains in order, and then by both ends.
    within: dict[tuple[int, int], int] = defaultdict(int)
    orders: dict[tuple[int, int], list[_Chaining]] = defaultdict(list)
    for order in (each for count in range(len(group)) for each in permutations(range(len(group)), count + 1)):
        spend(len(order))
        names = tuple(group[place][0].name for place in order)
        if names in spans:
            continue
        span = spans[names] = defaultdict(int) if names[1:] else hops[names[0]]
        for (start, joint), so_far in spans.get(names[:-1], {}).items():
            spend(len(onward := leaving[names[-1], termini[joint].stop]) // 3)
            for end, visited in onward:
                span[start, end] |= so_far | visited
        chaining = _Chaining([(place, group[place][1]) for place in order])
        for pair, visited in span.items():
            if pair[0] <= pair[1]:
                within[pair] |= visited
                orders[pair].append(chaining)

    services = [
        _chain_service(game, network, termini[first], termini[last], visited, orders[first, last])
        for (first, last), visited in within.items()
    ]
    return Menu(network, services)


def _chain_service(
    game: State, network: Network, one: Terminus, other: Terminus, within: int, orders: Sequence[_Chaining]
) -> Service:
    is_ring = one.stop is other.stop
    bonus = freight.bonus(game, one, one if is_ring else other)
    ends = 0 if is_ring else network.bits[one.stop] | network.bits[other.stop]
    markets = network.markets[one.stop] | network.markets[other.stop]
    return Service(markets, bonus, within, ends, partial(_chain_plans, orders, one, other))
